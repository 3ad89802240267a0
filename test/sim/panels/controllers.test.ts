import { describe, expect, test } from "vitest"
import { Pcd8544 } from "../../../sim/panels/pcd8544"
import { Sh1106 } from "../../../sim/panels/sh1106"
import { Ssd1306 } from "../../../sim/panels/ssd1306"
import { St7789 } from "../../../sim/panels/st7789"
import { WiredPanel } from "../../../sim/panels/wired-panel"

const bytesOf = (hex: string) => Buffer.from(hex.replaceAll(" ", ""), "hex")

/** "2a:0000 00ef, 29" is a command with data after the colon, and then one without. */
function overSpi(controller, script: string) {
  controller.reset()
  for (const step of script.split(",")) {
    const [commands, data = ""] = step.split(":")
    for (const byte of bytesOf(commands)) controller.receive(byte, false)
    for (const byte of bytesOf(data)) controller.receive(byte, true)
  }
  return controller
}

/** Commas part the transfers. */
function overI2c(controller, script: string) {
  for (const transfer of script.split(",")) {
    controller.start()
    for (const byte of bytesOf(transfer)) controller.write(byte)
  }
  return controller
}

/** Eight pixels downwards, as a byte. */
const byteAt = (controller, x: number, top: number) =>
  [0, 1, 2, 3, 4, 5, 6, 7].reduce((byte, bit) => byte | (+controller.isInk(x, top + bit) << bit), 0)

describe("the PCD8544", () => {
  test("moves across, or with vertical addressing down, and wraps", () => {
    const across = overSpi(new Pcd8544(), "20 0c 45 d3:81 42")
    expect([byteAt(across, 83, 40), byteAt(across, 0, 0)]).toEqual([0x81, 0x42])
    const down = overSpi(new Pcd8544(), "22 0c 45 80:81 42")
    expect([byteAt(down, 0, 40), byteAt(down, 1, 0)]).toEqual([0x81, 0x42])
  })

  test("is on only with power and a voltage", () => {
    const isOn = (script) => overSpi(new Pcd8544(), script).isOn
    expect(["20", "21 bf", "21 bf 24"].map(isOn)).toEqual([false, true, false])
  })

  test.each(["20 d4", "20 46", "20 14", "21 db", "21 0c", "21 40"])("refuses %s", (script) => {
    expect(() => overSpi(new Pcd8544(), script)).toThrow(/unknown or out of range/)
  })

  test("refuses everything before a reset", () => {
    expect(() => new Pcd8544().receive(0x20, false)).toThrow(/reset/)
  })
})

describe("the OLED controllers", () => {
  test("an SSD1306 fills a window downwards, and is upright only when mirrored and flipped", () => {
    const script = "2001 211617 220102, 40 01 02 03"
    const upright = overI2c(new Ssd1306(), `00 a1 c8 ${script}`)
    expect([byteAt(upright, 22, 8), byteAt(upright, 22, 16), byteAt(upright, 23, 8)]).toEqual([
      1, 2, 3,
    ])
    expect(byteAt(overI2c(new Ssd1306(), `00 ${script}`), 105, 48)).toBe(0x80)
  })

  test("an SSD1306 stays dark without its charge pump", () => {
    expect(overI2c(new Ssd1306(), "00 af").isOn).toBe(false)
    expect(overI2c(new Ssd1306(), "00 8d14 af").isOn).toBe(true)
  })

  test("an SH1106 hides two columns", () => {
    const panel = overI2c(new Sh1106(), "00 a1 c8 b3 02 10, 40 5a 33")
    expect([byteAt(panel, 0, 24), byteAt(panel, 1, 24)]).toEqual([0x5a, 0x33])
  })

  test("the status byte tells an SH1106 from an SSD1306, on or off", () => {
    const status = (Controller, script) => overI2c(new Controller(), script).read()
    expect([status(Sh1106, "00 ae"), status(Sh1106, "00 af")]).toEqual([0x48, 0x08])
    expect([status(Ssd1306, "00 ae"), status(Ssd1306, "00 af")]).toEqual([0x46, 0x06])
  })

  test.each([
    [Ssd1306, "00 2003", /out of range/],
    [Ssd1306, "00 210080", /out of range/],
    [Ssd1306, "00 220008", /out of range/],
    [Ssd1306, "00 ad8b", /out of range/],
    [Ssd1306, "00 b8", /unknown/],
    [Ssd1306, "00 81, 40 00", /unfinished/],
    [Ssd1306, "af", /no control byte/],
    [Sh1106, "00 2001", /0x20 is unknown/],
    [Sh1106, "00 8d14", /0x8d is unknown/],
    [Sh1106, "00 03 18, 40 00 00", /column 132/],
  ])("%o refuses %s", (Controller, script, problem) => {
    expect(() => overI2c(new Controller(), script)).toThrow(problem)
  })
})

describe("the ST7789", () => {
  const square = () => new St7789({ width: 240, height: 240, offset: [0, 0], rotation: 0 })
  const RED = [0xf8, 0, 0]

  test("fills its window row by row, and shows a negative unless it inverts", () => {
    const script = "3a:55, 2a:0005 0006, 2b:0007 0008, 2c:0000 0000 f800"
    expect(overSpi(square(), `21, ${script}`).colourAt(5, 8)).toEqual(RED)
    expect(overSpi(square(), script).colourAt(5, 8)).toEqual([0, 0xfc, 0xf8])
  })

  test("puts the same corner of a 240×135 glass at 40, 53 turned, and at 186, 40 not", () => {
    const glass = () => new St7789({ width: 240, height: 135, offset: [40, 53], rotation: 90 })
    for (const corner of ["36:60, 2a:0028 0028, 2b:0035 0035", "2a:00ba 00ba, 2b:0028 0028"]) {
      expect(overSpi(glass(), `21, 3a:55, ${corner}, 2c:f800`).colourAt(0, 0)).toEqual(RED)
    }
  })

  test.each([
    ["2a:0000 00f0", /out of range/],
    ["36:20, 2b:0000 00f0", /out of range/],
    ["2b:0002 0001", /out of range/],
    ["2a:0000, 2c", /unfinished/],
    ["3a:55, 2c:f8, 29", /unfinished/],
    ["29:00", /too many/],
    ["2c", /16-bit/],
    ["f7", /unknown/],
  ])("refuses %s", (script, problem) => {
    expect(() => overSpi(square(), script)).toThrow(problem)
  })
})

test("the wires refuse other pins, too fast a clock, and a byte while deselected", () => {
  const panel = new WiredPanel({ kind: "pcd8544", sck: 2, mosi: 3, cs: 4, dc: 5, reset: 6 })
  expect(() => panel.configureSpi(6, 3, 0, 4e6)).toThrow(/not on SPI pins/)
  expect(() => panel.configureSpi(2, 3, 0, 5e6)).toThrow(/5000000 Hz/)
  for (const pin of [4, 5, 6]) panel.setPin(pin, true)
  expect(() => panel.spiByte(0)).toThrow(/not listening/)
})
