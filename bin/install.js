// Installs the dependencies when they are missing or the lock file has changed, so that
// `npm start` and `npm test` work in a fresh clone. It must run with nothing installed.
import { spawnSync } from "node:child_process"
import { createHash } from "node:crypto"
import { existsSync, readFileSync, writeFileSync } from "node:fs"

const root = new URL("..", import.meta.url)
const stamp = new URL("node_modules/.brick-installed", root)
const lock = createHash("sha256")
  .update(readFileSync(new URL("package-lock.json", root)))
  .digest("hex")

if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== lock) {
  console.error("Installing dependencies…")
  // No dependency needs its install script. The shell is for Windows, where npm is a .cmd file.
  const { status } = spawnSync("npm ci --include=dev --ignore-scripts --no-audit --no-fund", {
    cwd: root,
    shell: true,
    stdio: ["ignore", 2, 2],
  })
  if (status !== 0) {
    console.error(
      "brick: package.json: npm could not install these. Check the network and try again.",
    )
    process.exit(1)
  }
  writeFileSync(stamp, lock)
}
