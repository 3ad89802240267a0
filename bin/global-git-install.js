// Works round a fault of npm's in `npm install --global GIT_URL`.
//
// npm clones the repository to a temporary folder, and runs `npm install` there. That inherits
// --global, so it installs no dependency, and instead puts a link to the clone where the package is
// about to be unpacked. npm then runs `prepare` once more and packs the clone. That second run puts
// a folder back in place of the link.
//
// package.json bundles one small dependency for the same reason: npm unpacks such a package first
// and alone. It would otherwise unpack the dependencies meanwhile, through the link.
import { existsSync, lstatSync, mkdirSync, readFileSync, unlinkSync, writeFileSync } from "node:fs"
import { join } from "node:path"

/** The first run leaves the link's path here for the second. */
const NOTE = new URL("../.stray-link", import.meta.url)

export function noteStrayLink() {
  const { npm_config_global_prefix: prefix, npm_package_name: name } = process.env
  const { npm_config_global: global, npm_config_location: location } = process.env
  if (global !== "true" && location !== "global") return
  const modules = process.platform === "win32" ? "node_modules" : "lib/node_modules"
  writeFileSync(NOTE, join(prefix, modules, name))
}

export function removeStrayLink() {
  if (!existsSync(NOTE)) return
  const link = readFileSync(NOTE, "utf8")
  unlinkSync(NOTE)
  if (!lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink()) return
  unlinkSync(link)
  mkdirSync(link)
}
