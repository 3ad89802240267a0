import { readFileSync } from "node:fs"
import { expect, test } from "vitest"
import { Handheld } from "../../../sim/host/handheld"
import { connect, hashOfProgram } from "../../../lib/usb/board"
import { followLog, introduce } from "../../../lib/usb/log"
import { Unplugged } from "../../../lib/usb/port"
import { compile } from "../../../tools/build/compiler"
import { loadVm } from "../../../tools/build/vm-binary"
import { VmPort } from "../../support/usb"

const source = (path: string) => readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8")
const main = `import { sleep } from "@devicescript/core"
import { stayAwake } from "./stay-awake"
stayAwake.start()
console.log("hello\\x1b[2J")
await sleep(6000)
throw new Error("no panel")`
const { bytes, debug } = await compile(
  new Map([
    ["src/main.ts", main],
    ["src/stay-awake.ts", source("src/device/stay-awake.ts")],
  ]),
  "src/main.ts",
)
const build = { board: "pico-oled", hash: hashOfProgram(bytes), debug }

async function logOf(build, name?: string, firstLine = "") {
  const handheld = new Handheld({ vm: loadVm(), program: bytes })
  const port = new VmPort(handheld, name)
  port.say(firstLine)
  handheld.clock.after(9000, () => (port.isPlugged = false))
  const board = await connect(port)
  const { lines } = await introduce([board], async () => build)
  await expect(followLog(board.bus, build, (line) => lines.push(line))).rejects.toThrow(Unplugged)
  return lines.join("\n")
}

test("the log has source lines, no keep-awake line, and nothing that steers a terminal", async () => {
  const log = await logOf(build, "Pocket Brick 00000000 11111111 pico-oled", "in its sleep.")
  expect(log).toMatch(/^Firmware: DeviceScript 2\.16\.4 .* set up for pico-oled\.\n/)
  expect(log).toContain("Program: this build, for pico-oled.\nstart!")
  expect(log).toMatch(/no panel[^]*at main \(src\/main\.ts:6\)/)
  expect(log).toContain("hello\\u001b[2J")
  expect(log).not.toContain("sleep")
})

test("another build's exceptions get no source lines, which would be wrong", async () => {
  const log = await logOf({ ...build, hash: "other" }, "Raspberry Pi Pico")
  expect(log).toMatch(
    /set up for Raspberry Pi Pico, not for Pocket Brick. Check.* first install, which erases any saves/,
  )
  expect(log).toContain("Program: not this build")
  expect(log).toMatch(/at \w+_F0 \(pc:\d+\)/)
})

test("a damaged store is followed by what to do", async () => {
  expect(await logOf(undefined, undefined, "fstor: mount failure: non ff")).toMatch(
    /non ff\n.*switch it off and on again/,
  )
})

test("a log whose start an earlier connection took says so", async () => {
  const port = new VmPort(new Handheld({ vm: loadVm(), program: bytes }))
  await connect(port)
  const { lines } = await introduce([await connect(port)], async () => build)
  expect(lines.at(-1)).toMatch(/start is gone. Restart the board/)
})
