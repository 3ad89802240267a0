import { expect, test } from "vitest"
import { atHome, open } from "../support/handheld"

test.each([
  ["closing", [1, 1, 1, 2, 100]],
  ["opening", [100, 1, 1, 1, 2]],
  ["both", [2, 3, 40, 3, 2]],
])("a contact that chatters for 5 ms on %s is one press", (_, edges) => {
  const handheld = open("2048")
  edges.forEach((ms, edge) => {
    handheld[edge % 2 ? "release" : "hold"]("left")
    handheld.run(ms)
  })
  handheld.release("left")
  expect(handheld.keys("wait:200").trace).toHaveLength(2)
})

test("quick taps of one button all count", () => {
  const handheld = open("2048")
  for (let tap = 0; tap < 10; tap++) {
    handheld.hold("left")
    handheld.run(20)
    handheld.release("left")
    handheld.run(20)
  }
  expect(handheld.trace).toHaveLength(11)
})

test.each(["right", "left"])(
  "%s held across a change of screen moves one screen only",
  (button) => {
    const [tapped, held] = [atHome(), atHome()]
    tapped.keys(`${button} wait:3000`)
    held.hold(button)
    expect(held.keys("wait:3000").frame).toShow(tapped.frame.toString())
  },
)

test("a button repeats in a menu while it is held, and not in a game", () => {
  const menu = atHome().pick("Snake II").pick("Level")
  menu.hold("up")
  expect(menu.keys("wait:390").shows("Level 6", "bold")).toBe(true)
  menu.keys("wait:150").release("up")
  expect(menu.keys("wait:1000").shows("Level 8", "bold")).toBe(true)

  const game = open("2048")
  game.hold("down")
  expect(game.keys("wait:3000").trace).toHaveLength(2)
})

test.each([
  ["left", "right", 50, true],
  ["down", "up", 1, true],
  ["left", "right", 51, false],
  ["left", "up", 10, false],
])("%s then %s after %d ms pauses: %s", (first, second, gap, pauses) => {
  const handheld = open("2048")
  handheld.hold(first)
  expect(handheld.keys(`wait:${gap} ${second} wait:300`).shows("Paused")).toBe(pauses)
})

test("the spare button pauses, and goes back in a menu", () => {
  const handheld = open("2048").keys("pause wait:300")
  expect(handheld.shows("Paused")).toBe(true)
  expect(handheld.keys("pause wait:300").shows("BEST")).toBe(true)
})
