// Makes the checkout itself compile, for editors, the type checker and the VS Code extension:
// writes src/generated, and has the DeviceScript CLI put its libraries into node_modules.
import { join } from "node:path"
import { printable, UserError } from "../../sim/errors"
import { writeWhole } from "../files"
import { PACKAGE_ROOT } from "../paths"
import { loadProject } from "../project"
import { runDevs } from "./compiler"
import { generatedSources } from "./sources"

try {
  for (const [path, text] of generatedSources(loadProject(PACKAGE_ROOT))) {
    writeWhole(join(PACKAGE_ROOT, path), text)
  }
  await runDevs(["build", "src/main.ts"], PACKAGE_ROOT)
} catch (error) {
  if (!(error instanceof UserError)) throw error
  console.error(printable(error.message))
  process.exitCode = 1
}
