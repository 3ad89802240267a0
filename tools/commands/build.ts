import { join } from "node:path"
import { SIMULATOR_EXTRA } from "../../lib/saves/flash-store"
import { type Command, Option } from "commander"
import { buildBoard } from "../boards/build"
import { loadBoard, loadBoards } from "../boards/load"
import type { Program } from "../../lib/program"
import { buildSimulator } from "../build/program"
import { codeByFolder, describeSize } from "../build/sizes"
import { printWarnings } from "../build/warnings"
import { displayPath, writeWhole } from "../files"
import { loadProject, MANIFEST, type Project } from "../project"
import { buildPage } from "../web/page"

interface BuildOptions {
  board?: string
  all?: boolean
}

export function register(program: Command): void {
  program
    .command("build")
    .description("compile the handheld into dist/, and print its size against the limits")
    .option(
      "--board <id>",
      `the board to build for, by id or path, in place of the one in ${MANIFEST}`,
    )
    .addOption(new Option("--all", "build for every board").conflicts("board"))
    .addHelpText("after", "\nExample:\n  brick build --board pico-oled")
    .action(build)
}

async function build(options: BuildOptions): Promise<void> {
  const project = loadProject()
  const boards = options.all
    ? await loadBoards(project)
    : [await loadBoard(options.board ?? project.board)]
  const simulator = await buildSimulator(project)
  writeImage(project, "simulator", simulator, SIMULATOR_EXTRA)
  const page = join(project.root, "dist/web/index.html")
  writeWhole(page, await buildPage(simulator, project))
  console.log(`${displayPath(page)}: the simulator, as one file that works offline`)
  for (const board of boards) writeImage(project, board.id, await buildBoard(project, board))
  printWarnings(project)
}

function writeImage(project: Project, name: string, program: Program, extraRoom = 0): void {
  const file = join(project.root, `dist/${name}.devs`)
  writeWhole(file, program.bytes)
  console.log(`${displayPath(file)}: ${describeSize(program, extraRoom)}`)
  for (const [folder, size] of codeByFolder(program)) {
    console.log(`${size.toLocaleString("en").padStart(9)}  ${folder}`)
  }
}
