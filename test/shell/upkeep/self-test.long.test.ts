import { expect, test } from "vitest"
import { press } from "../../../tools/testing/navigate"
import { boardOnVm } from "../../../tools/boards/build"
import { loadBoard } from "../../../tools/boards/load"
import { atHome, project, TestHandheld } from "../../support/handheld"

/** Presses each button, and returns the notes that sounded and the lines that were logged. */
function tryButtons(handheld) {
  const [notes, lines] = [[], []]
  handheld.on("tone", ({ hertz }) => notes.push(Math.round(hertz)))
  handheld.on("log", (line) => line.startsWith("> Button") && lines.push(line))
  press(handheld, "up wait:300 right wait:300 left wait:300 down wait:300")
  return { notes, lines }
}

const EACH_BUTTON = {
  notes: [2092, 1567, 1319, 1046],
  lines: ["> Button Up", "> Button Right", "> Button Left", "> Button Down"],
}

const fromSettings = (handheld = atHome()) => handheld.pick("Settings").pick("Self-test")

test("Down at power-on starts it, with a line round every edge and the top marked", () => {
  const handheld = new TestHandheld()
  handheld.hold("down")
  handheld.boot().keys("wait:100 release:down wait:300")
  const { frame } = handheld
  const edges = [frame.crop(0, 0, 84, 1), frame.crop(0, 47, 84, 1)]
  edges.push(frame.crop(0, 0, 1, 48), frame.crop(83, 0, 1, 48))
  expect(edges.join("").replace(/\s/g, "")).toBe("#".repeat(2 * 84 + 2 * 48))
  expect(handheld.shows("THIS SIDE UP", "tiny")).toBe(true)
  expect(tryButtons(handheld)).toEqual(EACH_BUTTON)
  expect(handheld.keys("left+right wait:300").shows("Welcome")).toBe(true)
})

test("it sweeps every contrast and sounds with the sound off, and then changes nothing", () => {
  const handheld = atHome().pick("Settings").pick("Sound: On").pick("Self-test")
  const { writes } = handheld
  const contrasts = new Set()
  handheld.on("panel", ({ contrast }) => contrasts.add(contrast)).run(6500)
  expect(contrasts.size).toBe(16)
  expect(tryButtons(handheld)).toEqual(EACH_BUTTON)

  handheld.keys("up+down wait:600")
  expect(handheld.shows("Settings", "bold")).toBe(true)
  expect([handheld.panel.contrast, handheld.writes]).toEqual([8, writes])
  expect(tryButtons(handheld).notes).toEqual([])
})

test("it ends by itself, for a handheld whose buttons cannot end it", () => {
  const handheld = fromSettings().keys("wait:59000")
  expect(handheld.shows("THIS SIDE UP", "tiny")).toBe(true)
  expect(handheld.keys("wait:2000").shows("Settings", "bold")).toBe(true)
})

test("it runs on a board whose OLED does not answer", async () => {
  const oled = { controller: "ssd1306" as const, address: 0x50 }
  const handheld = await boardOnVm(project, await loadBoard("pico-oled"), { oled })
  press(handheld, "hold:down wait:1500 release:down wait:300")
  expect(tryButtons(handheld)).toEqual(EACH_BUTTON)
})
