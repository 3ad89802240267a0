import { join } from "node:path"
import { type Command, Option } from "commander"
import { printable, UserError } from "../../lib/errors"
import { buildBoard } from "../boards/build"
import { loadBoard, loadBoards } from "../boards/load"
import { buildSimulator, type BuiltProgram } from "../build/program"
import { describeRoom, describeSize } from "../build/sizes"
import { printWarnings } from "../build/warnings"
import { displayPath, remove, writeWhole } from "../files"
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
  writeImage(project, "simulator", simulator)
  const page = join(project.root, "dist/web/index.html")
  writeWhole(page, await buildPage(simulator, project))
  console.log(`${displayPath(page)}: the simulator, as one file that works offline`)
  for (const board of boards) {
    try {
      writeImage(project, board.id, await buildBoard(project, board))
    } catch (error) {
      // What is too large for one board may fit the next.
      if (!options.all || !(error instanceof UserError)) throw error
      console.error(printable(`brick: ${board.id}: ${error.message}`))
      remove(imageFile(project, board.id))
      process.exitCode = 1
    }
  }
  printWarnings(project, simulator)
}

const imageFile = ({ root }: Project, name: string): string => join(root, `dist/${name}.devs`)

function writeImage(project: Project, name: string, program: BuiltProgram): void {
  const file = imageFile(project, name)
  writeWhole(file, program.bytes)
  const size = `${displayPath(file)}: ${describeSize(program)}`
  console.log(printable([size, ...describeRoom(program, project)].join("\n")))
}
