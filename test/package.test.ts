import { exec } from "node:child_process"
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { pathToFileURL } from "node:url"
import { promisify } from "node:util"
import { expect, it } from "vitest"
import { cachePath } from "../tools/paths"
import { brick, scratchFolder } from "./support/brick"
import { scratchCheckout } from "./support/checkout"
import { picoFirmware } from "./support/firmware"
import { open } from "./support/handheld"
import { servePage } from "./support/programs"

/** Through a shell, because npm is a .cmd file on Windows. */
const shell = async (command: string, cwd: string) =>
  (await promisify(exec)(command, { cwd })).stdout

/** Each makes a package from a copy of the checkout, and returns what to give `npm install`. */
const SOURCES = {
  async "npm pack's tarball"(checkout) {
    return join(checkout, (await shell("npm pack --silent", checkout)).trim())
  },
  async "a local git URL"(checkout) {
    const git = "git -c user.name=Test -c user.email=test@example.test -c commit.gpgsign=false"
    await shell(`git init -q && git add -A && ${git} commit -q --no-verify -m Test`, checkout)
    return `git+${pathToFileURL(checkout)}`
  },
}

const listing = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).map(
    (path) => `${path} ${statSync(join(folder, path)).mtimeMs}`,
  )

it.each(Object.keys(SOURCES))(
  "works when installed from %s, and writes only where it is run and to the cache",
  async (source) => {
    const checkout = scratchCheckout()
    rmSync(join(checkout, "node_modules"))
    const prefix = scratchFolder()
    writeFileSync(join(prefix, "package.json"), "{}")
    const from = await SOURCES[source](checkout)
    await shell(`npm install --prefer-offline --no-audit --no-fund "${from}"`, prefix)
    rmSync(checkout, { recursive: true })
    expect(await shell("npm exec --offline -- brick --help", prefix)).toContain("Examples:")

    const [cwd, elsewhere] = [scratchFolder(), scratchFolder()]
    const env = { BRICK_CACHE: cachePath() }
    for (const name of ["HOME", "USERPROFILE", "XDG_CONFIG_HOME", "TMPDIR", "TEMP"]) {
      mkdirSync((env[name] = join(elsewhere, name)))
    }
    const untouched = () => [...listing(prefix), ...listing(elsewhere)]
    const before = untouched()
    const root = join(prefix, "node_modules/pocket-brick")
    async function run(...args) {
      const { status, stdout, stderr } = await brick(args, { cwd, root, env })
      expect([status, stderr]).toEqual([0, ""])
      return stdout
    }

    const screen = await run("run", "--open", "2048", "--seed", "1", "--gif", "a film.gif")
    expect(screen).toBe(`${open("2048").frame}\n`)
    expect(await run("build")).toContain("pico-5110.devs")
    writeFileSync(join(cwd, "stock.uf2"), picoFirmware())
    expect(await run("flash", "--firmware", "stock.uf2", "--out", "my brick.uf2")).toContain(
      "verified",
    )
    writeFileSync(join(cwd, "my tale.ink"), "Knock?\n* [Yes] Come in.\n-> END\n")
    expect(await run("story", "play", "my tale.ink", "--choices", "1")).toBe(
      "Knock?\n1: Yes\nCome in.\n",
    )

    const page = readFileSync(join(cwd, "dist/web/index.html"), "utf8")
    expect(page).toContain("== gifenc ==")
    const served = await (await fetch(await servePage(root, { cwd, env }))).text()
    expect(served.startsWith(page.slice(0, page.lastIndexOf("</body>")))).toBe(true)

    expect(readdirSync(cwd).sort()).toEqual([
      "a film.gif",
      "dist",
      "my brick.uf2",
      "my tale.ink",
      "stock.uf2",
    ])
    expect(untouched()).toEqual(before)
  },
)
