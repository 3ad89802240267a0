// Makes the checkout itself compile, for editors, the type checker and the VS Code extension:
// writes src/generated, and puts DeviceScript's libraries into node_modules.
import { join } from "node:path"
import { printable, UserError } from "../../sim/errors"
import { writeWhole } from "../files"
import { writeAssetsModules } from "../games/staging"
import { PACKAGE_ROOT } from "../paths"
import { loadProject } from "../project"
import { writeLibraries } from "./compiler"
import { generatedSources } from "./sources"

try {
  const project = loadProject(PACKAGE_ROOT)
  for (const [path, text] of generatedSources(project)) {
    writeWhole(join(PACKAGE_ROOT, path), text)
  }
  writeAssetsModules(project)
  writeLibraries(PACKAGE_ROOT)
} catch (error) {
  if (!(error instanceof UserError)) throw error
  console.error(printable(error.message))
  process.exitCode = 1
}
