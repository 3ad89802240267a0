import type { Command } from "commander"
import { UserError } from "../../lib/errors"
import { requireTerminal } from "../../sim/terminal/player"
import { buildSimulator } from "../build/program"
import { printWarnings } from "../build/warnings"
import { parseHost, parsePort } from "../listen"
import { loadNamed, loadProject, type Project } from "../project"
import { usualSavesFile } from "../run/saves"
import { runInTerminal } from "../run/terminal"
import { servePage, USUAL_PORT } from "../web/serve"
import { EVERY_ADDRESS } from "../web/share"

interface PlayOptions {
  terminal?: boolean
  port?: string
  open: boolean
  share?: boolean
  host?: string
  saves?: string
  selfTest?: boolean
}

export function register(program: Command): void {
  program
    .command("play")
    .argument(
      "[game]",
      "a game's package or folder, or a project's folder, in place of this project",
    )
    .description("play the simulator, in a browser or in the terminal")
    .option("--terminal", "play in the terminal")
    .option("--port <number>", `serve the page on this port, and not ${USUAL_PORT}; 0 is any`)
    .option("--no-open", "print the page's address without opening a browser")
    .option("--share", "serve the page and its relay to the local network")
    .option("--host <address>", "with --share, listen on this address, and not on all")
    .option("--saves <file>", "with --terminal, keep the saves in this file")
    .option("--self-test", "with --terminal, switch on with Down held, for the self-test")
    .addHelpText(
      "after",
      "\nExamples:\n  brick play\n  brick play ../bats\n  brick play --share\n  brick play --terminal --saves mine.json",
    )
    .action(play)
}

async function play(game: string | undefined, options: PlayOptions): Promise<void> {
  const { terminal, port, open, share, host, saves, selfTest } = options
  const load = (): Project => (game === undefined ? loadProject() : loadNamed(game))
  if (host !== undefined && !share) throw new UserError("--host needs --share. Add it.")
  if (!terminal) {
    if (saves !== undefined) {
      throw new UserError("--saves needs --terminal. On the page, use Import saves.")
    }
    if (selfTest) throw new UserError("--self-test needs --terminal. On the page, use Self-test.")
    return servePage(load, {
      port: port === undefined ? undefined : parsePort(port),
      opensBrowser: open,
      sharedOn: share ? parseHost(host ?? EVERY_ADDRESS) : undefined,
    })
  }
  if (port !== undefined) throw new UserError("--terminal serves no page. Leave out --port.")
  if (share) throw new UserError("--terminal serves no page. Leave out --share.")
  const project = load()
  requireTerminal()
  const savesFile = saves ?? usualSavesFile(project.name)
  const holding = selfTest ? "down" : undefined
  const program = await buildSimulator(project)
  printWarnings(project, program)
  await runInTerminal(program, { savesFile, holding })
}
