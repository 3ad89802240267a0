// `npm run generate`.
import { printable, UserError } from "../../lib/errors"
import { PACKAGE_ROOT } from "../paths"
import { loadProject } from "../project"
import { writeCheckoutFiles } from "./checkout-files"
import { prepareForExtension } from "./extension"

try {
  const project = loadProject(PACKAGE_ROOT)
  writeCheckoutFiles(project)
  prepareForExtension(project)
} catch (error) {
  if (!(error instanceof UserError)) throw error
  console.error(printable(error.message))
  process.exitCode = 1
}
