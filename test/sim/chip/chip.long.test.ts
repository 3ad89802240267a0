import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { describe, expect } from "vitest"
import { Chip } from "../../../sim/chip/chip"
import { blankFlash, withUf2 } from "../../../sim/chip/flash-memory"
import { countLostTaps } from "../../../tools/bench/chip-trials"
import { loadBoard } from "../../../tools/boards/load"
import { scratchFolder } from "../../support/brick"
import { press } from "../../../tools/testing/navigate"
import { chipFiles, chipTest, chipWith, flashedUf2, pick } from "../../support/chip"
import { project } from "../../support/handheld"
import { showsText } from "../../../tools/testing/read-screen"

const BOOT_MS = 2200

async function flashedChip(id: string, options = {}) {
  const flash = withUf2(blankFlash(), await flashedUf2(id))
  return new Chip({ board: await loadBoard(id), bootRom: chipFiles.bootRom, flash, ...options })
}

function booted(chip: Chip) {
  chip.run(BOOT_MS)
  return chip
}

/** What stands for the contrast on any panel: a register, or else the colour of the logo's ink. */
function contrastOf({ panel: { controller } }) {
  if (!controller.colourAt) return controller.voltage ?? controller.contrast
  const middleRow = Array.from(
    { length: 168 },
    (_, x) => controller.colourAt(36 + x, (controller.height >> 1) - 20)[1],
  )
  return Math.min(...middleRow)
}

describe.each([
  "pico-5110",
  "pico-oled",
  "pico-explorer",
  "pico-lcd114",
  "pico-oled-spi",
  "picosystem",
])("an emulated %s", (id) => {
  chipTest("boots, and plays each game", async () => {
    const chip = booted(await flashedChip(id))
    expect(showsText(chip.frame, "Welcome")).toBe(true)
    press(chip, "right wait:200")
    pick(chip, "Play as guest")
    pick(chip, "Proceed")
    for (const title of ["Tail Bite", "Snake II", "2048", "The Dragon"]) {
      pick(chip, title)
      pick(chip, "New game")
      const pictures = new Set()
      // 2048's tiles may all be on the right already. In a story, left would pause.
      for (const key of ["down", title === "2048" ? "left" : "right", "up", "right"]) {
        press(chip, `${key} wait:300`)
        pictures.add(String(chip.frame))
      }
      expect(pictures.size, title).toBeGreaterThan(2)
      const pause = ["pico-lcd114", "picosystem"].includes(id)
        ? "pause"
        : title === "The Dragon"
          ? "left"
          : "left+right"
      press(chip, `${pause} wait:500`)
      pick(chip, "Quit")
      press(chip, "left wait:200")
    }
    expect(chip.log).not.toMatch(/^!/m)
    expect(chip.lastSleptAt).toBe(0)
  })

  chipTest("keeps a contrast that was set blind across a power cycle and an update", async () => {
    const fresh = await flashedChip(id)
    const usual = contrastOf(booted(fresh.powerCycle()))
    fresh.hold("up")
    fresh.run(BOOT_MS)
    fresh.release("up")
    fresh.run(1500)
    expect(showsText(fresh.frame, "Contrast")).toBe(true)
    press(fresh, "up wait:150 up wait:150 up wait:150 right wait:500")

    const restarted = booted(fresh.powerCycle())
    const chosen = contrastOf(restarted)
    expect(chosen).not.toBe(usual)

    // The board first gets a smaller program, and then the whole one again.
    const smaller = scratchFolder()
    writeFileSync(join(smaller, "devicescript.json"), '{ "games": ["2048"] }')
    let chip = restarted
    for (const cwd of [smaller, undefined]) {
      chip = booted(chip.powerCycle(withUf2(chip.flash, await flashedUf2(id, ["--update"], cwd))))
      expect(showsText(chip.frame, "Welcome")).toBe(true)
      expect(contrastOf(chip)).toBe(chosen)
    }
    const wiped = booted(chip.powerCycle(withUf2(chip.flash, await flashedUf2(id))))
    expect(contrastOf(wiped)).toBe(usual)
  })

  chipTest("loses no 20 ms tap", async () => {
    expect(await countLostTaps({ project, files: chipFiles, board: await loadBoard(id) }, 60)).toBe(
      0,
    )
  })
})

chipTest("an SH1106 at 0x3D is found and told from an SSD1306", async () => {
  const chip = booted(
    await flashedChip("pico-oled", { oled: { controller: "sh1106", address: 0x3d } }),
  )
  expect(showsText(chip.frame, "Welcome")).toBe(true)
})

chipTest("one image suits an SSD1309 and an SH1106 on SPI too", async () => {
  for (const controller of ["ssd1309", "sh1106"]) {
    const chip = booted(await chipWith("pico-oled-spi", { oled: { controller } }))
    expect(showsText(chip.frame, "Welcome"), controller).toBe(true)
    expect(chip.log).not.toMatch(/^!/m)
  }
})

chipTest("with no OLED the program says why and beeps, and does not restart", async () => {
  const chip = await flashedChip("pico-oled", { oled: { controller: "ssd1306", address: 0x50 } })
  chip.run(8000)
  expect(chip.log.match(/No OLED answers/g)).toHaveLength(1)
  expect(chip.log.match(/\* start/g)).toHaveLength(1)
  expect(chip.buzzerPulses).toBeGreaterThan(150)
})

chipTest("the buzzer sounds at power-on, and its pin then rests low", async () => {
  const chip = await flashedChip("pico-5110")
  chip.run(4000)
  const pulses = chip.buzzerPulses
  expect(pulses).toBeGreaterThan(100)
  chip.run(500)
  expect(chip.buzzerPulses).toBe(pulses)
  expect(chip.isHigh((await loadBoard("pico-5110")).buzzer)).toBe(false)
})
