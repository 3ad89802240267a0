// `npm run generate`.
import { printable, UserError } from "../../sim/errors"
import { PACKAGE_ROOT } from "../paths"
import { loadProject } from "../project"
import { writeCheckoutFiles } from "./checkout-files"

try {
  writeCheckoutFiles(loadProject(PACKAGE_ROOT))
} catch (error) {
  if (!(error instanceof UserError)) throw error
  console.error(printable(error.message))
  process.exitCode = 1
}
