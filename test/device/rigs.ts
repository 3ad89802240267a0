import { describe, expect, test } from "vitest"
import { Frame, LCD_GREENS } from "../../sim/host/frame"
import { packetsOf } from "../../lib/jacdac"
import { screenOrigin } from "../../sim/panels/controller"
import { BoardHandheld } from "../../sim/panels/board-handheld"
import { buildBoard } from "../../tools/boards/build"
import { loadVm } from "../../tools/build/vm-binary"
import { launchOf } from "../../tools/run/modes"
import { press } from "../../tools/testing/navigate"
import { pick } from "../support/chip"
import { open, powerOn, project } from "../support/handheld"

// Each board's own entry point and driver run on the VM, against a model of the controller.

const GET_READING = 0x1101

/** The board that the quick set takes. The long set has the others. */
export const QUICK_BOARD = "pico-5110"

/** By the board's description. Even a build that is cached costs more than most of these tests. */
const programs = new Map()

async function programOf(board) {
  const key = JSON.stringify(board)
  if (!programs.has(key))
    programs.set(key, (await buildBoard(project, board, { launch: true, busShim: true })).bytes)
  return programs.get(key)
}

export async function start({ board, oled = undefined }, launch = undefined) {
  const firmware = { vm: loadVm(), program: await programOf(board) }
  const handheld = new BoardHandheld({ ...firmware, panel: board.panel, oled, launch })
  handheld.on("log", (line) => expect(line).not.toMatch(/^!/))
  const commands = []
  handheld.on("jacdac", (frame) => commands.push(...packetsOf(frame).map(({ command }) => command)))
  handheld.boot()
  // The host's gamepad speaks unasked, but the firmware's does not.
  expect(commands).toContain(GET_READING)
  return handheld
}

/** Every pixel of the glass: inside the screen as `frame` has it, and outside it whatever is there. */
export function readGlass({ panel: { controller } }: BoardHandheld, frame: Frame) {
  const [left, top] = screenOrigin(controller)
  const shade = (x, y) => String(controller.colourAt?.(x, y) ?? controller.isInk(x, y))
  const [ink, blank, border] = [new Set(), new Set(), new Set()]
  for (let y = 0; y < controller.height; y++) {
    for (let x = 0; x < controller.width; x++) {
      const [across, down] = [x - left, y - top].map((at) => Math.floor(at / controller.scale))
      const isInside = across >= 0 && across < 84 && down >= 0 && down < 48
      ;(!isInside ? border : frame.isInk(across, down) ? ink : blank).add(shade(x, y))
    }
  }
  return { ink: [...ink], blank: [...blank], border: [...border].sort() }
}

const in565 = ([red, green, blue]) => String([red & 0xf8, green & 0xfc, blue & 0xf8])

export function expectedGlass({ panel }) {
  if (panel.kind === "pcd8544") return { ink: ["true"], blank: ["false"], border: [] }
  if (panel.kind.startsWith("oled")) return { ink: ["true"], blank: ["false"], border: ["false"] }
  const [ink, blank] = [in565(LCD_GREENS.ink), in565(LCD_GREENS.blank)]
  return { ink: [ink], blank: [blank], border: panel.corners ? ["0,0,0", blank] : ["0,0,0"] }
}

/** What every board must do. `oled` is the module that is plugged in, where there is a choice. */
export function describeRig(rig) {
  const name = [rig.board.id, rig.oled?.controller, rig.oled?.address?.toString(16)]
  describe(name.filter(Boolean).join(" "), () => testRig(rig))
}

function testRig(rig) {
  test("shows the simulator's picture, to all four edges, on every pixel of its glass", async () => {
    const [board, simulator] = [await start(rig), powerOn()]
    const edgesInked = new Set()
    const compare = () => {
      expect(board.frame).toShow(String(simulator.frame))
      expect(readGlass(board, simulator.frame)).toEqual(expectedGlass(rig.board))
      const edges = [
        [0, 0, 84, 1],
        [0, 47, 84, 1],
        [0, 0, 1, 48],
        [83, 0, 1, 48],
      ]
      edges.forEach(
        (edge, index) => simulator.frame.crop(...edge).includes("#") && edgesInked.add(index),
      )
    }
    compare()
    for (const handheld of [board, simulator]) press(handheld, "right wait:200")
    for (const item of ["Play as guest", "Proceed", "Settings"]) {
      compare()
      press(board, pick(simulator, item))
    }
    compare()
    expect(edgesInked.size).toBe(4)
  })

  test("keeps up with a snake that crosses the edges, sending only what changed", async () => {
    const board = await start(rig, launchOf(project, "snake", 1))
    const simulator = open("snake")
    // Steps are 228 ms apart, so each look falls half-way between two.
    for (const handheld of [board, simulator]) handheld.run(100)
    const bytesAStep = []
    for (let step = 0; step < 40; step++) {
      const before = board.busBytes
      const script = step % 10 === 5 ? `${step % 20 === 5 ? "down" : "right"} wait:168` : "wait:228"
      for (const handheld of [board, simulator]) press(handheld, script)
      expect(board.frame).toShow(String(simulator.frame))
      expect(board.panel.isSelected).toBe(false)
      bytesAStep.push(board.busBytes - before)
    }
    const wholeFrame = rig.board.panel.kind === "st7789" ? 168 * 96 * 2 : 504
    expect(bytesAStep.sort((a, b) => a - b)[20]).toBeLessThan(wholeFrame / 2)
  })

  test("sends nothing while still, goes dark when left, and wakes to the same picture", async () => {
    const board = await start(rig)
    board.run(3000)
    const [picture, bytes, ops] = [String(board.frame), board.busBytes, board.ops]
    board.run(30_000)
    expect(board.busBytes).toBe(bytes)
    expect(board.panel.isSelected).toBe(false)
    expect((board.ops - ops) / 30).toBeLessThan(1500)
    expect(board.panel.isLit).not.toBe(false)

    board.run(100_000)
    expect(board.panel.controller.isOn).toBe(false)
    expect(board.panel.isLit).not.toBe(true)
    press(board, "down wait:500")
    expect(board.frame).toShow(picture)
    expect(board.panel.isLit).not.toBe(false)
  })

  test("has sixteen different contrasts within the controller's range, and a backlight", async () => {
    const board = await start(rig)
    const { controller } = board.panel
    const look = () =>
      controller.voltage ?? controller.contrast ?? String(readGlass(board, board.frame).ink)
    press(board, "right wait:200")
    for (const item of ["Play as guest", "Proceed", "Settings", "Contrast"]) pick(board, item)
    press(board, "down wait:100 ".repeat(9))
    const looks = new Set()
    for (let level = 0; level < 16; level++) {
      looks.add(look())
      press(board, "up wait:100")
    }
    expect(looks.size).toBe(16)

    press(board, "left wait:200")
    const lit = [look(), board.panel.isLit]
    pick(board, "Backlight")
    expect([look(), board.panel.isLit]).not.toEqual(lit)
    expect(controller.isOn).toBe(true)
  })
}
