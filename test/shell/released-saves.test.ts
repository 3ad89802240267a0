import { readFileSync } from "node:fs"
import { describe, expect, test } from "vitest"
import { parseSaves } from "../../lib/saves/saves-file"
import { goHome } from "../../tools/testing/navigate"
import { tracerOf } from "../../tools/run/tracers"
import { ADA_CODE, BEN_CODE, logIn, logOut } from "../support/evening"
import { powerOn, project } from "../support/handheld"

// What version 1 wrote. If one of these fails, write a migration: the fixture never changes.
const saves = parseSaves(
  readFileSync(new URL("../fixtures/saves-v1.json", import.meta.url), "utf8"),
  "",
)

function loggedInAs(name?, passcode?) {
  const handheld = logOut(powerOn({ saves }).keys("right"))
  if (name) expect(logIn(handheld, name, passcode).shows("Proceed")).toBe(true)
  goHome(handheld)
  return handheld
}

function continued(handheld, title) {
  let position
  handheld.on("game", ({ game, state }) => (position = tracerOf(project, game).describe(state)))
  handheld.pick(title).pick("Continue")
  return position
}

describe("the saves of version 1 open", () => {
  test("settings and the last player", () => {
    const handheld = powerOn({ saves })
    expect(handheld.shows("Hello, ADA")).toBe(true)
    expect(handheld.panel).toEqual({ contrast: 10, backlight: false, awake: true })
    expect(handheld.keys("right").shows("2048", "bold")).toBe(true)
    expect(handheld.pick("Settings").keys("down down down").shows("Break: 45 min")).toBe(true)
    expect(
      loggedInAs("BEN", BEN_CODE).pick("Settings").keys("up up up").shows("Ask code: On"),
    ).toBe(true)
  })

  test.each([
    [
      "ADA",
      ADA_CODE,
      "2048",
      { board: [0, 0, 0, 0, 2, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 4], score: 8 },
    ],
    ["ADA", ADA_CODE, "Tail Bite", { body: [[10, 2]], heading: "up", food: [15, 2] }],
    ["BEN", BEN_CODE, "2048", { board: [0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, 2, 0, 0, 0] }],
    [
      "BEN",
      BEN_CODE,
      "Snake II",
      {
        body: [
          [9, 6],
          [9, 5],
          [9, 4],
          [8, 4],
          [7, 4],
          [6, 4],
          [5, 4],
        ],
        level: 2,
      },
    ],
    ["", "", "2048", { board: [4, 2, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0] }],
  ])("%s's (%s) paused game of %s", (name, passcode, title, position) => {
    expect(continued(loggedInAs(name, passcode), title)).toMatchObject(position)
  })

  test("options, Undo and top scores", () => {
    const ben = loggedInAs("BEN", BEN_CODE).pick("Snake II").keys("down down down")
    expect(ben.shows("Level: 2") && ben.shows("Maze: Garden")).toBe(true)
    ben.keys("left").pick("2048").pick("Top scores")
    expect(ben.shows("BEN") && ben.shows("244")).toBe(true)
    const ada = loggedInAs("ADA", ADA_CODE).pick("2048").pick("Top scores")
    expect(ada.shows("Top: Plain") && ada.shows("416")).toBe(true)
    expect(ada.keys("left").pick("Continue").keys("pause wait:300").shows("Undo")).toBe(true)
  })

  test.each([
    ["The Dragon", "Choose a door."],
    ["The Deep Bell", "Dark gallery"],
  ])("the page that %s was left on", (title, words) => {
    expect(
      loggedInAs("ADA", ADA_CODE).pick(title).pick("Continue").keys("wait:300").shows(words),
    ).toBe(true)
  })

  test("a note and its tune", () => {
    const handheld = loggedInAs().pick("Memories").pick("HI").keys("wait:500")
    expect(handheld.shows("ADA")).toBe(true)
    expect(handheld.tones.slice(-2).map(({ hertz }) => Math.round(hertz))).toEqual([523, 659])
  })
})
