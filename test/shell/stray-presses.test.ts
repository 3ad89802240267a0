import { describe, expect, test } from "vitest"
import { packNumbers, unpackNumbers } from "../../src/core/numbers"
import { openRecord, sealRecord } from "../../lib/saves/records"
import { isHome } from "../../tools/testing/navigate"
import { lose2048, playAndLeave } from "../support/evening"
import { atHome, open, powerOn } from "../support/handheld"
import { noteBytes, savesOf, twoAtHome, twoInDuel } from "../support/linked"

const FOUR_A_SECOND = "left wait:190 up wait:190 right wait:190 down wait:190 "
const board = (...tiles) => ({ from: { board: [...tiles, ...Array(16 - tiles.length).fill(0)] } })

function lookAway(handheld) {
  handheld.hold("away")
  handheld.keys("wait:30").release("away")
  return handheld.keys("wait:700")
}

describe("a screen that comes unasked", () => {
  test("Game over stays for as long as the player goes on steering", () => {
    const handheld = open("2048-plain").keys(FOUR_A_SECOND.repeat(120))
    expect(handheld.shows("Game over")).toBe(true)
    expect(handheld.trace.filter(({ score }) => score === 4)).toHaveLength(1)
    expect(handheld.keys("wait:600 right wait:300").shows("BEST")).toBe(true)
  })

  test("a win shows while the player is still pressing, once, and claims no top score", () => {
    const handheld = open("2048", board(1024, 1024)).keys(FOUR_A_SECOND.repeat(3))
    expect([handheld.shows("You win!"), handheld.shows("New top score!")]).toEqual([true, false])
    handheld.keys("wait:600 right wait:300 pause wait:300").pick("Undo").keys("wait:3000")
    expect(handheld.shows("BEST")).toBe(true)
  })

  test("a pause for looking away starts on Continue, and a menu takes no notice of it", () => {
    const handheld = open("2048").keys("left up wait:300")
    const before = String(handheld.frame)
    expect(lookAway(lookAway(handheld)).shows("Continue", "inverse")).toBe(true)
    expect(handheld.keys("right wait:300").frame).toShow(before)
  })

  test("a duel's pause is not answered by the other's steering, and Quit asks", () => {
    const { anna, ben, keys } = twoInDuel()
    keys(`pause ${"2:down wait:190 2:right wait:190 ".repeat(4)}`)
    expect(ben.shows("Continue", "inverse")).toBe(true)
    keys("wait:600 2:down 2:right")
    expect([ben.shows("End the match?"), anna.shows("Paused")]).toEqual([true, true])
  })

  test("no number of Escs ends a match", () => {
    const { anna, ben, keys } = twoInDuel()
    keys("pause wait:300 ".repeat(6))
    expect([anna.shows("SELECT>", "tiny"), ben.shows("Paused")]).toEqual([false, true])
  })

  test("Left as the link is lost does not end the match", () => {
    const { anna, ben, cable, keys } = twoInDuel()
    cable.plugged = false
    keys("left wait:190 ".repeat(16))
    cable.plugged = true
    ben.sees("Draws", 20_000)
    expect(anna.tickTimes.length).toBeGreaterThan(10)
  })

  test("a duel pauses when its player looks away", () => {
    const { anna, ben } = twoInDuel()
    expect(lookAway(anna).shows("Paused") && ben.shows("Paused")).toBe(true)
  })
})

describe("the pause pair", () => {
  test("needs both buttons down together", () => {
    const handheld = open("2048", board(0, 2)).keys(
      "hold:left wait:20 release:left wait:15 right wait:300",
    )
    expect([handheld.shows("Paused"), handheld.trace.length]).toEqual([false, 3])
  })

  test("is not a button that rolls over into its opposite", () => {
    const handheld = open("2048", board(0, 2)).keys(
      "hold:left wait:300 right release:left wait:300",
    )
    expect([handheld.shows("Paused"), handheld.trace.length]).toEqual([false, 3])
  })
})

test("the pause menu has Quit in view", () => {
  const handheld = open("2048").keys("left up pause wait:300")
  expect([handheld.shows("Undo", "inverse"), handheld.shows("Quit")]).toEqual([true, true])
})

test("a new Snake II holds still for a second", () => {
  const handheld = atHome({ launch: { trace: true } })
    .pick("Snake II")
    .pick("Level")
  handheld.keys("up up up up right wait:300").pick("New game").keys("wait:600")
  expect(handheld.trace).toHaveLength(1)
  expect(handheld.keys("wait:400").trace.length).toBeGreaterThan(1)
})

