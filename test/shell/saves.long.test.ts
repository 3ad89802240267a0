import { describe, expect, test } from "vitest"
import { fromText, toHex } from "../../lib/bytes"
import { SAVES_ROOM, storedSize } from "../../lib/saves/flash-store"
import { listingsOf } from "../../lib/saves/keys"
import { openRecord, sealRecord } from "../../lib/saves/records"
import { goHome, isHome } from "../../tools/testing/navigate"
import { TOUR, tourBody } from "../support/circuit"
import { pointOf } from "../../src/games/snake/shared/positions.trace"
import { withGame } from "../support/custom-program"
import { ADA_CODE, BEN_CODE, logIn, logOut, playAndLeave, playAnEvening } from "../support/evening"
import { atHome, open, powerOn } from "../support/handheld"

const TITLES = ["Tail Bite", "Snake II", "2048"]
const CATALOGUE = ["index0", "index1"]

const evening = powerOn({ launch: { seed: 5, trace: true } })
const afterEachWrite = []
const statesPlayed = new Set()
evening.on("saved", (saves) => afterEachWrite.push(saves))
evening.on("game", ({ game, state }) => statesPlayed.add(game + state))
playAnEvening(evening)

const without = (saves, ...keys) => new Map([...saves].filter(([key]) => !keys.includes(key)))
const changedKeys = (before, after) =>
  [...after.keys()].filter(
    (key) => toHex(after.get(key)) !== toHex(before.get(key) ?? new Uint8Array()),
  )

test("after a restart at each write of an evening, every paused game is one that was really played", () => {
  expect(afterEachWrite.length).toBeGreaterThan(25)
  let continued = 0
  for (const saves of afterEachWrite) {
    expect([...saves].filter(([key, record]) => !openRecord(key, record))).toEqual([])
    const handheld = powerOn({ saves })
    handheld.on("game", ({ game, state }) => {
      expect(statesPlayed).toContain(game + state)
      continued++
    })
    for (const [key, name, passcode] of [
      ["player0", "BEN", BEN_CODE],
      ["player1", "ADA", ADA_CODE],
      [],
    ]) {
      goHome(handheld)
      logOut(handheld)
      if (saves.has(key)) logIn(handheld, name, passcode)
      for (const title of TITLES) {
        goHome(handheld)
        if (handheld.pick(title).shows("Continue")) handheld.pick("Continue")
      }
    }
  }
  expect(continued).toBeGreaterThan(60)
})

test("each write changes one record, and a game's write touches only that player's game", () => {
  afterEachWrite.forEach((saves, index) => {
    expect(changedKeys(afterEachWrite[index - 1] ?? new Map(), saves)).toHaveLength(1)
  })
  const handheld = powerOn({ saves: evening.saves }).keys("right right wait:300").pick("Continue")
  handheld.keys("left up left+right wait:300")
  expect(changedKeys(evening.saves, handheld.saves)).toEqual(["12048"])
})

describe("a damaged record", () => {
  /** Logs in as whoever the record is about, and looks at what it holds. Films all of it. */
  function film(saves, key) {
    const frames = []
    const handheld = powerOn({ saves, launch: { seed: 1 } })
    const { panel } = handheld
    handheld.on("frame", (frame) => frames.push(toHex(frame.bytes)))
    goHome(handheld.keys("right"))
    const owner = { 0: ["BEN", BEN_CODE], 1: ["ADA", ADA_CODE] }[/^(?:player)?(\d)/.exec(key)?.[1]]
    logOut(handheld)
    if (owner) logIn(handheld, owner[0], owner[1])
    goHome(handheld)
    const title = TITLES.find((title) => key.includes(title.slice(1, 4)))
    if (title) handheld.pick(title).pick(key.startsWith("s") ? "Top scores" : "Help")
    if (key === "s12048") handheld.keys("left").pick("Rules").pick("Top scores")
    return { frames, panel }
  }

  test.each(CATALOGUE)("%s, of the catalogue, is written anew, and costs nothing", (key) => {
    const record = evening.saves.get(key)
    const saves = new Map(evening.saves).set(key, record.with(9, record[9] ^ 1))
    const handheld = powerOn({ saves }).keys("right right wait:300").pick("Continue")
    const mended = handheld.keys("wait:300").saves
    expect(mended.get(key)).toEqual(record)
    // The first record has a mark that changes whenever the catalogue is written.
    expect(without(mended, "index0")).toEqual(without(evening.saves, "index0"))
    expect(listingsOf(mended)).toEqual(listingsOf(evening.saves))
  })

  test.each([...without(evening.saves, ...CATALOGUE).keys()])(
    "%s, in any byte, costs what losing it would and no more",
    (key) => {
      const lost = film(without(evening.saves, key), key)
      expect(lost).not.toEqual(film(evening.saves, key))
      const record = evening.saves.get(key)
      for (let at = 0; at < record.length; at++) {
        const damaged = record.with(at, record[at] ^ (1 << (at % 8)))
        expect(film(new Map(evening.saves).set(key, damaged), key), `byte ${at}`).toEqual(lost)
      }
      for (const wrong of [
        record.subarray(0, 3),
        record.subarray(0, -1),
        evening.saves.get("player4"),
      ]) {
        if (wrong !== record)
          expect(film(new Map(evening.saves).set(key, wrong), key)).toEqual(lost)
      }
    },
  )
})

