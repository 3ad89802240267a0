import type { Command } from "commander"
import { showLogs } from "../usb/logs"

export function register(program: Command): void {
  program
    .command("logs")
    .description("follow the log of a board on USB")
    .option("--port <port>", "the serial port, if it is not found by itself")
    .option("--board <id>", "the board to compare its program with, if it does not say which it is")
    .option("--restart", "restart the board first, to see its log from the start")
    .addHelpText("after", "\nExamples:\n  brick logs\n  brick logs --port COM5 --restart")
    .action(showLogs)
}
