import { execFile } from "node:child_process"
import { createHash } from "node:crypto"
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
} from "node:fs"
import { createRequire } from "node:module"
import { dirname, join } from "node:path"
import { stripVTControlCharacters } from "node:util"
import { UserError } from "../../sim/errors"
import { writeWhole } from "../files"
import { cachePath } from "../paths"
import type { DebugInfo, Program } from "../../sim/host/program"
import type { Sources } from "./source-text"

const require = createRequire(import.meta.url)
export const DEVS_FOLDER = dirname(require.resolve("@devicescript/cli/package.json"))
export const DEVS_SCRIPT = join(DEVS_FOLDER, "devicescript")

const CACHED_PROGRAMS = 200

/** Runs the DeviceScript CLI. Its complaints become the error's message. */
export function runDevs(args: string[], cwd: string): Promise<void> {
  const env = { ...process.env, NO_UPDATE_NOTIFIER: "1" }
  return new Promise((resolve, reject) => {
    execFile(
      process.execPath,
      [DEVS_SCRIPT, "--no-colors", ...args],
      { cwd, env },
      (error, out, err) => {
        const complaints = stripVTControlCharacters(err || out)
          .replace(/^(\S+)\((\d+),(\d+)\): error TS\d+/gm, "$1:$2:$3")
          .trim()
        if (error) reject(new UserError(complaints || error.message))
        else resolve()
      },
    )
  })
}

/** Compiles sources to bytecode. The same sources come from the cache the next time. */
export async function compile(sources: Sources, entry: string): Promise<Program> {
  const key = createHash("sha256")
    .update(JSON.stringify([entry, [...sources].sort()]))
    .digest("hex")
  const file = cachePath("programs", `${key}.json`)
  const cached = readCached(file)
  if (cached) return cached

  const program = await compileInStaging(sources, entry)
  writeWhole(file, JSON.stringify([Buffer.from(program.bytes).toString("base64"), program.debug]))
  dropOldest(dirname(file))
  return program
}

/** `devs build` writes to fixed places in its working folder, so each build gets its own. */
async function compileInStaging(sources: Sources, entry: string): Promise<Program> {
  mkdirSync(cachePath("staging"), { recursive: true })
  const staging = mkdtempSync(cachePath("staging", "build-"))
  try {
    writeWhole(join(staging, "devsconfig.json"), "{}")
    for (const [path, text] of sources) writeWhole(join(staging, path), text)
    // The VM verifies the image when it loads it. Here, a failure would hide by how much it is over.
    await runDevs(["build", "--no-verify", entry], staging)
    const output = join(staging, ".devicescript/bin")
    const debug = JSON.parse(readFileSync(join(output, "bytecode-dbg.json"), "utf8")) as DebugInfo
    const { functions, sources: texts, srcmap } = debug
    return {
      bytes: readFileSync(join(output, "bytecode.devs")),
      debug: {
        functions: functions.map(({ name, startpc, size, location }) => ({
          name,
          startpc,
          size,
          location,
        })),
        // Only the line breaks of the text are needed, to turn positions into line numbers.
        sources: texts.map(({ path, length, text }) => ({
          path: path.replaceAll("\\", "/"),
          length,
          text: text.replace(/[^\n]/g, " "),
        })),
        srcmap,
      },
    }
  } finally {
    rmSync(staging, { recursive: true, force: true })
  }
}

function readCached(file: string): Program | undefined {
  try {
    const [bytes, debug] = JSON.parse(readFileSync(file, "utf8")) as [string, DebugInfo]
    utimesSync(file, new Date(), new Date())
    return { bytes: Buffer.from(bytes, "base64"), debug }
  } catch {
    return undefined
  }
}

function dropOldest(folder: string): void {
  const lastUsed = (file: string): number => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0
  const files = readdirSync(folder).map((name) => join(folder, name))
  files.sort((a, b) => lastUsed(b) - lastUsed(a))
  for (const file of files.slice(CACHED_PROGRAMS)) rmSync(file, { force: true })
}