test("records from a newer version are left as they are, and the player is told", () => {
  const keys = ["prefs", "player0", "player4", "42048", "s02048"]
  const saves = new Map(keys.map((key) => [key, sealRecord(key, fromText("from the future"), 2)]))
  const handheld = powerOn({ saves }).keys("right").pick("Play as guest")
  expect(handheld.shows("A newer version")).toBe(true)
  handheld.keys("wait:600 right").pick("Proceed").pick("2048").pick("New game")
  handheld.keys("left up right down left up left+right wait:300")
  expect(handheld.shows("Not saved")).toBe(true)
  handheld.keys("wait:600 right").pick("New game").keys("right wait:300")
  goHome(handheld)
  logOut(handheld)
  goHome(handheld)
  handheld.keys("left left wait:300 left wait:300")
  expect(handheld.writes).toBe(CATALOGUE.length)
  expect(without(handheld.saves, ...CATALOGUE)).toEqual(saves)
})

test("a full store is reported, and the game goes on", () => {
  const filler = new Uint8Array(72).fill(1)
  const count = Math.floor(SAVES_ROOM / storedSize(filler.length))
  const saves = new Map(Array.from({ length: count }, (_, i) => [`filler${i}`, filler]))
  const handheld = open("2048", { saves }).keys("left up wait:300")
  const board = handheld.frame.toString()
  expect(handheld.keys("left+right wait:400").shows("The memory is full")).toBe(true)
  expect(handheld.keys("wait:300 right left wait:300").frame).toShow(board)
  expect(handheld.saves).toEqual(saves)
})

test.each([1, 2, 100, 179])("a paused snake of length %d survives power-off", (length) => {
  const first = open("snake", {
    from: { body: tourBody(length), food: pointOf(TOUR[179]), score: 999 },
  })
  const field = first.frame.toString()
  first.keys("left+right wait:300")
  expect(atHome({ saves: first.saves }).pick("Snake II").pick("Continue").frame).toShow(field)
})

test("options that were chosen come back, and are not taken for a paused game", () => {
  const { saves } = atHome().pick("Snake II").pick("Level").keys("up up up up right wait:300")
  const handheld = powerOn({ saves }).keys("right").pick("Snake II")
  expect([handheld.shows("Level: 9"), handheld.shows("Continue")]).toEqual([true, false])
})

test("top scores are kept per mode, with names, best first", () => {
  const handheld = powerOn({ saves: evening.saves }).keys("right right wait:300").pick("Top scores")
  expect(["Top: Plain", "ADA", "BEN"].map((text) => handheld.shows(text))).toEqual([
    true,
    true,
    false,
  ])
  handheld.keys("left").pick("Rules").pick("Top scores")
  expect(["Top: Classic", "ADA", "BEN"].map((text) => handheld.shows(text))).toEqual([
    true,
    false,
    true,
  ])

  let saves
  for (const score of [30, 50, 10, 40, 20]) {
    saves = open("tail-bite", { saves, from: { body: [[19, 0]], score } }).keys("wait:2500").saves
  }
  const table = Buffer.from(openRecord("s0tail-bite", saves.get("s0tail-bite"))).toString()
  expect(table).toBe('[50,"Guest",40,"Guest",30,"Guest"]')
})

describe("a user's game", async () => {
  const source = (version) => `
    import { Game } from "../../core/game"
    import { Key } from "../../core/machine"
    import { FOOD } from "../../generated/sprites"
    let state: number[]
    function start(): number {
      state = [1]
      return 0
    }
    function press(key: Key): number {
      if (key === Key.Up) throw new Error("a bug")
      if (key === Key.Right) state.push(undefined)
      while (key === Key.Down && state.length < 300) state.push(1)
      return 0
    }
    export const game: Game = {
      id: "extra", title: "Extra", icon: FOOD, help: "", version: ${version},
      start, load: start, tick: start, press, draw: (): void => {}, save: (): number[] => state,
    }`
  const program = await withGame(source(1))

  test("that throws returns home with a message, and loses no save", () => {
    const handheld = powerOn({ program, saves: evening.saves, expectErrors: true }).keys("right")
    const before = handheld.pick("Extra").pick("New game").saves
    expect(handheld.keys("up wait:100").shows("Oops")).toBe(true)
    expect(isHome(handheld.keys("wait:600 right"))).toBe(true)
    goHome(handheld)
    expect(handheld.saves).toEqual(before)
    expect(handheld.pick("2048").pick("Continue").shows("BEST")).toBe(true)
  })

  test("that saves too much is refused before the firmware can choke on it", () => {
    const handheld = atHome({ program })
      .pick("Extra")
      .pick("New game")
      .keys("down left+right wait:400")
    expect(["Not saved", "304 bytes", "is 212"].map((text) => handheld.shows(text))).toEqual([
      true,
      true,
      true,
    ])
    expect(handheld.saves.has("4extra")).toBe(false)
  })

  test("that saves something other than whole numbers is told so in the simulator", () => {
    const faults = []
    const handheld = atHome({ program, expectErrors: true, launch: { trace: true } })
    handheld.on("fault", (log) => faults.push(log))
    expect(handheld.pick("Extra").pick("New game").keys("right").shows("Oops")).toBe(true)
    expect(faults).toEqual([expect.stringMatching(/save\(\) gave undefined/)])
  })

  test("whose version has changed does not misread its paused game", async () => {
    const { saves } = playAndLeave(atHome({ program }), "Extra", "left")
    const handheld = powerOn({ program: await withGame(source(2)), saves })
      .keys("right")
      .pick("Extra")
    expect(handheld.shows("another version")).toBe(true)
    expect(handheld.keys("right").shows("Continue")).toBe(false)
  })
})
