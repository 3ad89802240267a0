import { describe, expect, test } from "vitest"
import { Cable } from "../../../sim/host/cable"
import { Clock } from "../../../sim/host/clock"
import { liveHeap, opsRun } from "../../../sim/vm/meters"
import { Outcome } from "../../../src/core/contract"
import { Ending } from "../../../src/core/link"
import { Duel } from "../../../src/games/snake/duel/rules"
import { rivalMove } from "../../../src/games/snake/duel/rival-rules"
import { buildSimulator } from "../../../tools/build/program"
import {
  cellsOf,
  HEADINGS,
  laySnake,
  parseCell,
  pointOf,
} from "../../../src/games/snake/shared/positions.trace"
import { Field } from "../../../src/games/snake/shared/field"
import { carefulMove } from "../../support/duel-players"
import { atHome, project, simulator } from "../../support/handheld"
import { LinkedHandheld, savesOf, twoAtHome, twoInDuel } from "../../support/linked"

const SLICE_BUDGET = 4000
const BAD_CABLE = { loss: 0.2, duplicates: 0.2, maxDelayMs: 120 }

const field = (handheld) => handheld.frame.crop(0, 8, 84, 40)
const isOver = (handheld) => !!handheld.calls.at(-1)?.outcome
const stepsOf = (handheld) => handheld.calls.filter(({ event }) => /start|tick/.test(event))
const bodiesAt = ({ state }) => duelAt(state).snakes.map((snake) => cellsOf(snake).map(pointOf))

function duelAt(state: number[]) {
  const duel = new Duel(0, false)
  duel.load(state)
  return duel
}

/** Has a handheld steer like a careful player, from its own view of each step. */
function autoplay(handheld, side: number, lastStep = Infinity) {
  let step: number
  let pressedAt = 0
  handheld.on("game", ({ event, state, outcome }) => {
    if (!/start|tick/.test(event)) return
    step = event === "start" ? 0 : step + 1
    if (outcome || step > lastStep) return
    const button = HEADINGS[carefulMove(duelAt(state), side)]
    // Two steps can come close together, and their presses must not make the pause pair.
    if (handheld.clock.now < pressedAt + 60) return
    pressedAt = handheld.clock.now
    handheld.clock.after(30, () => handheld.hold(button))
    handheld.clock.after(60, () => handheld.release(button))
  })
}

const callFor = (handheld, isTeam = false) =>
  (isTeam ? handheld.pick("Duel").pick("Mode") : handheld.pick("Duel")).pick("Play by link")

function invited({ isTeam = false, ...options } = {}) {
  const pair = twoAtHome(options)
  callFor(pair.anna, isTeam)
  pair.ben.sees("ACCEPT")
  return pair
}

describe("finding each other", () => {
  test.each([
    [0, 0],
    [37, 0],
    [480, 0],
    [5000, 0],
    [0, 6000],
    [3000, 3100],
  ])("with the second on at %i ms and the cable in at %i, each keeps its own parts", (on, plug) => {
    const clock = new Clock()
    const anna = new LinkedHandheld({ clock, number: 2, saves: savesOf("ANNA") })
    clock.run(on)
    const ben = new LinkedHandheld({ clock, number: 1, saves: savesOf("BEN") })
    const cable = new Cable(anna, ben)
    cable.plugged = plug <= on
    clock.run(Math.max(0, plug - on))
    cable.plugged = true
    clock.run(4000)

    for (const [one, other] of [
      [anna, ben],
      [ben, anna],
    ]) {
      const before = [String(other.frame), other.tones.length, other.writes]
      const [tones, writes] = [one.tones.length, one.writes]
      one.pick("Settings").pick("Backlight: On").keys("left wait:600")
      expect(one.tones.length).toBeGreaterThan(tones)
      expect(one.writes).toBeGreaterThan(writes)
      expect([String(other.frame), other.tones.length, other.writes]).toEqual(before)
    }
    anna.pick("Duel").pick("Play by link").sees("BEN...")
    ben.sees("ANNA wants")
  })

  test("a call made with no cable says so, and goes through once it is plugged in", () => {
    const { anna, ben, cable } = twoAtHome()
    cable.plugged = false
    anna.pick("Duel").pick("Play by link").sees("No link.")
    cable.plugged = true
    ben.sees("ANNA wants")
  })

  test("two players who invite each other go straight into the game", () => {
    const { anna, ben, cable } = twoAtHome()
    cable.plugged = false
    for (const handheld of [anna, ben]) callFor(handheld, true)
    cable.plugged = true
    for (const handheld of [anna, ben]) handheld.sees("YOU")
  })
})

