import type { Command } from "commander"
import { printable, UserError } from "../../sim/errors"
import { buildInServer, debugPort, serve } from "../debug/start"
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
  if (options.serve) return serve(root, port)

  const { error, warnings = [] } = await buildInServer(root, port)
  // The Problems panel lists only what names a file.
  if (error) throw new UserError(/^[^:\n]+\.\w+:/.test(error) ? error : `${MANIFEST}: ${error}`)
  for (const warning of warnings) console.error(`warning: ${printable(warning)}`)
  console.log(`Built. The debugger is on port ${port}.`)
}
