import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { it } from "vitest"
import { writeWhole } from "../../../tools/files"
import { PACKAGE_ROOT } from "../../../tools/paths"
import { scratchFolder } from "../../support/brick"
import { describeInChromium, newProfile, Tab } from "../../support/browser"
import { scratchCheckout } from "../../support/checkout"
import { PROBE_GAME, writeProbeProject } from "../../support/debugging"
import { eventually, servePage } from "../../support/programs"

/** Up throws, on line 9, and the shell catches it. Down throws where nothing can, on line 6. */
const FAULTY_GAME = `import { Game } from "../../core/game"
import { Key } from "../../core/machine"
import { TILES_ICON } from "../../generated/sprites"
const none = () => 0
async function stray() {
  throw new Error("nobody waits")
}
function press(key: Key) {
  if (key === Key.Up) throw new Error("<b>no way up")
  if (key === Key.Down) stray.start()
  return TYPO
}
export const game: Game = {
  id: "faulty", title: "Faulty", icon: TILES_ICON, help: "",
  start: none, load: none, tick: none, press, draw: () => {}, save: () => [0],
}`

describeInChromium("the page under npm start", () => {
  it("shows errors by file and line, and reloads when a source, asset or story is saved", async () => {
    const root = scratchCheckout()
    const file = (path) => join(root, path)
    writeFileSync(file("my.ink"), "# title: Mine\nHello.\n-> END\n")
    writeFileSync(
      file("devicescript.json"),
      '{"games": ["faulty"], "stories": ["my.ink"], "link": false}',
    )
    const game = file("src/games/faulty/game.ts")
    writeWhole(game, FAULTY_GAME)

    const tab = await Tab.open(await newProfile(), await servePage(root))
    await tab.alerts(/src\/games\/faulty\/game.ts:11:10: .*'TYPO'/)

    writeFileSync(game, FAULTY_GAME.replace("TYPO", "0"))
    const sees = (text) => eventually(() => tab.shows(text).catch(() => false)).toBe(true)
    await sees("Play as guest")
    await tab.keys("right right right right up")
    await tab.alerts(/<b>no way up[^]*press \(src\/games\/faulty\/game.ts:9\)/)
    await tab.page.reload()
    await sees("SELECT")
    await tab.keys("right right down")
    await tab.alerts(/nobody waits[^]*stray \(src\/games\/faulty\/game.ts:6\)/)

    const tune = file("assets/tunes/click.rtttl")
    const goodTune = readFileSync(tune)
    writeFileSync(tune, "click:d=4,o=5,b=100:x")
    await tab.alerts(/click.rtttl:1/)
    writeFileSync(tune, goodTune)
    await eventually(() => tab.page.getByText("The build failed").count()).toBe(0)

    writeFileSync(file("my.ink"), "# title: Yours\nHello.\n-> END\n")
    await tab.page.waitForEvent("load")
    await sees("SELECT")
    await tab.keys("down")
    await sees("Yours")
  })

  it("reloads every one of eight tabs for a project's own game, art and board", async () => {
    const root = scratchFolder()
    const game = writeProbeProject(root)
    const board = join(root, "boards/mine.ts")
    writeWhole(board, readFileSync(join(PACKAGE_ROOT, "boards/pico-oled.ts")))
    const settings = { games: ["./games/probe"], link: false, board: "./boards/mine.ts" }
    writeFileSync(join(root, "devicescript.json"), JSON.stringify({ ...settings, start: "probe" }))
    const [url, profile] = [await servePage(PACKAGE_ROOT, { cwd: root }), await newProfile()]

    // A browser allows a host six plain connections. These tabs need no handheld to show that.
    const others = []
    for (let count = 0; count < 7; count++) {
      const other = await profile.newPage()
      await other.addInitScript(() => (WebAssembly.compile = () => new Promise(() => {})))
      await other.goto(url)
      others.push(other)
    }
    const tab = await Tab.open(profile, url)
    await tab.sees("Moves 0")

    const reloads = others.map((other) => other.waitForEvent("load"))
    writeFileSync(game, PROBE_GAME.replace("Moves", "Turns"))
    await Promise.all(reloads)
    await eventually(() => tab.shows("Turns").catch(() => false)).toBe(true)

    writeFileSync(board, "export const board = {}")
    await tab.alerts(/boards.mine\.ts: /)
    writeFileSync(board, readFileSync(join(PACKAGE_ROOT, "boards/pico-oled.ts")))
    await eventually(() => tab.page.getByText("The build failed").count()).toBe(0)
    writeFileSync(join(root, "games/probe/ball.txt"), "= ball\n#?\n")
    await tab.alerts(/ball\.txt:2/)
  })
})
