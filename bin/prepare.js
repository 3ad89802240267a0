// npm runs this before it packs, also for an install from a git URL, and in any folder that it links.
import { execFileSync } from "node:child_process"
import { existsSync } from "node:fs"
import { bundleForPackage } from "./bundle.js"
import { IS_CHECKOUT } from "./load.js"

if (IS_CHECKOUT) {
  if (!existsSync(new URL("../node_modules/esbuild", import.meta.url))) await import("./install.js")
  await bundleForPackage()
  // `npm install` has just removed DeviceScript's libraries, and Microsoft's extension may start next.
  const generate = ["--import", "tsx", "tools/build/generate.ts"]
  execFileSync(process.execPath, generate, {
    cwd: new URL("..", import.meta.url),
    stdio: "inherit",
  })
}
