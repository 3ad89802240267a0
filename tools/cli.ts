import { readdirSync } from "node:fs"
import { Command } from "commander"
import { printable, UserError } from "../sim/errors"
import { describeFileError } from "./files"
import { PACKAGE_VERSION } from "./paths"

/** Each file in commands/ is one command, and exports this. */
interface CommandModule {
  register(program: Command): void
}

const program = new Command("brick")
  .description("Play, build and flash the Pocket Brick handheld.")
  .version(PACKAGE_VERSION)
  .addHelpText("after", '\nExamples:\n  brick play\n  brick run --open 2048 --keys "left up"')
  .configureOutput({
    outputError: (text, write) => {
      const line = printable(text.trim().replace("error: ", "").replaceAll("\n", " "))
      write(`brick: ${line}${/[.?]\)?$/.test(line) ? "" : "."} See --help.\n`)
    },
  })

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // The window was closed, and the command may still have something to save.
  if (error.code === "EIO" && process.stdout.isTTY) return
  // A reader such as `head` may close the pipe early, which is no failure of ours.
  if (error.code !== "EPIPE") throw error
  process.exit()
})

try {
  // Loading only the command that was asked for keeps start-up short.
  const all = readdirSync(new URL("commands", import.meta.url))
  const asked = all.filter((file) => file === `${process.argv[2]}.ts`)
  for (const file of asked.length ? asked : all) {
    const command = (await import(`./commands/${file}`)) as CommandModule
    command.register(program)
  }
  await program.parseAsync()
} catch (error) {
  const message = error instanceof UserError ? error.message : describeFileError(error)
  if (message === undefined) throw error
  console.error(`brick: ${printable(message)}`)
  process.exitCode = 1
}
