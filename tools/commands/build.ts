import { join } from "node:path"
import type { Command } from "commander"
import { buildSimulator } from "../build/program"
import { codeByFolder, describeSize } from "../build/sizes"
import { displayPath, writeWhole } from "../files"
import { loadProject } from "../project"

export function register(program: Command): void {
  program
    .command("build")
    .description("compile the handheld into dist/, and print its size against the limits")
    .addHelpText("after", "\nExample:\n  brick build")
    .action(build)
}

async function build(): Promise<void> {
  const project = loadProject()
  const simulator = await buildSimulator(project)
  const file = join(project.root, "dist/simulator.devs")
  writeWhole(file, simulator.bytes)
  console.log(`${displayPath(file)}: ${describeSize(simulator)}`)
  for (const [folder, size] of codeByFolder(simulator)) {
    console.log(`${size.toLocaleString("en").padStart(9)}  ${folder}`)
  }
}
