import type { Command } from "commander"
import { printable, UserError } from "../../lib/errors"
import { MANIFEST, loadProject } from "../project"

export function register(program: Command): void {
  program
    .command("check")
    .description("check a project's games and stories, and that they fit its board")
    .option("--board <id>", `the board to check for, in place of the one in ${MANIFEST}`)
    .addHelpText("after", "\nExample:\n  brick check")
    .action(check)
}

async function check({ board }: { board?: string }): Promise<void> {
  const project = loadProject()
  // The linter takes seconds to load, which `brick --help` should not wait for.
  const { checkProject } = await import("../games/check")
  const { problems, warnings, passed } = await checkProject({
    ...project,
    board: board ?? project.board,
  })
  for (const line of passed) console.log(printable(line))
  for (const warning of warnings) console.error(`warning: ${printable(warning)}`)
  for (const problem of problems) console.error(printable(problem))
  if (problems.length) {
    throw new UserError(
      `${problems.length === 1 ? "1 problem" : `${problems.length} problems`}. See above.`,
    )
  }
  console.log("No problems.")
}
