// npm runs this before it packs, also for an install from a git URL, and in any folder that it links.
import { execFileSync } from "node:child_process"
import { existsSync } from "node:fs"
import { isAbsolute } from "node:path"
import { bundleForPackage } from "./bundle.js"
import { noteStrayLink, removeStrayLink } from "./global-git-install.js"
import { IS_CHECKOUT } from "./load.js"

/** For a git URL, npm runs this as it installs a temporary clone, and again as it packs that. */
const isInstallingClone = !!process.env._PACOTE_NO_PREPARE_
const isPacking = isAbsolute(process.env.npm_package_resolved ?? "")

if (isInstallingClone && !isPacking) noteStrayLink()
else if (IS_CHECKOUT) {
  removeStrayLink()
  if (!existsSync(new URL("../node_modules/esbuild", import.meta.url))) await import("./install.js")
  await bundleForPackage()
  // `npm install` has just removed DeviceScript's libraries, and Microsoft's extension may start next.
  if (!isPacking) {
    execFileSync(process.execPath, ["--import", "tsx", "tools/build/generate.ts"], {
      cwd: new URL("..", import.meta.url),
      stdio: "inherit",
    })
  }
}
