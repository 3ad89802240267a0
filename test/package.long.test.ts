import {
  cpSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { pathToFileURL } from "node:url"
import { afterAll, beforeAll, expect, it } from "vitest"
import { remove } from "../tools/files"
import { CHIPS } from "../tools/flash/chips"
import { cachePath, PACKAGE_ROOT } from "../tools/paths"
import { brick, expectRefusal, scratchFolder, shell } from "./support/brick"
import { scratchCheckout } from "./support/checkout"
import { endSession, freePort } from "./support/debugging"
import { picoFirmware } from "./support/firmware"
import { open } from "./support/handheld"
import { servePage } from "./support/programs"

const listing = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).map(
    (path) => `${path} ${statSync(join(folder, path)).mtimeMs}`,
  )

async function succeed(args: string[], options) {
  const { status, stdout, stderr } = await brick(args, options)
  expect([status, stderr]).toEqual([0, ""])
  return stdout
}

const NPM_INSTALL = "npm install --prefer-offline --no-audit --no-fund"
const NOT_COPIED = [".git", ".devicescript", "dist", "node_modules"]
const IS_WINDOWS = process.platform === "win32"

/** A copy of the checkout as a git repository and a tarball, with the `--help` that it gives. */
const folder = mkdtempSync(join(tmpdir(), "brick package "))
const made = { tarball: "", gitUrl: "", help: "" }
afterAll(() => remove(folder))

beforeAll(async () => {
  const checkout = join(folder, "checkout")
  for (const name of readdirSync(PACKAGE_ROOT).filter((name) => !NOT_COPIED.includes(name))) {
    cpSync(join(PACKAGE_ROOT, name), join(checkout, name), { recursive: true })
  }
  const git = "git -c user.name=Test -c user.email=test@example.test -c commit.gpgsign=false"
  await shell(`git init -q && git add -A && ${git} commit -q --no-verify -m Test`, checkout)
  renameSync(join(checkout, ".git"), join(folder, "brick.git"))
  made.gitUrl = `git+${pathToFileURL(join(folder, "brick.git"))}`

  symlinkSync(join(PACKAGE_ROOT, "node_modules"), join(checkout, "node_modules"), "junction")
  const name = await shell(`npm pack --silent --pack-destination "${folder}"`, checkout)
  made.tarball = join(folder, name.trim())
  made.help = await succeed(["--help", "--help"], { root: checkout })
  // No installed package may lean on it.
  remove(checkout)
}, 900_000)

/** It came bundled, and lists its commands just as it would by loading them all. */
async function expectBundled(root: string, command: string, cwd: string) {
  expect(readFileSync(join(root, "dist/cli/bundle.json"), "utf8")).toContain('"summaries"')
  expect(await shell(`${command} --help`, cwd)).toBe(made.help)
}

async function install(from: string) {
  const prefix = scratchFolder()
  writeFileSync(join(prefix, "package.json"), "{}")
  await shell(`${NPM_INSTALL} "${from}"`, prefix)
  const root = join(prefix, "node_modules/pocket-brick")
  await expectBundled(root, "npm exec --offline -- brick", prefix)
  return { prefix, root }
}

async function expectProjectToWork(options) {
  const { cwd } = options
  const run = (...args) => succeed(args, options)
  await run("new", "game", "catch")
  await run("check")
  expect(await run("test")).toMatch(/pass [1-9]/)

  const port = await freePort()
  const launch = join(cwd, ".vscode/launch.json")
  writeFileSync(launch, readFileSync(launch, "utf8").replaceAll("8449", `${port}`))
  expect(await run("debug")).toContain(`port ${port}`)
  await endSession(port)

  mkdirSync(join(cwd, "firmware"))
  writeFileSync(join(cwd, "firmware", CHIPS.rp2040.file), picoFirmware())
  await run("site", "--board", "pico-5110", "--firmware", "firmware")
  expect(readdirSync(join(cwd, "dist/site"))).toEqual(
    expect.arrayContaining(["flash.html", "index.html"]),
  )
}

it("works from npm pack's tarball, and writes only where it is run and to the cache", async () => {
  const { prefix, root } = await install(made.tarball)

  const [cwd, elsewhere] = [scratchFolder(), scratchFolder()]
  const env = { BRICK_CACHE: cachePath() }
  for (const name of ["HOME", "USERPROFILE", "XDG_CONFIG_HOME", "TMPDIR", "TEMP"]) {
    mkdirSync((env[name] = join(elsewhere, name)))
  }
  const untouched = () => [...listing(prefix), ...listing(elsewhere)]
  const before = untouched()
  const run = (...args) => succeed(args, { cwd, root, env })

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
  expect(served).toContain("== gifenc ==")
  const port = join(cwd, "no board")
  for (const args of [["logs"], ["saves", "backup", "mine.json"]]) {
    expectRefusal(await brick([...args, "--port", port], { cwd, root, env }), "no board")
  }

  expect(readdirSync(cwd).sort()).toEqual([
    "a film.gif",
    "dist",
    "my brick.uf2",
    "my tale.ink",
    "stock.uf2",
  ])

  await expectProjectToWork({ cwd: scratchFolder(), root, env })
  expect(untouched()).toEqual(before)
}, 900_000)

it.each(["tarball", "gitUrl"])(
  "works when it is installed globally from its %s",
  async (kind) => {
    const [prefix, cwd] = [scratchFolder(), scratchFolder()]
    await shell(`${NPM_INSTALL} --global --prefix "${prefix}" "${made[kind]}"`, cwd)
    const root = join(prefix, IS_WINDOWS ? "" : "lib", "node_modules/pocket-brick")
    const command = `"${join(prefix, IS_WINDOWS ? "" : "bin", "brick")}"`
    expect(lstatSync(root).isDirectory()).toBe(true)
    await expectBundled(root, command, cwd)
    const screen = await shell(`${command} run --open 2048 --seed 1`, cwd)
    expect(screen).toBe(`${open("2048").frame}\n`)
  },
  900_000,
)

it("never runs old code in a checkout", async () => {
  const root = scratchCheckout()
  const file = join(root, "tools/commands/debug.ts")
  const help = () => succeed(["debug", "--help"], { root })
  expect(await help()).toContain("F5 runs")
  const { atime, mtime } = statSync(file)
  writeFileSync(file, readFileSync(file, "utf8").replace("F5 runs", "F6 runs"))
  utimesSync(file, atime, mtime)
  expect(await help()).toContain("F6 runs")
})
