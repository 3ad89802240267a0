import { expect, test } from "vitest"
import { open } from "../support/handheld"

test("in a story, the pause pair takes back the choice that its first button made", () => {
  const handheld = open("dragon").keys(
    "wait:300 right wait:300 down right wait:300 right wait:300 down wait:300",
  )
  const before = handheld.frame.toString()
  expect(handheld.shows("PICK>")).toBe(true)
  handheld.hold("right")
  handheld.keys("wait:20 left wait:400").release("right")
  expect(handheld.keys("wait:60").pick("Continue").frame).toShow(before)
})

test.each([
  ["the pause menu", (handheld) => handheld],
  ["the game's menu", (handheld) => handheld.pick("Quit").pick("2048")],
])("New game on %s asks before it gives up a paused game", (_, toMenu) => {
  const handheld = open("2048").keys("left up wait:300")
  const board = handheld.frame.toString()
  toMenu(handheld.keys("pause wait:300")).pick("New game")
  expect(handheld.shows("Give up game?")).toBe(true)
  expect(handheld.keys("left").pick("Continue").frame).toShow(board)

  handheld.keys("pause wait:300").pick("New game").pick("Yes")
  expect(handheld.trace.at(-1).board.filter(Boolean)).toHaveLength(2)
})
