import { cpSync, readdirSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { PACKAGE_ROOT } from "../../tools/paths"
import { scratchFolder } from "./brick"

const NOT_COPIED = [".git", ".devicescript", "dist", "node_modules"]

/** A copy of the checkout that a test may edit. It shares the installed dependencies. */
export function scratchCheckout() {
  const root = scratchFolder()
  for (const name of readdirSync(PACKAGE_ROOT).filter((name) => !NOT_COPIED.includes(name))) {
    cpSync(join(PACKAGE_ROOT, name), join(root, name), { recursive: true })
  }
  symlinkSync(join(PACKAGE_ROOT, "node_modules"), join(root, "node_modules"), "junction")
  return root
}
