// The two budgets that are met on the author's computer. Each is a ratio to another program's time,
// taken turn about with it, and both are of the package as npm packs it.
import { execFile, spawn } from "node:child_process"
import { once } from "node:events"
import { existsSync, mkdtempSync, readFileSync, symlinkSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { delimiter, join } from "node:path"
import { promisify } from "node:util"
import type { Page } from "playwright-core"
import { UserError } from "../../lib/errors"
import { runDevs } from "../build/compiler"
import { programSources, withoutUnusedTables } from "../build/sources"
import { remove, writeWhole } from "../files"
import { PACKAGE_ROOT } from "../paths"
import { loadProject } from "../project"
import { HELP_TIMES_NODE, RELOAD_SHARE_OF_BUILD } from "./budgets"
import { median, type Row, rowsFor } from "./row"

const run = promisify(execFile)
const STARTS = 15
const SAVES = 5

export async function desktopRows(): Promise<Row[]> {
  if (!existsSync(join(PACKAGE_ROOT, "package-lock.json"))) {
    throw new UserError("these figures are measured on a fresh package. Run this in a checkout.")
  }
  const folder = mkdtempSync(join(tmpdir(), "brick-desktop-"))
  try {
    const packing = ["pack", "--silent", "--pack-destination", folder]
    const { stdout } = await run("npm", packing, { cwd: PACKAGE_ROOT })
    await run("tar", ["-xzf", stdout.trim()], { cwd: folder })
    symlinkSync(join(PACKAGE_ROOT, "node_modules"), join(folder, "node_modules"), "junction")
    return [...(await startRows(join(folder, "package"))), ...(await reloadRows(folder))]
  } finally {
    remove(folder)
  }
}

async function timed(action: () => Promise<unknown>): Promise<number> {
  const start = performance.now()
  await action()
  return performance.now() - start
}

function compared(
  what: string,
  ms: number[],
  other: string,
  otherMs: number[],
  budget: number,
): Row[] {
  const row = rowsFor("desktop")
  return [
    row(what, median(ms), "ms"),
    row(other, median(otherMs), "ms"),
    row(`${what}, against ${other}`, (100 * median(ms)) / median(otherMs), "%", 100 * budget),
  ]
}

async function startRows(root: string): Promise<Row[]> {
  const [help, bare]: number[][] = [[], []]
  for (let count = 0; count < STARTS; count++) {
    help.push(await timed(() => run(process.execPath, [join(root, "bin/brick.js"), "--help"])))
    bare.push(await timed(() => run(process.execPath, ["-e", "0"])))
  }
  return compared("brick --help", help, "node -e 0", bare, HELP_TIMES_NODE)
}

/** The stock program, with 2048's rules saved again and again while `brick play` serves it. */
async function reloadRows(folder: string): Promise<Row[]> {
  const [root, staging] = [join(folder, "package"), join(folder, "staging")]
  const sources = withoutUnusedTables(programSources(loadProject(PACKAGE_ROOT)), "src/main.ts")
  for (const [path, text] of sources.set("devsconfig.json", "{}"))
    writeWhole(join(staging, path), text)

  const { chromium } = await import("playwright-core")
  const browser = await chromium.launch({ executablePath: findChromium() })
  const server = spawn(
    process.execPath,
    [join(root, "bin/brick.js"), "play", "--no-open", "--port", "0"],
    {
      cwd: folder,
      env: { ...process.env, BRICK_CACHE: join(folder, "cache") },
      stdio: ["ignore", "pipe", "inherit"],
    },
  )
  try {
    const [greeting] = (await once(server.stdout, "data")) as [Buffer]
    const page = await browser.newPage()
    page.setDefaultTimeout(0)
    await page.goto(/http:\S+/.exec(String(greeting))?.[0] ?? "")

    const file = join(root, "src/games/2048/rules.ts")
    const [reloads, builds]: number[][] = [[], []]
    for (let count = 0; count < SAVES; count++) {
      // An open page takes time of its own, which would flatter the ratio.
      const address = page.url()
      await page.goto("about:blank")
      builds.push(await timed(() => plainDevsBuild(staging)))
      await page.goto(address)
      await firstPicture(page)
      const save = (): void => writeFileSync(file, `\n${readFileSync(file, "utf8")}`)
      reloads.push(
        await timed(() => (save(), page.waitForEvent("load").then(() => firstPicture(page)))),
      )
    }
    return compared(
      "From a save to the page's first picture",
      reloads,
      "devs build",
      builds,
      RELOAD_SHARE_OF_BUILD,
    )
  } finally {
    server.kill()
    await browser.close()
  }
}

/** Without the optimizer the stock program has over 64 KB of code, which is found only once it is compiled. */
async function plainDevsBuild(folder: string): Promise<void> {
  await runDevs(["build", "src/main.ts"], folder).catch((error: Error) => {
    if (!error.message.includes("verification error: -1051")) throw error
  })
}

function firstPicture(page: Page): Promise<unknown> {
  return page.waitForFunction(() => {
    const canvas = document.querySelector<HTMLCanvasElement>("#desk canvas")
    const pixels = canvas?.getContext("2d")?.getImageData(0, 0, 84, 48).data
    return pixels?.some((value, at) => at % 4 === 1 && value > 0 && value < 100)
  })
}

function findChromium(): string {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"))
  const found = process.env.BRICK_CHROMIUM || onPath.find(existsSync)
  if (!found) throw new UserError("there is no Chromium on PATH. Set BRICK_CHROMIUM to its path.")
  return found
}
