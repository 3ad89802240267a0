import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { displayPath, readText } from "../files"
import { PACKAGE_ROOT } from "../paths"
import { PARTS_WITH_SCENES } from "./parts"
import { type Plan, TIMED_PICOS } from "./plan"
import type { Row } from "./row"

// CI has no emulator, so it holds each timed scene to a count of ops, a little above the count
// with which that scene was last timed.

const FILE = join(PACKAGE_ROOT, "tools/bench/ceilings.json")
const MARGIN = 1.05

/** For each scene, a ceiling for each of TIMED_PICOS. */
type Ceilings = Record<string, number[] | undefined>

/** Gives each scene its ceiling as a budget. A scene that has none yet fails. */
export function withCeilings(rows: Row[]): Row[] {
  const ceilings = JSON.parse(readText(FILE)) as Ceilings
  return rows.map((row) => {
    const column = TIMED_PICOS.indexOf(row.board)
    return row.isScene && column >= 0 ? { ...row, budget: ceilings[row.what]?.[column] ?? 0 } : row
  })
}

export async function setCeilings(plan: Plan): Promise<void> {
  const boards = plan.boards.filter(({ id }) => TIMED_PICOS.includes(id))
  const rows: Row[] = []
  for (const part of PARTS_WITH_SCENES) {
    rows.push(...(await part({ ...plan, boards, chipFiles: undefined })))
  }
  const ceilings: Record<string, number[]> = {}
  for (const { what, board, measured } of rows.filter(({ isScene }) => isScene)) {
    ceilings[what] ??= TIMED_PICOS.map(() => 0)
    ceilings[what][TIMED_PICOS.indexOf(board)] = Math.floor(measured * MARGIN)
  }
  const lines = Object.entries(ceilings).map(
    ([scene, ops]) => `  ${JSON.stringify(scene)}: [${ops.join(", ")}]`,
  )
  writeFileSync(FILE, `{\n${lines.join(",\n")}\n}\n`)
  console.log(`Set ceilings for ${lines.length} scenes in ${displayPath(FILE)}.`)
}