describe("an invitation", () => {
  test("can be declined, and gives the menu back as it was", () => {
    const { anna, ben } = twoAtHome()
    const before = String(ben.pick("Settings").keys("down wait:100").frame)
    anna.pick("Duel").pick("Play by link")
    ben.sees("ANNA wants").keys("left")
    anna.sees("BEN says no")
    expect(ben.frame).toShow(before)
  })

  test.each(["left", "pause", "unplugging"])("is withdrawn by %s", (how) => {
    const { anna, ben, cable } = invited()
    if (how === "unplugging") cable.plugged = false
    else anna.keys(how)
    ben.sees("SELECT")
  })

  test("is not accepted by a press that was meant for the menu", () => {
    const { anna, ben } = twoAtHome()
    anna.pick("Duel").keys("down right")
    ben.keys("wait:100 right wait:2000")
    expect(ben.shows("ACCEPT")).toBe(true)
  })

  test("waits for a game to be paused, and leaves that game as it was", () => {
    const { anna, ben } = twoAtHome()
    const before = String(ben.pick("Tail Bite").pick("New game").frame)
    anna.pick("Duel").pick("Play by link").run(5000)
    expect(ben.frame).toShow(before)
    ben.keys("left+right").sees("ACCEPT").keys("right").sees("REMATCH").keys("left right")
    expect(ben.sees("Paused").pick("Continue").frame).toShow(before)
  })

  test("wakes a dark panel, which a cable alone does not", () => {
    const { anna, ben } = twoAtHome()
    ben.run(130_000)
    expect(ben.panel.awake).toBe(false)
    anna.keys("up wait:200").pick("Duel").pick("Play by link")
    ben.sees("ANNA wants").run(30_000)
    expect(ben.panel.awake).toBe(true)
  })

  test("does not reach past the front door", () => {
    const { anna, ben } = twoAtHome()
    ben.keys("left wait:200 left wait:500")
    anna.pick("Duel").pick("Play by link").run(3000)
    expect(ben.shows("Login")).toBe(true)
    ben.pick("Play as guest").pick("Proceed").sees("ANNA wants")
  })
})

