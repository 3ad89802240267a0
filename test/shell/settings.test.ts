import { expect, test } from "vitest"
import { lose2048 } from "../support/evening"
import { atHome, open, powerOn } from "../support/handheld"

const MINUTE = 60_000

test("presses click, until the sound is turned off", () => {
  const handheld = atHome().pick("Settings")
  handheld.tones = []
  expect(handheld.keys("down up").tones).toHaveLength(2)
  const { saves } = handheld.pick("Sound")
  expect(
    powerOn({ saves }).keys("right down down right wait:300 right left up wait:1000").tones,
  ).toEqual([])
})

test("contrast shows as it changes, Left puts it back, and both settings outlast the power", () => {
  const handheld = atHome().pick("Settings").pick("Contrast")
  expect(handheld.keys("up up").panel.contrast).toBe(10)
  expect(handheld.keys("left").panel.contrast).toBe(8)
  handheld
    .pick("Contrast")
    .keys("down ".repeat(20) + "right wait:300")
    .pick("Backlight")
  expect(powerOn({ saves: handheld.saves }).panel).toEqual({
    contrast: 0,
    backlight: false,
    awake: true,
  })
})

test.each([
  ["30 min", 28, false],
  ["30 min", 30, true],
  ["15 min", 15, true],
  ["Off", 61, false],
])(
  "with the reminder at %s, a game lost after %d minutes is followed by one: %s",
  (limit, minutes, reminded) => {
    const handheld = atHome().pick("Settings").pick("Break").pick(limit).keys("left")
    handheld.pick("2048").pick("Rules").pick("New game")
    for (let half = 0; half < minutes * 2; half++)
      handheld.keys(`wait:${MINUTE / 2 - 420} up+down wait:300 left`)
    expect(lose2048(handheld).keys("right wait:300").shows("A break?")).toBe(reminded)
  },
)

test("left alone, 2048 is saved after a minute and the panel blanks after two", () => {
  const handheld = open("2048").keys("left up wait:500")
  const board = handheld.frame.toString()
  expect(handheld.keys(`wait:${MINUTE - 1000}`).writes).toBe(0)
  expect(handheld.keys("wait:1000").writes).toBe(1)
  const again = atHome({ saves: handheld.saves }).pick("2048").pick("Continue")
  expect(again.frame).toShow(board)

  expect(handheld.keys(`wait:${MINUTE - 1000}`).panel.awake).toBe(true)
  expect(handheld.keys("wait:1000").panel.awake).toBe(false)
  expect(handheld.keys("wait:3600000 down wait:500").frame).toShow(board)
  expect([handheld.panel.awake, handheld.writes]).toEqual([true, 1])
})

test("a snake that is left running stops with the panel, and waits a second when woken", () => {
  const handheld = open("snake", { from: { food: [0, 0] } }).keys(`wait:${2 * MINUTE + 500}`)
  const steps = handheld.trace.length
  expect([handheld.panel.awake, handheld.writes > 0]).toEqual([false, true])
  expect(handheld.keys("wait:60000 up wait:1000").trace).toHaveLength(steps)
  expect(handheld.keys("wait:500").trace.at(-1).heading).toBe("right")
  expect(handheld.trace.length).toBeGreaterThan(steps)
})
