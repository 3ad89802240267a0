// npm runs this before it packs, also for an install from a git URL, and in any folder that it links.
import { existsSync } from "node:fs"
import { bundleForPackage, IS_CHECKOUT } from "./bundle.js"

if (IS_CHECKOUT) {
  if (!existsSync(new URL("../node_modules/esbuild", import.meta.url))) await import("./install.js")
  await bundleForPackage()
}
