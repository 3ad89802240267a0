import { expect } from "vitest"
import { press } from "../../../tools/testing/navigate"
import { showsText } from "../../../tools/testing/read-screen"
import { chipTest, chipWith, pick } from "../../support/chip"
import { savesOf } from "../../support/linked"

/** The outline, and the bars above it. */
const batteryMarks = ({ frame }) => [12, 17, 22, 27, 33].filter((y) => frame.isInk(0, y)).length

chipTest("a PicoSystem shows its battery, and saves the game in play when it is low", async () => {
  const chip = await chipWith("picosystem", { saves: savesOf("ANNA") })
  chip.setBattery(3.7)
  chip.run(4000)
  expect(batteryMarks(chip)).toBe(3)
  pick(chip, "2048")
  pick(chip, "New game")
  press(chip, "wait:1200 down wait:400 left wait:600")
  const position = String(chip.frame)

  chip.setBattery(3.45)
  chip.run(10_500)
  expect(showsText(chip.frame, "Battery low", "bold")).toBe(true)
  const charged = chip.powerCycle()
  charged.setBattery(4.15)
  charged.run(4000)
  expect(batteryMarks(charged)).toBe(5)
  pick(charged, "2048")
  pick(charged, "Continue")
  charged.run(1200)
  expect(charged.frame).toShow(position)
})

chipTest(
  "a Pico W connects its divider and reads VSYS, on a 5110 that is upside down",
  async () => {
    const battery = { pin: 29, divider: 3, low: 3.2, full: 3.8 }
    const panel = { kind: "pcd8544", sck: 18, mosi: 19, cs: 17, dc: 20, reset: 21, rotation: 180 }
    const fields = { module: "pico-w", battery, panel }
    const chip = await chipWith("pico-5110", { saves: savesOf("ANNA"), fields })
    chip.setBattery(3.6)
    chip.run(3500)
    expect(chip.isHigh(25)).toBe(true)
    expect(batteryMarks(chip)).toBe(4)
    expect(showsText(chip.frame, "SELECT>", "tiny")).toBe(true)
  },
)

chipTest("Down at power-on starts the self-test, even with no OLED", async () => {
  const chip = await chipWith("pico-oled", { oled: { controller: "ssd1306", address: 0x50 } })
  press(chip, "hold:down wait:2500 release:down wait:300")
  for (const name of ["Up", "Right", "Down", "Left"]) {
    const pulses = chip.buzzerPulses
    press(chip, `${name.toLowerCase()} wait:300`)
    expect(chip.buzzerPulses - pulses).toBeGreaterThan(100)
    expect(chip.log.match(/Button \w+/g).at(-1)).toBe(`Button ${name}`)
  }
})
