import { describe, expect, test } from "vitest"
import { Outcome } from "../../../src/core/contract"
import { buildSimulator } from "../../../tools/build/program"
import { withGamesForTwo } from "../../support/games-for-two"
import { LinkedHandheld, noteBytes, savesOf, twoAtHome, twoPlaying } from "../../support/linked"

const program = await withGamesForTwo(buildSimulator)
/** It has another Nim, no Tug, no Duel and no Memories. */
const other = await withGamesForTwo(buildSimulator, {
  sticks: 10,
  games: ["./nim"],
  link: { duel: false, memories: false },
})

const BAD_WIRE = { loss: 0.2, duplicates: 0.2, maxDelayMs: 120 }
const stateOf = (handheld) => handheld.calls.at(-1).state
const meanGap = (times: number[]) => (times.at(-1) - times[0]) / (times.length - 1)

function pressPausePair(handheld, first = "up", second = "down") {
  handheld.hold(first)
  handheld.run(40)
  handheld.hold(second)
  handheld.run(30)
  handheld.release(first, second)
}

describe("on one handheld", () => {
  const alone = (saves = savesOf("ANNA"), more = {}) =>
    new LinkedHandheld({ program, number: 1, saves, launch: { trace: true }, ...more })
      .boot()
      .keys("wait:3000")
      .pick("Nim")
  const TAKE_THREE = "right right up wait:400 "

  test("two people take turns, and the match is continued with its tally after a power cut", () => {
    const first = alone()
      .pick("Pass and play")
      .keys("wait:1000 " + TAKE_THREE.repeat(3))
    first.sees("Player 1 wins").sees("REMATCH").keys("right wait:1200")
    expect(stateOf(first)).toEqual([9, 1, 0, 1])
    first.keys(TAKE_THREE + "pause wait:500").pick("Quit")

    const again = alone(first.saves).pick("Continue")
    expect(stateOf(again)).toEqual([6, 1, 0, 0])
    again.keys("wait:1000 " + TAKE_THREE.repeat(2)).sees("Player 2 wins")
    const count = (row: number) => String(again.frame.crop(76, 11 + 10 * row, 8, 9))
    expect([count(0) === count(1), count(0) === count(2)]).toEqual([true, false])
    again.sees("REMATCH").keys("right wait:100")
    expect(stateOf(again)[3]).toBe(0)
    expect([...again.saves.keys()].filter((key) => key.startsWith("s"))).toEqual([])
  })

  test("the game ticks while the computer thinks, and a pause stops the thinking", () => {
    const anna = alone().pick("Vs computer").keys("wait:1000 up wait:2000")
    expect(anna.tickTimes.length).toBeGreaterThan(18)
    anna.keys("left+right wait:100")
    expect(anna.shows("Paused", "bold")).toBe(true)
    anna.keys("wait:5000").pick("Continue").run(3000)
    expect(stateOf(anna)).toEqual([8, 1, 0, 1])
    anna.run(1500)
    expect(stateOf(anna)).toEqual([7, 1, 0, 0])
  })

  test("an exception in the computer's thinking stops the game, and not the handheld", () => {
    const anna = alone(undefined, { expectErrors: true }).pick("Mood").keys("up up up")
    anna.pick("Vs computer").keys("wait:1000 up").sees("Oops")
  })
})

