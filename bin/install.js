// Installs the dependencies when they are missing or the lock file has changed, so that
// `npm start` and `npm test` work in a fresh clone. It must run with nothing installed.
import { spawnSync } from "node:child_process"
import { createHash } from "node:crypto"
import { accessSync, constants, existsSync, readFileSync, writeFileSync } from "node:fs"

const root = new URL("..", import.meta.url)
const stamp = new URL("node_modules/.brick-installed", root)
const lock = createHash("sha256")
  .update(readFileSync(new URL("package-lock.json", root)))
  .digest("hex")

if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== lock) {
  requireWritableClone()
  console.error("Installing dependencies…")
  // No dependency needs its install script. The shell is for Windows, where npm is a .cmd file.
  // Inside `npm install --global GIT_URL`, npm would inherit --global, which `ci` refuses.
  const options = "--global=false --location=project --include=dev --ignore-scripts"
  const { status } = spawnSync(`npm ci ${options} --no-audit --no-fund`, {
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

function requireWritableClone() {
  try {
    accessSync(root, constants.W_OK)
  } catch {
    console.error(
      "brick: this clone is read-only, so its dependencies cannot be installed. Copy it to a folder of your own.",
    )
    process.exit(1)
  }
}
