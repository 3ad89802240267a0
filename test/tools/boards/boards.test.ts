import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, test } from "vitest"
import { buildBoard } from "../../../tools/boards/build"
import { checkBoard, loadBoard, loadBoards } from "../../../tools/boards/load"
import { pinName, pinUses } from "../../../tools/boards/pins"
import { wiringDiagram, wiringNotes } from "../../../tools/boards/wiring"
import { decodeConfig } from "../../../tools/flash/firmware-config"
import { PACKAGE_ROOT } from "../../../tools/paths"
import { brick, expectRefusal } from "../../support/brick"
import { scratchCheckout } from "../../support/checkout"
import { project } from "../../support/handheld"

/** A stock board's description with some fields changed, each by a path such as "panel.sck". */
async function changed(id: string, changes: object) {
  const description = structuredClone(await loadBoard(id))
  delete description.id
  for (const [path, value] of Object.entries(changes)) {
    const [outer, inner] = path.split(".")
    if (inner) description[outer][inner] = value
    else description[outer] = value
  }
  return description
}

describe("a board's checks", () => {
  test.each([
    ["pico-5110", { buzzer: 10 }, "buzzer is GP10, which is buttons.up too"],
    ["pico-5110", { "panel.dc": 18 }, "panel.dc is GP18, which is panel.sck too"],
    ["pico-lcd114", { "buttons.pause": [15, 15] }, "GP15, which is buttons.pause too"],
    ["pico-5110", { cable: 25 }, "GP25, which is not on the headers"],
    [
      "pico-5110",
      { "panel.sck": 16 },
      "GP16, which cannot be SPI clock. Choose from 2, 6, 10, 14, 18, 22, 26.",
    ],
    [
      "pico-5110",
      { "panel.mosi": 27 },
      "GP27, which cannot be SPI data for GP18. Choose from 3, 7, 19.",
    ],
    ["pico-oled", { "panel.sda": 5, "panel.scl": 4 }, "GP5, which cannot be I2C data"],
    [
      "pico-oled",
      { "panel.scl": 7 },
      "GP7, which cannot be I2C clock for GP4. Choose from 1, 5, 9, 13, 17, 21.",
    ],
    ["pico-oled", { spare: undefined }, "freezes without a spare pin"],
    ["pico-oled", { spare: 1 }, "GP1, which cannot send the firmware's log"],
    ["esp32-5110", { "buttons.up": 34 }, "IO34, which is an input without a pull-up"],
    ["esp32-5110", { buzzer: 6 }, "IO6, which belongs to the flash chip"],
    ["esp32-5110", { cable: 32, "buttons.up": 13 }, "IO32, which the firmware refuses"],
    ["esp32c3-oled", { cable: 0, "buttons.up": 3 }, "IO0, which the firmware refuses"],
    ["esp32c3-oled", { "buttons.up": 9 }, "IO9, which decides how the chip boots"],
    ["pico-lcd114", { "panel.rotation": 0 }, "outside the controller's 240×320"],
    ["pico-5110", { module: "pico2" }, "A Pico 2 (RP2350) has no DeviceScript firmware"],
    ["pico-5110", { module: "rp2040", cable: 30 }, "GP30, which is not a pin of the RP2040"],
    ["esp32s3-oled", { buzzer: 19 }, "IO19, which belongs to the USB port"],
    ["pico-oled", { "panel.rotation": 90 }, "panel.rotation: Invalid option"],
    ["pico-5110", { "panel.bias": 8 }, "panel.bias: Too big"],
    ["pico-5110", { "panel.voltage": [60, 100] }, "panel.voltage.1: Too big"],
    ["pico-5110", { "panel.voltage": 60 }, "the lowest and highest, such as [39, 84]"],
    ["pico-5110", { "panel.voltage": [60, 70] }, "no room for 16 steps"],
    ["picosystem", { "battery.pin": 3 }, "GP3, which cannot read a voltage"],
    ["picosystem", { "battery.divider": 1 }, "would put 4.1 V on GP26"],
    ["picosystem", { "battery.low": 4.2 }, "battery.low is not below battery.full"],
    ["pico-oled", { battery: { pin: 29, divider: 2, low: 3, full: 4 } }, "Set it to 3"],
    ["pico-5110", { buzzer: "15" }, "buzzer: Invalid input"],
    ["pico-5110", { "panel.sck": 1.5 }, "panel.sck: Invalid input"],
    ["pico-5110", { buzer: 15 }, 'Unrecognized key: "buzer"'],
  ])("refuse %s with %j", async (id, changes, problem) => {
    const description = await changed(id, changes)
    expect(() => checkBoard("mine", description)).toThrow(problem)
  })

  test("accept the RP2040's other bus controllers", async () => {
    const spi = await changed("pico-5110", { "panel.sck": 26, "panel.mosi": 27 })
    const i2c = await changed("pico-oled", { "panel.sda": 26, "panel.scl": 27 })
    expect([spi, i2c].map((description) => checkBoard("mine", description).id)).toEqual([
      "mine",
      "mine",
    ])
  })

  test("accept any pin of another RP2040 module, and an ESP32's input for its battery", async () => {
    const other = await changed("pico-oled", { module: "rp2040", buzzer: 29, cable: 24 })
    expect(wiringDiagram(checkBoard("mine", other))).toContain("GP29 ├── buzzer +")
    const battery = { pin: 35, divider: 2, low: 3.5, full: 4.1 }
    const esp32 = checkBoard("mine", await changed("esp32-5110", { battery }))
    expect(wiringDiagram(esp32)).toContain("battery divider ──┤ IO35")
  })

  test("stop the build, in one line, for a board of one's own", async () => {
    const root = scratchCheckout()
    const stock = readFileSync(join(root, "boards/pico-5110.ts"), "utf8")
    writeFileSync(join(root, "boards/clash.ts"), stock.replace("buzzer: 15", "buzzer: 20"))
    writeFileSync(join(root, "boards/broken.ts"), stock.replace("buzzer: 15", "buzzer: 15 15"))
    const build = (id) => brick(["build", "--board", id], { cwd: root, root })
    expectRefusal(await build("clash"), "boards/clash.ts: buzzer is GP20, which is panel.dc too.")
    expectRefusal(await build("broken"), /boards\/broken\.ts:14: .*Mend the file/)
    expectRefusal(await build("nokia"), /no board "nokia". Choose from .*pico-5110/)
  })
})

