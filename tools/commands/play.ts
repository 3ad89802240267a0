import type { Command } from "commander"
import { quote, UserError } from "../../lib/errors"
import { requireTerminal } from "../../sim/terminal/player"
import { buildSimulator } from "../build/program"
import { printWarnings } from "../build/warnings"
import { loadNamed, loadProject, type Project } from "../project"
import { usualSavesFile } from "../run/saves"
import { runInTerminal } from "../run/terminal"
import { servePage, USUAL_PORT } from "../web/serve"

interface PlayOptions {
  terminal?: boolean
  port?: string
  open: boolean
  saves?: string
  selfTest?: boolean
}

const MAX_PORT = 65535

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
    .option("--saves <file>", "with --terminal, keep the saves in this file")
    .option("--self-test", "with --terminal, switch on with Down held, for the self-test")
    .addHelpText(
      "after",
      "\nExamples:\n  brick play\n  brick play ../bats\n  brick play --terminal --saves mine.json",
    )
    .action(play)
}

async function play(
  game: string | undefined,
  { terminal, port, open, saves, selfTest }: PlayOptions,
): Promise<void> {
  const load = (): Project => (game === undefined ? loadProject() : loadNamed(game))
  if (!terminal) {
    if (saves !== undefined) {
      throw new UserError("--saves needs --terminal. On the page, use Import saves.")
    }
    if (selfTest) throw new UserError("--self-test needs --terminal. On the page, use Self-test.")
    return servePage(port === undefined ? undefined : parsePort(port), open, load)
  }
  if (port !== undefined) throw new UserError("--terminal serves no page. Leave out --port.")
  const project = load()
  requireTerminal()
  const savesFile = saves ?? usualSavesFile(project.name)
  const holding = selfTest ? "down" : undefined
  const program = await buildSimulator(project)
  printWarnings(project, program)
  await runInTerminal(program, { savesFile, holding })
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= MAX_PORT) return Number(text)
  throw new UserError(`--port: ${quote(text)} is no port. Use a whole number up to ${MAX_PORT}.`)
}
