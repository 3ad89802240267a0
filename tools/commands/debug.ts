import { accessSync, constants } from "node:fs"
import { relative } from "node:path"
import type { Command } from "commander"
import { printable, UserError } from "../../lib/errors"
import { buildInServer, debugPort, serve } from "../debug/start"
import { makeFolder } from "../files"
import { cachePath } from "../paths"
import { loadProject, MANIFEST } from "../project"

export function register(program: Command): void {
  program
    .command("debug")
    .description("build, and wait in the background for an editor's debugger; F5 runs this")
    .option("--serve", "wait in this process instead")
    .action(debug)
}

async function debug(options: { serve?: boolean }): Promise<void> {
  const { root } = loadProject()
  const port = debugPort(root)
  // The server leaves a note there, and once it is in the background it could tell no one.
  makeFolder(cachePath("debug"))
  accessSync(cachePath("debug"), constants.W_OK)
  if (options.serve) return serve(root, port)

  const { error, warnings = [] } = await buildInServer(root, port)
  if (error) throw new UserError(asProblems(error))
  for (const warning of warnings) console.error(`warning: ${printable(warning)}`)
  console.log(`Built. The debugger is on port ${port}.`)
}

/** The Problems panel lists only lines that start with a file's path from the open folder. */
function asProblems(error: string): string {
  const lines = error.replace(/^(\/|\w:\\)[^:\n]+(?=:)/gm, (path) => relative(".", path))
  return /^[^:\n]+\.\w+:/.test(lines) ? lines : `${MANIFEST}: ${lines}`
}
