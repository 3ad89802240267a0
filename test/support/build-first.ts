import { buildSimulator } from "../../tools/build/program"
import { writeAssetsModules } from "../../tools/games/staging"
import { PACKAGE_ROOT } from "../../tools/paths"
import { loadProject } from "../../tools/project"

/**
 * Fills the build cache, so that the test files do not each compile the same program, and writes
 * the games' "./assets" for the rules that run in Node.
 */
export async function setup() {
  const project = loadProject(PACKAGE_ROOT)
  writeAssetsModules(project)
  await buildSimulator(project)
}
