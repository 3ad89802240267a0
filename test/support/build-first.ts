import { buildSimulator } from "../../tools/build/program"
import { PACKAGE_ROOT } from "../../tools/paths"
import { loadProject } from "../../tools/project"

/** Fills the build cache, so that the test files do not each compile the same program. */
export async function setup() {
  await buildSimulator(loadProject(PACKAGE_ROOT))
}
