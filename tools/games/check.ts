import { join } from "node:path"
import { UserError } from "../../lib/errors"
import { buildBoard } from "../boards/build"
import { loadBoard } from "../boards/load"
import type { BuiltProgram } from "../build/program"
import { describeSize } from "../build/sizes"
import { projectWarnings } from "../build/warnings"
import { displayPath, isInside } from "../files"
import { lintGames } from "../lint/lint-games"
import { PACKAGE_ROOT } from "../paths"
import { builtInGames, type Project } from "../project"
import { checkStory } from "../story/check"
import { compileStory } from "../story/compile"
import { DEFAULT_BOUND } from "../story/explore"
import { isStock } from "./source"
import { isCheckout } from "./staging"

export interface Findings {
  problems: string[]
  warnings: string[]
  /** A line for each thing that was checked and is sound. */
  passed: string[]
}

/** All that `brick check` looks at. One part's failure does not hide another's. */
export async function checkProject(project: Project): Promise<Findings> {
  const problems = new Set<string>()
  const findings = { warnings: [] as string[], passed: [] as string[] }
  async function attempt(part: () => void | Promise<void>): Promise<void> {
    try {
      await part()
    } catch (error) {
      if (!(error instanceof UserError)) throw error
      // The compiler's complaints come together, each with its indented explanation.
      for (const problem of error.message.split(/\n(?=\S+:\d+)/)) problems.add(problem)
    }
  }

  let program: BuiltProgram | undefined
  await attempt(async () => {
    const board = await loadBoard(project.board)
    program = await buildBoard(project, board)
    findings.passed.push(`${board.id}: ${describeSize(program)}`)
  })
  await attempt(() => {
    const games = [...builtInGames(project)].filter(
      ([, game]) => isCheckout(project) || !isStock(game),
    )
    if (!games.length) return
    const faults = lintGames(
      project,
      games.map(([, game]) => game),
    )
    for (const fault of faults) problems.add(fault)
    if (!faults.length) {
      findings.passed.push(`${games.map(([id]) => id).join(", ")}: no stray import`)
    }
  })
  for (const file of project.stories) {
    if (!isCheckout(project) && isInside(file, join(PACKAGE_ROOT, "assets"))) continue
    await attempt(() => void findings.passed.push(soundStory(file)))
  }
  await attempt(() => void findings.warnings.push(...projectWarnings(project, program)))
  return { ...findings, problems: [...problems] }
}

function soundStory(file: string): string {
  const { lines, mistakes } = checkStory(compileStory(file), DEFAULT_BOUND)
  if (!mistakes) return `${displayPath(file)}: no dead end found`
  const report = lines.map((line) => line && `  ${line}`).join("\n")
  throw new UserError(`${displayPath(file)}: a reader can get stuck.\n${report}`)
}
