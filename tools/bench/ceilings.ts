import { join } from "node:path"
import { displayPath, readText, writeWhole } from "../files"
import { PACKAGE_ROOT } from "../paths"
import { TIMED_PICOS } from "./plan"
import type { Row } from "./row"

// CI has no emulator, so it holds each timed scene to a count of ops, a little above the count
// with which that scene was last timed.

const FILE = join(PACKAGE_ROOT, "tools/bench/ceilings.json")
const MARGIN = 1.05

interface Ceilings {
  /** For each scene, a ceiling for each of TIMED_PICOS. */
  scenes: Record<string, number[] | undefined>
}

/** Gives each scene its ceiling as a budget. A scene that has none yet fails. */
export function withCeilings(rows: Row[]): Row[] {
  const { scenes } = JSON.parse(readText(FILE)) as Ceilings
  return rows.map((row) => {
    const column = TIMED_PICOS.indexOf(row.board)
    return row.isScene && column >= 0 ? { ...row, budget: scenes[row.what]?.[column] ?? 0 } : row
  })
}

/** `rows` are those of a whole run. */
export function setCeilings(rows: Row[]): void {
  const scenes: Record<string, number[]> = {}
  for (const { what, board, measured } of rows.filter(({ isScene }) => isScene)) {
    scenes[what] ??= TIMED_PICOS.map(() => 0)
    scenes[what][TIMED_PICOS.indexOf(board)] = Math.floor(measured * MARGIN)
  }
  // Each list on one line, as Prettier has it.
  const json = JSON.stringify({ scenes }, null, 2).replace(
    /\[[^\]]*\]/g,
    (list) => `[${(JSON.parse(list) as number[]).join(", ")}]`,
  )
  writeWhole(FILE, `${json}\n`)
  console.error(`Set the ceilings in ${displayPath(FILE)}.`)
}