describe("a duel", () => {
  test.each([1, 2, 3, 4])("never diverges on a bad cable: seed %i", (seed) => {
    const { anna, ben } = invited({ faults: { ...BAD_CABLE, seed } })
    autoplay(anna, 0, 150)
    autoplay(ben, 1, 150)
    ben.keys("right")
    for (let round = 0; round < 3; round++) {
      expect(anna.clock.run(200_000, () => isOver(anna) && isOver(ben))).toBe(true)
      anna.run(50)
      expect(field(anna)).toShow(field(ben))
      const ending = anna.calls.at(-1).outcome - Outcome.FirstWon
      anna.sees(["You win!", "You lose", "Draw"][ending]).sees("REMATCH")
      ben.sees(["You lose", "You win!", "Draw"][ending]).sees("REMATCH")
      expect(ben.calls).toEqual(anna.calls)
      for (const handheld of [anna, ben]) handheld.keys("right")
      expect(anna.clock.run(10_000, () => !isOver(anna) && !isOver(ben))).toBe(true)
    }
    expect(stepsOf(anna).length).toBeGreaterThan(100)
    expect(anna.writes + ben.writes).toBe(0)
    expect(Math.max(anna.longestSlice, ben.longestSlice)).toBeLessThanOrEqual(SLICE_BUDGET)
  })

  test("starts with two snakes that can be told apart", () => {
    const { anna, ben } = twoInDuel()
    expect(field(anna)).toShow(field(ben))
    expect(anna.frame.crop(62, 34, 20, 4)).toShow(`
      .###.##..##..##.....
      ###.#..##..##..###..
      ###.#..##..##..###..
      .###.##..##..##.....
    `)
    expect([anna.shows("<YOU"), ben.shows("YOU>"), ben.shows("<YOU")]).toEqual([true, true, false])
  })

  test("makes two quick turns on successive steps, and ignores a turn straight back", () => {
    const { anna, keys } = twoInDuel()
    keys("2:right down left wait:500")
    expect(bodiesAt(stepsOf(anna)[2]).map((body) => body[0])).toEqual([
      [3, 3],
      [13, 6],
    ])
  })

  test("keeps a tally over rematches, and says who left", () => {
    const { anna, ben, keys } = invited()
    keys("2:right")
    for (const turn of ["up", "2:down", "up"]) {
      anna.sees("YOU")
      keys(turn)
      ben.sees("REMATCH")
      keys("right")
      anna.sees("BEN...")
      keys("2:right")
    }
    ben.sees("Draws").keys("left right")
    expect(anna.sees("BEN has left.").shows("Won 1, lost 2.")).toBe(true)
  })

  test.each([0, 100])("keeps its step time at %i ms each way", (delayMs) => {
    const { anna, ben } = twoInDuel({ faults: { delayMs } })
    anna.run(3000)
    for (const { tickTimes } of [anna, ben]) {
      expect(Math.abs(tickTimes[13] - tickTimes[1] - 12 * 200)).toBeLessThan(24)
    }
  })

  test.each([0, 185])("pauses both, and takes back the pair's first turn at %i ms", (at) => {
    const { anna, ben, keys } = twoInDuel()
    ben.run(at)
    ben.hold("up")
    ben.run(20)
    ben.hold("down")
    ben.run(30)
    ben.release("up", "down")
    anna.sees("Paused")
    keys("right wait:3000")
    expect([stepsOf(anna).length, ben.shows("Continue")]).toEqual([1, true])
    keys("2:right wait:1250")
    expect(bodiesAt(anna.calls.at(-1))[1][0]).toEqual([14, 6])
  })

  test.each([50, 199, 201, 202, 203])("freezes when unplugged at %i ms, and resumes", (at) => {
    const { anna, ben, cable } = twoInDuel()
    anna.run(at)
    cable.plugged = false
    for (const handheld of [anna, ben]) handheld.sees("Link lost").sees("No link.")
    anna.run(200_000)
    expect(stepsOf(anna).length).toBeLessThan(4)
    cable.plugged = true
    anna.sees("Draws", 20_000)
    expect(stepsOf(anna).length).toBe(17)
    expect(ben.calls).toEqual(anna.calls)
  })

  test("can be left while it is frozen, and the other hears of it", () => {
    const { anna, ben, cable } = twoInDuel()
    cable.plugged = false
    ben.sees("No link.").keys("left right").sees("SELECT")
    cable.plugged = true
    expect(anna.sees("BEN has left.").shows("Won")).toBe(false)
  })

  test("goes on on both if the link returns while one is asked whether to leave", () => {
    const { anna, ben, cable } = twoInDuel()
    cable.plugged = false
    ben.sees("No link.").keys("left").sees("End the match?")
    const ticks = anna.tickTimes.length
    cable.plugged = true
    anna.run(4000)
    expect(anna.tickTimes.length).toBeGreaterThan(ticks + 3)
    expect(ben.shows("End the match?")).toBe(false)
    expect(Math.abs(anna.tickTimes.at(-1) - ben.tickTimes.at(-1))).toBeLessThan(35)
  })

  test("ends when the other handheld is switched off and on", () => {
    const { anna, ben, cable } = invited()
    ben.keys("right wait:1500").powerOff()
    cable.plugged = false
    new Cable(anna, new LinkedHandheld({ clock: anna.clock, number: 2 }))
    anna.sees("BEN has left.")
  })

  test("redraws the longest snakes within the slice budget", () => {
    const rows = (top: number, count: number) =>
      Array.from({ length: count * 20 }, (_, i) => {
        const row = Math.floor(i / 20)
        return [row % 2 ? 19 - (i % 20) : i % 20, top + row]
      })
    const duel = new Duel(1, false)
    duel.field = new Field([])
    const cells = (points) => points.map((point) => parseCell(point, ""))
    duel.snakes = [rows(0, 4).toReversed(), rows(5, 4)].map((body) =>
      laySnake(duel.field, cells(body), false),
    )
    duel.food = parseCell([9, 4], "")
    const anna = new LinkedHandheld({ launch: { game: "duel", state: duel.save() } }).boot()
    anna.run(50)
    const before = field(anna)
    anna.longestSlice = 0
    anna.keys("left+right wait:500 right wait:500")
    expect(field(anna)).toShow(before)
    expect(anna.longestSlice).toBeLessThanOrEqual(SLICE_BUDGET)
  })
})