describe("a game of turns", () => {
  test.each([{}, { ...BAD_WIRE, delayMs: 100 }])("gets the same calls on both: %j", (faults) => {
    const { anna, ben, keys } = twoPlaying("Nim", { program, faults })
    for (const side of ["", "2:", ""]) {
      const waiting = side ? "" : "2:"
      keys(`wait:1200 ${side}right ${waiting}left ${side}right ${side}up`)
    }
    anna.sees("You win!")
    ben.sees("You lose")
    expect(ben.calls).toEqual(anna.calls)
    expect(anna.calls.filter(({ event }) => event === "press")).toHaveLength(9)
    expect(anna.writes + ben.writes).toBe(0)
  })

  test("answers the mover at once, however slow the link is", () => {
    const { anna, ben } = twoPlaying("Nim", { program, faults: { delayMs: 400 } })
    anna.run(100)
    anna.hold("right")
    anna.run(15)
    expect([anna.shows("Take 2"), ben.shows("Take 1")]).toEqual([true, true])
  })

  test.each(["up", "down"])("takes back a pause pair that starts with %s", (first) => {
    const { anna, ben, keys } = twoPlaying("Nim", { program })
    anna.run(1200)
    pressPausePair(anna, first, first === "up" ? "down" : "up")
    ben.sees("Paused")
    keys("right 2:right wait:2000 right wait:200")
    expect(stateOf(anna)).toEqual([9, 2, 0, 0])
    expect(ben.calls).toEqual(anna.calls)
  })

  test("outlasts ten minutes of silence, and of thought", () => {
    const { anna, ben, cable, keys } = twoPlaying("Nim", { program })
    cable.plugged = false
    keys("up")
    for (const handheld of [anna, ben]) handheld.sees("Link lost")
    anna.run(600_000)
    cable.plugged = true
    ben.sees("8 left").run(600_000)
    keys("2:left wait:200 2:up wait:500")
    expect(anna.shows("7 left")).toBe(true)
  })
})

describe("a real-time game", () => {
  test.each([{}, { delayMs: 100 }, { delayMs: 100, loss: 0.2 }, BAD_WIRE])(
    "ticks 30 times a second, the same on both: %j",
    (faults) => {
      const { anna, ben, keys } = twoPlaying("Tug", { program, faults })
      keys("wait:2000 hold:up wait:1000 release:up 2:hold:up wait:2000 2:release:up")
      ben.sees("You win!")
      expect(ben.calls).toEqual(anna.calls)
      const [, first, second] = stateOf(anna)
      expect(Math.abs(first - 31) + Math.abs(second - 61)).toBeLessThan(8)
      for (const { tickTimes } of [anna, ben]) {
        expect(1000 / meanGap(tickTimes)).toBeGreaterThan(29.5)
        expect(1000 / meanGap(tickTimes)).toBeLessThan(30.5)
      }
      expect(Math.max(anna.longestSlice, ben.longestSlice)).toBeLessThanOrEqual(4000)
    },
  )

  test.each([
    [0, 50],
    [100, 170],
  ])("at %i ms each way, answers either player within %i ms", (delayMs, limit) => {
    const { anna, ben, cable } = twoAtHome({ program })
    cable.faults = { delayMs }
    anna.pick("Tug").pick("Play by link")
    ben.sees("ACCEPT").keys("right wait:4000")
    ;[anna, ben].forEach((handheld, side) => {
      handheld.hold("up")
      expect(anna.clock.run(limit, () => stateOf(handheld)[1 + side] > 0)).toBe(true)
    })
  })

  test("stops where the two differ, and both logs name the step", () => {
    const { anna, ben } = twoPlaying("Tug", { program, expectErrors: true })
    const logs = []
    for (const handheld of [anna, ben]) handheld.on("log", (line) => logs.push(line))
    anna.keys("wait:2000 down")
    for (const handheld of [anna, ben]) handheld.sees("differ,")
    const step = ben.calls.findIndex(({ state }) => state[3])
    expect(logs.filter((line) => line.includes(`differ at step ${step}.`))).toHaveLength(2)
  })

  test("tells the other at once that a player looked away, and both go on together", () => {
    const { anna, ben, keys } = twoPlaying("Tug", { program })
    anna.run(2000)
    ben.hold("away")
    anna.run(60)
    expect(anna.shows("Paused", "bold")).toBe(true)
    const ticks = anna.calls.length
    keys("wait:1000 right wait:60000")
    expect(anna.calls.length).toBe(ticks)
    keys("2:right wait:2100")
    expect(anna.calls.length - ticks).toBeGreaterThan(28)
    expect(Math.abs(anna.tickTimes.at(-1) - ben.tickTimes.at(-1))).toBeLessThan(35)
  })

  test("does not start while the caller looks away", () => {
    const { anna, ben } = twoAtHome({ program })
    anna.pick("Tug").pick("Play by link").hold("away")
    ben.sees("ACCEPT").keys("right").sees("Paused").run(3000)
    expect(ben.tickTimes).toEqual([])
  })

  test.each([false, true])("leaves no button stuck in the rematch. Unplugged: %s", (unplugs) => {
    const { anna, ben, cable, keys } = twoPlaying("Tug", { program, faults: { delayMs: 100 } })
    keys("wait:10700 hold:up wait:200")
    cable.plugged = !unplugs
    keys("wait:4000 release:up")
    cable.plugged = true
    for (const handheld of [anna, ben]) handheld.sees("REMATCH")
    // Both ask at the same moment.
    for (const handheld of [anna, ben]) handheld.hold("right")
    anna.run(30)
    for (const handheld of [anna, ben]) handheld.release("right")
    anna.run(5000)
    anna.sees("REMATCH")
    expect(anna.calls.filter(({ event }) => event === "start")).toHaveLength(2)
    expect(anna.calls.at(-1)).toMatchObject({ state: [300, 0, 0, 0], outcome: Outcome.Draw })
    expect(ben.calls).toEqual(anna.calls)
  })
})

