import { execFileSync } from "node:child_process"
import { existsSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { setTimeout } from "node:timers/promises"
import { pathToFileURL } from "node:url"
import { beforeAll, expect, onTestFinished, test } from "vitest"
import { codeSize } from "../../lib/program"
import { Handheld } from "../../sim/host/handheld"
import { buildSimulator } from "../../tools/build/program"
import { dataByPart } from "../../tools/build/sizes"
import { loadVm } from "../../tools/build/vm-binary"
import { CHIPS } from "../../tools/flash/chips"
import { PACKAGE_ROOT } from "../../tools/paths"
import { goHome } from "../../tools/testing/navigate"
import { brick, expectRefusal, scratchFolder } from "../support/brick"
import { describeInChromium, newProfile, Tab } from "../support/browser"
import { picoFirmware } from "../support/firmware"
import { folderWith } from "../support/folder"
import { atHome, powerOn } from "../support/handheld"
import { LAST_BYTES, largestProgram } from "../support/largest-program"
import { describeWith, eventually, onPath } from "../support/programs"
import { sixStories, TITLES } from "../support/six-stories"

const project = sixStories()
const cwd = project.root
const program = await buildSimulator(project)
let built: Awaited<ReturnType<typeof brick>>
beforeAll(async () => void (built = await brick(["build"], { cwd })))

test("the build shows the room that is left, and that the stories take the most", () => {
  expect([built.status, built.stderr]).toEqual([0, expect.not.stringContaining("brick:")])
  const bytes = readFileSync(join(cwd, "dist/pico-5110.devs"))
  const [data, code, overUsb] = [
    2 ** 20 - bytes.length,
    2 ** 16 - codeSize(bytes),
    bytes.length - 110_464,
  ].map((size) => size.toLocaleString("en"))
  const report = built.stdout.slice(built.stdout.indexOf("pico-5110.devs"))
  expect(report).toContain(`Room left: ${data} bytes for data, of which code can take ${code}.`)
  expect(report).toContain(`It is ${overUsb} bytes too large to update a running Pico`)
  expect(report).toMatch(/Data\n( +5\d,\d{3} {2}\w+\.ink\n){6}/)
  const total = dataByPart(program, project).reduce((sum, [, size]) => sum + size, 0)
  expect(total).toBe(program.bytes.length - codeSize(program.bytes))
})

test("each story plays in the simulator, and goes on after the power is off", () => {
  let handheld = atHome({ program })
  for (const title of TITLES) {
    expect(handheld.pick(title).pick("New game").shows(`${title} begins.`)).toBe(true)
    expect(handheld.keys("right wait:600").shows(`${title} ends.`)).toBe(true)
    goHome(handheld)
  }
  handheld = powerOn({ program, saves: handheld.saves })
  goHome(handheld)
  handheld.pick("Flint").pick("Continue")
  expect(handheld.shows("Flint ends.")).toBe(true)
})

test("brick run plays a story", async () => {
  const launch = { game: "flint", seed: 1 }
  const expected = powerOn({ program, launch }).keys("right wait:1000")
  expect(expected.shows("Flint ends.")).toBe(true)
  const args = ["run", "--open", "flint", "--seed", "1", "--keys", "right wait:1000"]
  expect((await brick(args, { cwd })).stdout).toBe(`${expected.frame}\n`)
})

test("the test kit runs a game that is built in beside the stories", async () => {
  const folder = folderWith({ stories: project.stories })
  await brick(["new", "game", "catch"], { cwd: folder })
  const { status, stdout } = await brick(["test"], { cwd: folder })
  expect([status, stdout]).toEqual([0, expect.stringMatching(/pass [1-9]/)])
})

/** From power-on to the last page of the last story, as the keys and the screen that they give. */
function wayToFlint() {
  const handheld = powerOn({ program }).keys("right")
  const keys = []
  handheld.on("buttons", ({ buttons, down }) => down && keys.push(buttons[0]))
  handheld
    .pick("Play as guest")
    .pick("Proceed")
    .pick("Flint")
    .pick("New game")
    .keys("right wait:600")
  return { keys, frame: handheld.keys("wait:1000").frame }
}

describeInChromium("the page", () => {
  test("plays a story", async () => {
    const url = pathToFileURL(join(cwd, "dist/web/index.html")).href
    const tab = await Tab.open(await newProfile(), url)
    await tab.sees("Play as guest", "inverse")
    await tab.keys(wayToFlint().keys.join(" "))
    await tab.sees("Flint ends.")
  })
})

/** The top of a screen as a terminal shows it, two pixels to a character. */
function rowsOf(frame) {
  const cell = (x, row) => " ▀▄█"[(frame.bytes[x * 6 + (row >> 2)] >> (2 * (row & 3))) & 3]
  const line = (_, row) => Array.from({ length: 84 }, (_, x) => cell(x, row)).join("")
  return Array.from({ length: 8 }, line)
    .map((text) => text.trimEnd())
    .join("\n")
}

/** A terminal tells no release, so the same key sooner than this would count as held. */
const KEY_GAP_MS = 300

describeWith(onPath("tmux"), "there is no tmux on PATH.", "the terminal player", () => {
  test("plays a story", async () => {
    const socket = join(scratchFolder(), "tmux")
    const tmux = (...args) =>
      execFileSync("tmux", ["-u", "-f", "/dev/null", "-S", socket, ...args], { encoding: "utf8" })
    const saves = join(scratchFolder(), "saves.json")
    const play = [join(PACKAGE_ROOT, "bin/brick.js"), "play", "--terminal", "--saves", saves]
    tmux("new-session", "-d", "-x", "100", "-y", "30", "-c", cwd, process.execPath, ...play)
    onTestFinished(() => void tmux("kill-server"))
    const screen = () => tmux("capture-pane", "-p")

    const door = powerOn({ program }).keys("right wait:1000").frame
    await eventually(screen).toContain(rowsOf(door))
    const { keys, frame } = wayToFlint()
    for (const key of keys) {
      tmux("send-keys", key[0].toUpperCase() + key.slice(1))
      await setTimeout(KEY_GAP_MS)
    }
    await eventually(screen).toContain(rowsOf(frame))
  })
})

test("an update of a running Pico is refused before any port is opened", async () => {
  const result = await brick(["flash", "--update", "--port", join(cwd, "no board")], { cwd })
  expectRefusal(result, /sent only 110,464. Nothing was written. .* its drive.* Hold BOOTSEL/)
})

test("an ESP32 keeps its own limit", async () => {
  const result = await brick(["build", "--board", "esp32c3-oled"], { cwd })
  expectRefusal(
    result,
    /over the 225,152 that an ESP32-C3 holds. The most data is in \w+\.ink \(5\d,\d{3} bytes\), .* A Pico holds 1,048,576/,
  )
  expect(existsSync(join(cwd, "dist/esp32c3-oled.devs"))).toBe(false)
})

test("the site offers the bytes that brick flash writes", async () => {
  const folder = scratchFolder()
  writeFileSync(join(folder, CHIPS.rp2040.file), picoFirmware())
  await brick(["site", "--board", "pico-5110", "--firmware", folder], { cwd })
  for (const [name, ...options] of [["pico-5110.uf2"], ["pico-5110-update.uf2", "--update"]]) {
    const out = join(folder, name)
    await brick(["flash", "--firmware", folder, "--out", out, ...options], { cwd })
    expect(readFileSync(out).length).toBeGreaterThan(2 * 6 * 50_000)
    expect(readFileSync(join(cwd, "dist/site/images", name)).equals(readFileSync(out))).toBe(true)
  }
})

test("the VM runs the largest image, and keeps its store", async () => {
  const { bytes } = await largestProgram()
  expect(2 ** 20 - bytes.length).toBeLessThan(4096)
  const saves = new Map([["prefs", Uint8Array.of(1, 2, 3)]])
  const log = []
  const handheld = new Handheld({ vm: loadVm(), program: bytes, saves })
  handheld.on("log", (line) => log.push(line)).run(500)
  expect(log.join("\n")).toContain(LAST_BYTES)
  expect(log.join("\n")).not.toMatch(/formatting|^!/m)
})
