import { describe, expect, test } from "vitest"
import { playAndLeave } from "../support/evening"
import { atHome, powerOn } from "../support/handheld"
import { noteBytes, savesOf, twoAtHome } from "../support/linked"

const HELLO = noteBytes("ANNA", "HELLO")

describe("repeating one button deletes nothing", () => {
  const { saves } = playAndLeave(
    powerOn({ saves: savesOf("ANNA", [HELLO]) }).keys("right wait:300"),
    "2048",
    "left up wait:300",
  )
  const ROWS = {
    "New game, on a game's menu": (handheld) => handheld.pick("2048").keys("down"),
    "New game, on the pause menu": (handheld) =>
      handheld.pick("2048").pick("Continue").keys("pause wait:300 down down"),
    "a note's Delete": (handheld) => handheld.pick("Memories").pick("HELLO").keys("right down"),
    "Delete a player": (handheld) =>
      handheld.keys("left wait:100 left wait:300").pick("Name").keys("up"),
    Memory: (handheld) => handheld.pick("Settings").pick("Memory").keys("wait:3000"),
  }

  describe.each(Object.keys(ROWS))("from %s", (row) => {
    test.each(["right", "up", "down"])("%s", (button) => {
      const handheld = ROWS[row](powerOn({ saves }).keys("right wait:300"))
      const before = new Map(handheld.saves)
      expect(handheld.keys(`${button} wait:200 `.repeat(12)).saves).toEqual(before)
    })
  })

  test.each(["left", "right"])("nor does %s throw away a note that is being written", (button) => {
    const handheld = atHome().pick("Memories").pick("Write a note").keys("right up right left")
    handheld.keys(`${button} wait:200 `.repeat(button === "left" ? 9 : 1))
    expect(handheld.shows("Save", "inverse")).toBe(true)
  })
})

describe("a screen that leaves unasked passes no press on", () => {
  test.each([0, 100, 300, 450])("ACCEPT, %i ms after the call is withdrawn", (lateMs) => {
    const { anna, ben } = twoAtHome({ notes: [[], [HELLO]] })
    ben.pick("Memories").pick("HELLO").keys("right wait:100").pick("Delete").keys("down")
    anna.pick("Duel").pick("Play by link")
    ben.sees("ACCEPT")
    anna.hold("left")
    expect(ben.clock.run(1000, () => ben.shows("Delete note?"))).toBe(true)
    expect(ben.shows("SELECT>", "tiny")).toBe(false)
    ben.keys(`wait:${lateMs} right wait:1000`)
    expect(ben.notes()).toEqual([HELLO])
    expect(ben.shows("SELECT>", "tiny")).toBe(true)
  })

  test("LEAVE, just after the call is declined", () => {
    const { anna, ben } = twoAtHome()
    anna.pick("Duel").pick("Play by link")
    ben.sees("ACCEPT").hold("left")
    expect(anna.clock.run(1000, () => anna.shows("BEN says no"))).toBe(true)
    expect(anna.keys("wait:200 left wait:1000").shows("BEN says no")).toBe(true)
  })
})
