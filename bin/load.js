// The command runs from a bundle of its TypeScript in dist/cli. A package comes with one. A checkout
// makes a new one whenever a source has changed, so it never runs old code.
import { existsSync, readFileSync } from "node:fs"
import { FOLDER, RECORD } from "./places.js"

/** npm never packs the lock file. */
export const IS_CHECKOUT = existsSync(new URL("../package-lock.json", import.meta.url))

/** The width that the help was wrapped to. */
const HELP_COLUMNS = 80

const readRecord = () => existsSync(RECORD) && JSON.parse(readFileSync(RECORD, "utf8"))

/** A package has its `--help` written out, because loading the parser takes as long as Node's start. */
export function readyHelp(args) {
  const isWanted = /^(--help|-h|help)$/.test(args.join(" "))
  if (!isWanted || IS_CHECKOUT || process.stdout.columns < HELP_COLUMNS) return undefined
  return readRecord().help
}

/** Gives tools/cli.ts's `main`, and the lines of `--help` if they were worked out. */
export async function loadCommand() {
  let record = readRecord()
  if (!record || IS_CHECKOUT) {
    const { currentBundle } = await import("./bundle.js")
    record = await currentBundle(record)
  }
  if (!record) return loadSources()
  const { main } = await import(new URL(record.entry, FOLDER).href)
  return { main, summaries: record.summaries }
}

/** The slower way, for a checkout that cannot be written to. */
async function loadSources() {
  const { register } = await import("tsx/esm/api")
  register({ tsconfig: false })
  return import("../tools/cli.ts")
}