test("a game with neither turns nor ticks stops, and the log says what it lacks", async () => {
  const still = await withGamesForTwo(buildSimulator, { frameRate: 0 })
  const { anna, ben } = twoAtHome({ program: still, expectErrors: true })
  const faults = []
  for (const handheld of [anna, ben]) handheld.on("fault", (log) => faults.push(log))
  anna.pick("Tug").pick("Play by link")
  ben.sees("ACCEPT").keys("right").sees("Oops")
  expect(faults[0]).toContain("needs playing.turn, or ticks")
})

describe("a call", () => {
  const unequal = () =>
    twoAtHome({ programs: [program, other], notes: [[noteBytes("ANNA", "HELLO")], []] })

  test.each([
    ["Tug", "BEN does not", "does not"],
    ["Duel", "BEN does not", "does not"],
    ["Nim", "BEN has other", "other rules."],
  ])("for %s, to a handheld built otherwise, says why not on both", (title, here, there) => {
    const { anna, ben } = unequal()
    anna.pick(title).pick("Play by link").sees(here)
    expect(ben.sees(there).shows(title, "bold")).toBe(true)
    expect(anna.calls.length + ben.calls.length).toBe(0)
  })

  test("with a note, to a handheld without Memories, says so on both", () => {
    const { anna, ben } = unequal()
    anna.pick("Memories").pick("HELLO").keys("right wait:100").pick("Send").sees("Not sent.")
    expect(ben.sees("does not").shows("Memories", "bold")).toBe(true)
  })

  test("finds Duel and Memories left out of such a build", () => {
    const paths = other.debug.sources.map(({ path }) => path)
    expect(paths.filter((path) => /duel|memories|composer|link\/notes/.test(path))).toEqual([])
    expect(paths.some((path) => path.endsWith("link/steps.ts"))).toBe(true)
  })

  test("over the same game's pause menu leaves the paused match as it was", () => {
    const { anna, ben, keys } = twoAtHome({ program })
    ben.pick("Nim").pick("Vs computer").keys("wait:1000 right pause wait:500")
    anna.pick("Nim").pick("Mood").keys("up").pick("Play by link")
    ben.sees("Mood: Odd").keys("right wait:1500")
    keys("up wait:500 pause wait:1000")
    anna.pick("Quit").keys("right")
    ben.sees("ANNA has left").keys("right wait:600").pick("Continue")
    expect(stateOf(ben)).toEqual([9, 2, 0, 0])
    ben.keys("wait:1000 up wait:4000")
    expect(stateOf(ben)).toEqual([4, 1, 0, 0])
  })
})
