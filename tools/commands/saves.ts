import type { Command } from "commander"
import { backUpTo, restoreFrom } from "../usb/saves"

export function register(program: Command): void {
  const saves = program
    .command("saves")
    .description("copy saves between a board on USB and a file")
    .addHelpText(
      "after",
      "\nExamples:\n  brick saves backup mine.json\n  brick saves restore mine.json",
    )
  const add = (name: string, description: string, action: typeof backUpTo): Command =>
    saves
      .command(name)
      .description(description)
      .argument("<file>", "a saves file, as the page exports and imports")
      .option("--port <port>", "the serial port, if it is not found by itself")
      .action((file: string, { port }: { port?: string }) => action(file, port))
  add("backup", "write the board's saves to a file", backUpTo)
  add("restore", "replace the board's saves with a file's, and keep a copy of them", restoreFrom)
}
