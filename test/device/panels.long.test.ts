import { describe, expect, test } from "vitest"
import { screenOrigin } from "../../sim/panels/controller"
import { boardOnVm } from "../../tools/boards/build"
import { checkBoard, loadBoard, loadBoards } from "../../tools/boards/load"
import { launchOf } from "../../tools/run/modes"
import { press } from "../../tools/testing/navigate"
import { open, powerOn, project } from "../support/handheld"
import { describeRig, expectedGlass, QUICK_BOARD, readGlass, start } from "./rigs"

const MODULES = {
  "pico-oled": ["ssd1306", "sh1106"].flatMap((controller) =>
    [0x3c, 0x3d].map((address) => ({ controller, address })),
  ),
  "pico-oled-spi": ["ssd1306", "ssd1309", "sh1106"].map((controller) => ({ controller })),
}

for (const board of await loadBoards()) {
  if (board.id === QUICK_BOARD) continue
  for (const oled of MODULES[board.id] ?? [undefined]) describeRig({ board, oled })
}

/** A stock board with other fields in its panel. */
async function withPanel(id: string, fields: object) {
  const stock = await loadBoard(id)
  delete stock.id
  return checkBoard(id, { ...stock, panel: { ...stock.panel, ...fields } })
}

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

  test("the PicoSystem's glass is tuned after the last reset", async () => {
    const board = await loadBoard("picosystem")
    const { controller } = (await start({ board })).panel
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
  const { panel } = await start({ board: await loadBoard("pico-explorer") })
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