test.each([1, 99])("a game goes on whose maze has become number %i, or gone", (maze) => {
  const first = atHome().pick("Snake II").pick("Maze").keys("down down down right wait:300 left")
  const { saves } = playAndLeave(first, "Snake II", "")
  const saved = unpackNumbers(Buffer.from(openRecord("4snake", saves.get("4snake"))))
  saved[5] = saved[10] = maze
  const moved = new Map(saves).set("4snake", sealRecord("4snake", packNumbers(saved)))
  const [was, is] = [saves, moved].map(
    (saves) => powerOn({ saves }).keys("right").pick("Snake II").pick("Continue").frame,
  )
  const cells = (frame) =>
    Array.from({ length: 180 }, (_, cell) =>
      String(frame.crop(2 + 4 * (cell % 20), 10 + 4 * Math.floor(cell / 20), 4, 4)).includes("#"),
    )
  expect(cells(is)).toEqual(cells(was))
})

test("Top scores shows the table that a continued game played for, and Down the others", () => {
  const handheld = playAndLeave(atHome().pick("2048").pick("Rules").keys("left"), "2048", "left")
  lose2048(handheld.pick("2048").pick("Rules").pick("Continue"))
    .keys("left wait:300")
    .pick("Top scores")
  expect([handheld.shows("Top: Plain"), handheld.shows("Guest")]).toEqual([true, true])
  handheld.keys("down wait:100")
  expect([handheld.shows("Top: Classic"), handheld.shows("Guest")]).toEqual([true, false])
})

test.each(["Quit", "New game"])("the break reminder comes after %s on the pause menu", (row) => {
  const handheld = atHome().pick("2048").pick("New game")
  handheld.keys("up wait:50000 ".repeat(37) + "pause wait:300").pick(row)
  if (row === "New game") handheld.pick("Yes")
  expect(handheld.shows("A break?")).toBe(true)
})

describe("notes", () => {
  test("two that are sent at the same moment both arrive", () => {
    const notes = [[noteBytes("ANNA", "PING")], [noteBytes("BEN", "PONG")]]
    const { anna, ben, keys } = twoAtHome({ notes })
    anna.pick("Memories").pick("PING").keys("right wait:100")
    ben.pick("Memories").pick("PONG").keys("right wait:100")
    for (const handheld of [anna, ben]) handheld.hold("right")
    keys("wait:30 release:right 2:release:right")
    for (let tries = 0; tries < 20; tries++) {
      keys("wait:1500")
      for (const handheld of [anna, ben]) {
        if (handheld.shows("ACCEPT") || handheld.shows("OK>", "tiny")) handheld.keys("right")
      }
    }
    expect([anna.notes().length, ben.notes().length]).toEqual([2, 2])
  })

  test("a call to a handheld at its front door says what to do, and then goes through", () => {
    const { anna, ben } = twoAtHome({ saves: [savesOf("ANNA"), new Map()] })
    anna.pick("Duel").pick("Play by link").sees("Nobody is in")
    ben.pick("Play as guest").pick("Proceed").sees("ANNA wants")
    anna.sees("Guest...")
  })

  test("one of spaces is not kept", () => {
    const handheld = atHome()
      .pick("Memories")
      .pick("Write a note")
      .keys("up up right right down right wait:100")
    expect(handheld.shows("A note needs")).toBe(true)
  })
})

describe("motion", () => {
  function framesDuring(handheld, keys) {
    const frames = new Set()
    handheld.on("frame", (frame) => frames.add(String(frame)))
    handheld.keys(keys)
    return frames.size
  }

  test("the logo, the home screen and a win move, and then send nothing", () => {
    const won = open("2048", board(1024, 1024)).keys("left wait:650")
    for (const [handheld, keys] of [
      [powerOn(), "wait:1000"],
      [atHome(), "down wait:1000"],
      [won, "wait:1500"],
    ] as const) {
      expect(framesDuring(handheld, keys)).toBeGreaterThanOrEqual(6)
      expect(framesDuring(handheld, "wait:400")).toBe(0)
    }
  })

  test("no press is swallowed or kept waiting", () => {
    const handheld = atHome()
    for (const title of ["Snake II", "2048"]) {
      expect(handheld.keys("hold:down wait:5").shows(title, "bold")).toBe(true)
      handheld.keys("wait:10 release:down wait:15")
    }
    expect(isHome(handheld.keys("right wait:100"))).toBe(false)
  })
})
