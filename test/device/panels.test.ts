import { describe, expect, test } from "vitest"
import { Frame, LCD_GREENS } from "../../sim/host/frame"
import { packetsOf } from "../../lib/jacdac"
import { screenOrigin } from "../../sim/panels/controller"
import { BoardHandheld } from "../../sim/panels/board-handheld"
import { boardOnVm } from "../../tools/boards/build"
import { checkBoard, loadBoard, loadBoards } from "../../tools/boards/load"
import { launchOf } from "../../tools/run/modes"
import { press } from "../../tools/testing/navigate"
import { pick } from "../support/chip"
import { open, powerOn, project } from "../support/handheld"

// Each board's own entry point and driver run on the VM, against a model of the controller.

const GET_READING = 0x1101

const MODULES = {
  "pico-oled": ["ssd1306", "sh1106"].flatMap((controller) =>
    [0x3c, 0x3d].map((address) => ({ controller, address })),
  ),
  "pico-oled-spi": ["ssd1306", "ssd1309", "sh1106"].map((controller) => ({ controller })),
}

const rigs = (await loadBoards()).flatMap((board) =>
  (MODULES[board.id] ?? [undefined]).map((oled) => ({
    name: [board.id, oled?.controller, oled?.address?.toString(16)].filter(Boolean).join(" "),
    board,
    oled,
  })),
)

/** A stock board with other fields in its panel. */
async function withPanel(id: string, fields: object) {
  const stock = await loadBoard(id)
  delete stock.id
  return checkBoard(id, { ...stock, panel: { ...stock.panel, ...fields } })
}

async function start({ board, oled }, launch = undefined) {
  const handheld = await boardOnVm(project, board, { oled, launch })
  handheld.on("log", (line) => expect(line).not.toMatch(/^!/))
  const commands = []
  handheld.on("jacdac", (frame) => commands.push(...packetsOf(frame).map(({ command }) => command)))
  handheld.boot()
  // The host's gamepad speaks unasked, but the firmware's does not.
  expect(commands).toContain(GET_READING)
  return handheld
}

/** Every pixel of the glass: inside the screen as `frame` has it, and outside it whatever is there. */
function readGlass({ panel: { controller } }: BoardHandheld, frame: Frame) {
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

function expectedGlass({ panel }) {
  if (panel.kind === "pcd8544") return { ink: ["true"], blank: ["false"], border: [] }
  if (panel.kind.startsWith("oled")) return { ink: ["true"], blank: ["false"], border: ["false"] }
  const [ink, blank] = [in565(LCD_GREENS.ink), in565(LCD_GREENS.blank)]
  return { ink: [ink], blank: [blank], border: panel.corners ? ["0,0,0", blank] : ["0,0,0"] }
}

describe.each(rigs)("$name", (rig) => {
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
})

describe("a module that differs", () => {
  /** Whole screens, and then steps that change only some columns. */
  async function expectSimulatorsPictures(rig) {
    const [board, simulator] = [await start(rig, launchOf(project, "snake", 1)), open("snake")]
    for (const script of ["wait:100", "down wait:168", "wait:456", "left+right wait:900"]) {
      for (const handheld of [board, simulator]) press(handheld, script)
      expect(readGlass(board, simulator.frame)).toEqual(expectedGlass(rig.board))
    }
    return board
  }

  test("an OLED may be upside down, on either bus", async () => {
    const i2c = await withPanel("pico-oled", { rotation: 180 })
    for (const controller of ["ssd1306", "sh1106"]) {
      await expectSimulatorsPictures({ board: i2c, oled: { controller } })
    }
    const spi = await withPanel("pico-oled-spi", { rotation: 180, controller: "sh1106" })
    const { panel } = await expectSimulatorsPictures({ board: spi })
    expect(screenOrigin(panel.controller)).toEqual([22, 8])
  })

  test("a 5110 may be upside down, with another bias and other voltages", async () => {
    const board = await withPanel("pico-5110", { rotation: 180, bias: 1, voltage: [10, 40] })
    const { panel } = await expectSimulatorsPictures({ board })
    expect(panel.controller).toMatchObject({ bias: 1, voltage: 26 })
  })

  test("a 5110 that says nothing keeps a bias of 4 and a voltage of 63", async () => {
    const { panel } = await start({ board: await loadBoard("pico-5110"), oled: undefined })
    expect(panel.controller).toMatchObject({ bias: 4, voltage: 63 })
  })

  test("the PicoSystem's glass is tuned after the last reset", async () => {
    const board = await loadBoard("picosystem")
    const { controller } = (await start({ board, oled: undefined })).panel
    expect(board.panel.setup).toHaveLength(12)
    for (const [command, ...parameters] of board.panel.setup) {
      expect(controller.registers.get(command)).toEqual(parameters)
    }
  })
})

test("with no OLED the program says why once, beeps, and starts when one is plugged in", async () => {
  const oled = { controller: "ssd1306" as const, address: 0x50 }
  const handheld = await boardOnVm(project, await loadBoard("pico-oled"), { oled })
  const [log, tones] = [[], []]
  handheld.on("log", (line) => log.push(line)).on("tone", (tone) => tones.push(tone))
  handheld.run(20_000)
  expect(log.filter((line) => /^!|\* st(art|op)/.test(line))).toEqual([
    expect.stringContaining("* start"),
    expect.stringContaining("No OLED answers at 0x3C or 0x3D"),
  ])
  expect(tones).toHaveLength(6)

  oled.address = 0x3c
  expect(handheld.boot().frame).toShow(String(powerOn().frame))
})

test("the Explorer has an arrow at each corner that points the way its button goes", async () => {
  const { panel } = await start({ board: await loadBoard("pico-explorer"), oled: undefined })
  const arrowAt = (left, top) =>
    [0, 1, 2, 3, 4, 5, 6].map((y) =>
      [0, 1, 2, 3, 4, 5, 6]
        .map((x) => (panel.controller.isInk(left + 2 * x, top + 2 * y) ? "." : "#"))
        .join(""),
    )
  const arrows = [arrowAt(6, 20), arrowAt(6, 206), arrowAt(218, 20), arrowAt(218, 206)]
  expect(arrows[0].map((_, y) => arrows.map((arrow) => arrow[y]).join("|")).join("\n")).toShow(`
    ...#...|..###..|...#...|...#...
    ..###..|..###..|..##...|...##..
    .#####.|..###..|.######|######.
    #######|#######|#######|#######
    ..###..|.#####.|.######|######.
    ..###..|..###..|..##...|...##..
    ..###..|...#...|...#...|...#...
  `)
})

test("the cure for the freeze tops the log up exactly as fast as 250 baud drains it", async () => {
  const handheld = await start({ board: await loadBoard("pico-5110"), oled: undefined })
  const lines = []
  handheld.on("log", (line) => line.startsWith(">") && lines.push({ at: handheld.clock.now, line }))
  handheld.run(600_000)
  const bytes = lines.slice(1).reduce((sum, { line }) => sum + line.length + 1, 0)
  expect(bytes).toBeGreaterThan(0)
  expect(lines.at(-1).at - lines[0].at).toBe((bytes * 10 * 1000) / 250)
})
