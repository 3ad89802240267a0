import { readdirSync } from "node:fs"
import { Command } from "commander"
import { printable, UserError } from "../lib/errors"
import { describeFileError } from "./file-errors"
import { PACKAGE_VERSION } from "./paths"

/** Each file in commands/ is one command, and exports this. */
interface CommandModule {
  register(program: Command): void
}

/** A command's line in `brick --help`. */
interface Summary {
  name: string
  term: string
  description: string
}

const COMMANDS = readdirSync(new URL("commands", import.meta.url))
  .filter((file) => /^\w[\w-]*\.ts$/.test(file))
  .map((file) => file.slice(0, -".ts".length))

/** Runs the command line. With `summaries`, listing the commands loads none of them. */
export async function main(summaries?: Summary[]): Promise<void> {
  process.stdout.on("error", outliveClosedOutput)
  const args = process.argv.slice(2)
  const program = newProgram()
  try {
    if (summaries && /^(|help|--help|-h|--version|-V)$/.test(args.join(" "))) {
      listOnly(program, summaries)
    } else await load(program, COMMANDS.includes(args[0]) ? [args[0]] : COMMANDS)
    await program.parseAsync()
  } catch (error) {
    const message = error instanceof UserError ? error.message : describeFileError(error)
    if (message === undefined) throw error
    console.error(`brick: ${printable(message)}`)
    process.exitCode = 1
  }
}

export async function summarize(): Promise<Summary[]> {
  const program = newProgram()
  await load(program, COMMANDS)
  const help = program.createHelp()
  return program.commands.map((command) => ({
    name: command.name(),
    term: help.subcommandTerm(command),
    description: help.subcommandDescription(command),
  }))
}

/** What `brick --help` prints 80 columns wide, without its last line break. */
export function helpText(summaries: Summary[]): string {
  let text = ""
  const program = newProgram().configureOutput({
    writeOut: (part) => (text += part),
    getOutHelpWidth: () => 80,
  })
  listOnly(program, summaries)
  program.outputHelp()
  return text.replace(/\n$/, "")
}

function newProgram(): Command {
  return new Command("brick")
    .description("Play, build and flash the Pocket Brick handheld.")
    .version(PACKAGE_VERSION)
    .addHelpText(
      "after",
      '\nExamples:\n  brick play\n  brick run --open dragon --keys "down right"',
    )
    .configureOutput({
      outputError: (text, write) => {
        const line = printable(text.trim().replace("error: ", "").replaceAll("\n", " "))
        write(`brick: ${line}${/[.?]\)?$/.test(line) ? "" : "."} See --help.\n`)
      },
    })
}

async function load(program: Command, names: string[]): Promise<void> {
  for (const name of names) {
    const command = (await import(`./commands/${name}.ts`)) as CommandModule
    command.register(program)
  }
}

function listOnly(program: Command, summaries: Summary[]): void {
  for (const { name, description } of summaries) program.command(name).description(description)
  const help = program.createHelp()
  program.configureHelp({
    subcommandTerm: (command) =>
      summaries.find(({ name }) => name === command.name())?.term ?? help.subcommandTerm(command),
  })
}

function outliveClosedOutput(error: NodeJS.ErrnoException): void {
  // The window was closed, and the command may still have something to save.
  if (error.code === "EIO" && process.stdout.isTTY) return
  // A reader such as `head` may close the pipe early, which is no failure of ours.
  if (error.code !== "EPIPE") throw error
  process.exit()
}
