import type { Command } from "commander"
import { printable } from "../../lib/errors"
import { loadBoard, loadBoards } from "../boards/load"
import { partsOf, wiringDiagram, wiringNotes } from "../boards/wiring"
import { loadProject } from "../project"

export function register(program: Command): void {
  program
    .command("boards")
    .description("list the boards, or print one's parts and wiring")
    .argument("[id]", "the board to describe, or its file")
    .addHelpText("after", "\nExample:\n  brick boards pico-5110")
    .action(async (id?: string) =>
      console.log(printable(await (id === undefined ? list() : describe(id)))),
    )
}

async function list(): Promise<string> {
  const boards = await loadBoards(loadProject())
  const width = Math.max(...boards.map(({ id }) => id.length))
  const lines = boards.map(({ id, title }) => `${id.padEnd(width)}  ${title}`)
  return `${lines.join("\n")}\n\nFor parts and wiring: brick boards ID`
}

async function describe(name: string): Promise<string> {
  const board = await loadBoard(name)
  return [
    `${board.id}: ${board.title}`,
    ["Parts", ...partsOf(board)].join("\n  - "),
    wiringDiagram(board),
    wiringNotes(board).join("\n"),
    `To flash it: brick flash --board ${name}`,
  ].join("\n\n")
}
