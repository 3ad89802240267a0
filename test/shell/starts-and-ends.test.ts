import { describe, expect, test } from "vitest"
import { atHome, open, powerOn } from "../support/handheld"
import { savesOf } from "../support/linked"
import { Player } from "../support/player"

const board = (...tiles) => ({ from: { board: [...tiles, ...Array(16 - tiles.length).fill(0)] } })

describe("Comet", () => {
  /** Its state has 15 fields, of which the fifth is the novas, and then a shot or 0 for each lane. */
  function watchState(handheld) {
    const seen = { novas: [], hasFired: false }
    handheld.on("game", ({ state }) => {
      seen.novas.push(state[4])
      seen.hasFired ||= state.slice(15, 33).some(Boolean)
    })
    return seen
  }

  test.each(["New game", "Continue"])("fires while Right is still held from %s", (row) => {
    const live = new Player(undefined, 1, {}, true).pick("Comet")
    if (row === "Continue") live.pick("New game").keys("wait:500 pause wait:300").pick("Quit")
    const seen = watchState(live)
    live.keypad.set("right", true)
    live.run(2000)
    expect(seen.hasFired).toBe(true)
    live.expectSameInReplay()
  })

  test.each([40, 200, 700])("keeps its nova when Left comes twice, %i ms apart", (gapMs) => {
    const handheld = open("comet").keys("wait:500 pause wait:300")
    const seen = watchState(handheld)
    handheld.keys(`left wait:${gapMs} left wait:1500`)
    expect(new Set(seen.novas)).toEqual(new Set([2]))
    handheld.keys("left wait:100")
    expect(seen.novas.at(-1)).toBe(1)
  })
})

test("a button that is held as a game starts makes no move", () => {
  const live = new Player(undefined, 1, {}, true).pick("2048")
  const events = []
  live.on("game", ({ event }) => events.push(event))
  live.keypad.set("right", true)
  live.run(2000)
  expect(events.filter((event) => event !== "tick")).toEqual(["start"])
})

test.each([
  ["Game over", "NEW GAME>", () => open("tail-bite").keys("up")],
  ["You win!", "KEEP GOING>", () => open("2048", board(1024, 1024)).keys("left")],
])("%s shows its labels only once a press counts", (title, label, play) => {
  for (const hasLabel of [false, true]) {
    const handheld = play()
    expect(handheld.clock.run(9000, () => handheld.shows(title))).toBe(true)
    if (hasLabel) expect(handheld.clock.run(700, () => handheld.shows(label, "tiny"))).toBe(true)
    else expect(handheld.keys("wait:400").shows(label, "tiny")).toBe(false)
    expect(handheld.keys("right wait:100").shows(title)).toBe(!hasLabel)
  }
})

test("a first 2048 reads as a win", () => {
  const handheld = open("2048", board(1024, 1024)).keys("left wait:3000")
  expect(["You win!", "Well played!"].map((text) => handheld.shows(text))).toEqual([true, true])
  const [score, top] = [12, 22].map((y) => String(handheld.frame.crop(56, y, 28, 8)))
  expect(top).toBe(score)
})

test("a known player is asked for their code, and a new one for any four presses", () => {
  const known = powerOn({ saves: savesOf("ANNA") }).keys("right wait:300 left wait:100 left")
  expect(known.pick("Name").pick("ANNA").pick("Passcode").shows("Enter your code")).toBe(true)
  const fresh = atHome().keys("left wait:100 left").pick("Name").keys("right up right wait:100")
  expect(fresh.pick("Passcode").shows("Press any four")).toBe(true)
})