describe("the settings inside a board's image", () => {
  async function settingsOf(id: string) {
    const image = Buffer.from((await buildBoard(project, await loadBoard(id))).bytes)
    const entries = Object.entries(decodeConfig(image.subarray(image.indexOf("DCFG\n"))))
    // A service's keys start with a byte that gives its number.
    return Object.fromEntries(entries.map(([key, value]) => [key.replace("\ufffd", ""), value]))
  }

  test("an ESP32 keeps its radio off", async () => {
    expect(await settingsOf("esp32c3-oled")).toMatchObject({
      ...{ devNetwork: 1, "i2c.pinSDA": 6, "i2c.pinSCL": 7, "i2c.kHz": 400 },
      ...{ pinUp: 0, pinDown: 1, pinLeft: 4, pinRight: 5, pin: 10 },
    })
  })

  test("a Pico logs slowly to its spare pin, and a joystick has pause buttons", async () => {
    expect(await settingsOf("pico-lcd114")).toMatchObject({
      ...{ "log.pinTX": 0, "log.baud": 250 },
      ...{ pinUp: 2, pinDown: 18, pinLeft: 16, pinRight: 20, pinA: 15, pinB: 17 },
    })
  })
})

describe("brick boards", () => {
  test("lists every board", async () => {
    const { stdout } = await brick(["boards"], { cwd: PACKAGE_ROOT })
    for (const { id, title } of await loadBoards())
      expect(stdout).toMatch(new RegExp(`^${id} +${title}$`, "m"))
  })

  test("prints parts and wiring", async () => {
    const { stdout } = await brick(["boards", "pico-oled"])
    expect(stdout).toContain("- 128×64 I2C OLED module")
    expect(stdout).toContain("panel SDA ──┤ GP4 ")
  })

  test("says which way the backlight works, and where resistors go", async () => {
    const notes = async (changes) =>
      wiringNotes(checkBoard("mine", await changed("pico-5110", changes))).join("\n")
    expect(await notes({})).toMatch(/on when GP22 is high.*lightIsActiveLow to true/)
    expect(await notes({ "panel.lightIsActiveLow": true })).toMatch(/on when GP22 is low/)
    expect(await notes({})).toContain("330 Ω between GP15 and buzzer +")
  })

  test("draws every wire at its own pin", async () => {
    for (const board of await loadBoards()) {
      const diagram = wiringDiagram(board)
      for (const { pin, wiredTo } of pinUses(board)) {
        const name = pinName(board, pin)
        expect(
          [`${wiredTo} ──┤ ${name} `, ` ${name} ├── ${wiredTo}`].some((wire) =>
            diagram.includes(wire),
          ),
          name,
        ).toBe(true)
      }
    }
  })
})
