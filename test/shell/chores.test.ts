import { expect, test } from "vitest"
import { atHome } from "../support/handheld"

test("the pause menu is shown before the game is saved, and the save follows unasked", () => {
  const handheld = atHome().pick("2048").pick("New game").keys("left wait:300")
  const pausedAtWrite = []
  handheld.on("saved", () => pausedAtWrite.push(handheld.shows("Paused")))
  handheld.keys("pause wait:45")
  expect(pausedAtWrite).toEqual([true])
})

test("a resumed game's first picture is the one from before the pause pair", () => {
  const handheld = atHome().pick("2048").pick("New game").keys("left wait:900")
  const before = handheld.frame.toString()
  handheld.keys("hold:right wait:30 hold:left wait:300 release:left+right wait:300")
  const pictures = []
  handheld.on("frame", (frame) => pictures.push(frame.toString()))
  handheld.keys("left wait:300")
  expect(pictures).toEqual([before])
})

test("a game that is given up is the best score of the next, before it has been written", () => {
  const handheld = atHome().pick("2048").pick("New game")
  handheld.keys(`${"left down right down ".repeat(4)} wait:300`)
  const reports = []
  handheld.on("game", (report) => reports.push(report))
  handheld.keys("pause wait:300 left wait:300 pause wait:300").pick("New game").keys("down right")
  const [{ score }, { best }] = reports
  expect(score).toBeGreaterThan(0)
  expect(best).toBe(score)
})
