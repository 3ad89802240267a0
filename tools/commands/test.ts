import { join } from "node:path"
import type { Command } from "commander"
import { UserError } from "../../lib/errors"
import { codeFiles, isStock, isTest } from "../games/source"
import { ownedGames } from "../games/staging"
import { loadProject } from "../project"
import { buildForTwo } from "../run/two"
import { runTests } from "../testing/run"

export function register(program: Command): void {
  program
    .command("test")
    .description("run the tests of a project's own games, in Node and on the real VM")
    .addHelpText("after", "\nExample:\n  brick test")
    .action(test)
}

async function test(): Promise<void> {
  const project = loadProject()
  const files = ownedGames(project)
    .filter((game) => !isStock(game))
    .flatMap(({ folder }) =>
      codeFiles(folder)
        .filter(isTest)
        .map((file) => join(folder, file)),
    )
  if (!files.length) {
    throw new UserError(
      "no game of this project's own has a *.test.ts. brick new game makes one that has.",
    )
  }
  // A game that does not compile is reported here, once, and not by every test.
  await buildForTwo(project)
  if (!(await runTests(project, files))) process.exitCode = 1
}