test("a team shares one score", () => {
  const { anna, ben } = invited({ isTeam: true })
  expect(ben.shows("Mode: Team")).toBe(true)
  autoplay(anna, 0, 40)
  autoplay(ben, 1, 40)
  ben.keys("right").sees("Game over", 60_000)
  const score = 10 * (bodiesAt(anna.calls.at(-1)).flat().length - 10)
  expect(score).toBeGreaterThan(0)
  expect(anna.shows(` ${score}`)).toBe(true)
  expect(anna.frame).toShow(String(ben.frame))
})

test("with no cable the computer plays, as it does in Node and within the slice budget", () => {
  const saves = savesOf("ANNA")
  const anna = new LinkedHandheld({ number: 1, saves, launch: { seed: 3, trace: true } })
  autoplay(anna, 0)
  anna.boot().keys("wait:2000").pick("Duel").keys("right").sees("Computer", 600_000)

  const duel = new Duel(3, false)
  while (duel.ending === Ending.None) duel.step(carefulMove(duel, 0), rivalMove(duel))
  expect(anna.calls.at(-1).state).toEqual(duel.save())
  expect(stepsOf(anna).length).toBeGreaterThan(30)
  expect(anna.longestSlice).toBeLessThanOrEqual(SLICE_BUDGET)
})

describe("budgets", async () => {
  const unlinked = await buildSimulator({ ...project, link: false })

  test("still screens take under 1,500 ops a second, and send the panel nothing", () => {
    const { anna, ben, cable, keys } = twoAtHome()
    const expectStill = () => {
      anna.run(4000)
      const before = [anna, ben].map(({ vm, frame }) => ({ ops: opsRun(vm), frame }))
      anna.run(10_000)
      ;[anna, ben].forEach(({ vm, frame }, i) => {
        expect((opsRun(vm) - before[i].ops) / 10).toBeLessThan(1500)
        expect(frame).toBe(before[i].frame)
      })
    }
    expectStill()
    anna.pick("Duel").pick("Play by link")
    expectStill()
    keys("2:right wait:500 left+right wait:1500 right")
    expectStill()
    cable.plugged = false
    expectStill()
  })

  test("the link adds at most 4 KB to the heap's peak, and matches leave nothing behind", () => {
    const peakAlone = (handheld) => {
      handheld.pick("Snake II").pick("New game").keys("left+right wait:500").pick("Quit")
      handheld.keys("left").pick("2048").pick("New game").keys("left wait:500")
      const peak = liveHeap(handheld.vm)
      handheld.keys("left+right wait:500").pick("Quit").keys("left")
      return peak
    }
    const limit = peakAlone(atHome({ program: unlinked })) + 4096
    const { anna, ben } = twoAtHome()
    peakAlone(ben)
    anna.pick("Duel")
    const after = [1, 2, 3, 4].map(() => {
      anna.pick("Play by link")
      ben.sees("ACCEPT").keys("right wait:2000")
      expect(liveHeap(ben.vm)).toBeLessThanOrEqual(limit)
      ben.sees("REMATCH").keys("left right")
      anna.sees("has left").keys("right wait:1000")
      return liveHeap(ben.vm)
    })
    expect(after[3]).toBeLessThanOrEqual(after[1] + 32)
  })

  test('"link": false leaves all of its code out', () => {
    const isOfLink = ({ path }) =>
      /link|lockstep|duel|rival|cable|composer|notes/.test(path.split("src/").at(-1))
    expect(simulator.debug.sources.some(isOfLink)).toBe(true)
    expect(unlinked.debug.sources.filter(isOfLink)).toEqual([])
    expect(() => atHome({ program: unlinked }).pick("Duel")).toThrow('no "Duel"')
  })

  test("Duel needs no Snake under games", async () => {
    const games = new Map([["2048", project.games.get("2048")]])
    const program = await buildSimulator({ ...project, games, stories: [] })
    expect(atHome({ program }).pick("Duel").keys("right wait:7000").shows("Computer")).toBe(true)
  })
})
