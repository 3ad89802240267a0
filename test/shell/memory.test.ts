import { readFileSync } from "node:fs"
import { beforeAll, describe, expect, test } from "vitest"
import { SAVES_ROOM, storedSize } from "../../lib/saves/flash-store"
import { listKeys } from "../../lib/saves/keys"
import { jsonRecord, sealRecord } from "../../lib/saves/records"
import { parseSaves } from "../../lib/saves/saves-file"
import { goHome } from "../../tools/testing/navigate"
import { launchOf } from "../../tools/run/modes"
import { logOut, playAndLeave, playAnEvening } from "../support/evening"
import { atHome, open, powerOn, project } from "../support/handheld"

/** Version 1.0 filled this store, with six stories that are no longer built in. */
const full = parseSaves(
  readFileSync(new URL("../fixtures/full-store.json", import.meta.url), "utf8"),
  "",
)
const used = (saves) => [...saves.values()].reduce((sum, { length }) => sum + storedSize(length), 0)
const keysLike = (saves, pattern) => [...saves.keys()].filter((key) => pattern.test(key))

function home(saves) {
  const handheld = powerOn({ saves })
  goHome(handheld)
  return handheld
}

const inMemory = (saves) => home(saves).pick("Settings").pick("Memory").keys("wait:4000")
const pauseTheDragon = (handheld) =>
  handheld.pick("The Dragon").pick("New game").keys("wait:500 left wait:1500")

/** Pages through a question, and answers Yes. */
function agree(handheld) {
  while (handheld.shows("MORE>")) handheld.keys("right wait:100")
  return handheld.keys("right wait:300").pick("Yes").keys("wait:1000")
}

test("a full store says where to free it, and loses nothing", () => {
  const handheld = pauseTheDragon(home(full))
  expect(handheld.shows("Not saved") && handheld.shows("Settings")).toBe(true)
  expect([...handheld.saves.keys()].sort()).toEqual([...full.keys()].sort())
})

test("Memory lists the largest first, built in or not, and deletes only after a yes", () => {
  const handheld = inMemory(full)
  expect(["Notes  ", "  960"].every((text) => handheld.shows(text, "inverse"))).toBe(true)
  expect(handheld.shows("tale", "text") && handheld.shows("  864", "text")).toBe(true)
  handheld.pick("tale3").keys("wait:500").pick("All of it").keys("left wait:500")
  expect(handheld.saves).toEqual(full)

  agree(handheld.pick("tale3").keys("wait:500").pick("All of it"))
  expect([...full.keys()].filter((key) => !handheld.saves.has(key))).toEqual(
    keysLike(full, /tale3/),
  )
  goHome(handheld)
  expect(pauseTheDragon(handheld).shows("Paused")).toBe(true)
})

test("Memory deletes one player's game, and leaves the others'", () => {
  const handheld = inMemory(full).pick("tale1").keys("wait:500").pick("Guest")
  expect(handheld.shows("Guest's game")).toBe(true)
  agree(handheld)
  expect(keysLike(handheld.saves, /tale1/).sort()).toEqual(["0tale1", "1tale1", "2tale1"])
})

describe("after an evening's play", () => {
  let saves
  beforeAll(() => void (saves = playAnEvening(powerOn()).saves))

  test("a guest who only presses Right in Memory deletes nothing", () => {
    const handheld = logOut(home(saves)).keys("wait:700").pick("Play as guest").pick("Proceed")
    const before = handheld.pick("Settings").pick("Memory").keys("wait:4000").saves
    for (let presses = 1; presses <= 20; presses++) {
      expect(handheld.keys("right wait:400").saves, `after ${presses}`).toEqual(before)
    }
  })

  test("a deletion says whose saves go", () => {
    const handheld = inMemory(saves).pick("2048").keys("wait:500").pick("All of it")
    const unsaid = new Set(["everyone's", "scores", "ADA's", "BEN's", "Guest's"])
    do for (const word of unsaid) if (handheld.shows(word)) unsaid.delete(word)
    while (handheld.shows("MORE>") && handheld.keys("right wait:100"))
    expect([...unsaid]).toEqual([])
  })

  test("Memory says what is free, and counts the 32 bytes that a deleted record keeps", () => {
    const handheld = inMemory(saves)
    const before = handheld.saves
    expect(handheld.shows(`${SAVES_ROOM - used(before)} B free`)).toBe(true)
    agree(handheld.pick("2048").keys("wait:500").pick("All of it"))
    const deleted = keysLike(before, /2048/).length
    const free = `${SAVES_ROOM - used(handheld.saves) - 32 * deleted} B free`
    expect(keysLike(handheld.saves, /2048/)).toEqual([])
    expect(handheld.shows(free)).toBe(true)
    expect(handheld.keys("left").pick("Memory").keys("wait:4000").shows(free)).toBe(true)
  })
})

test("deleting a player frees all their room, in games that are gone too", () => {
  const handheld = logOut(home(full)).keys("wait:700").pick("Name").pick("Delete a player")
  handheld.keys("right wait:300 right down right wait:4000")
  expect(keysLike(handheld.saves, /^0/)).toEqual([])
  expect(keysLike(handheld.saves, /^[1-4s]/)).toEqual(keysLike(full, /^[1-4s]/))
  expect(used(full) - used(handheld.saves)).toBeGreaterThan(1500)
})

test("the catalogue names every key that an evening's play writes", async () => {
  const { saves } = playAnEvening(powerOn())
  expect(await listKeys(async (key) => saves.get(key), [])).toEqual(
    expect.arrayContaining([...saves.keys()]),
  )
})

test.each([40, 56, 64, 72, 88, 96, 104, 120, 200, 320])(
  "a store with %i bytes free is never left too full to delete from",
  (free) => {
    const saves = new Map(playAndLeave(atHome(), "Tail Bite", "").saves)
    const add = (key, bytes) => saves.set(key, sealRecord(key, new Uint8Array(bytes - 29)))
    saves.set("index1", jsonRecord("index1", [1e9, [["gone", 0, 0]]]))
    for (let n = 0; SAVES_ROOM - used(saves) - free >= 240; n++) add(`filler${n}`, 200)
    add("0gone", SAVES_ROOM - used(saves) - free)
    const handheld = home(saves)
    for (const title of ["2048", "The Dragon", "Snake II"]) {
      goHome(handheld.pick(title).pick("New game").keys("wait:500 pause wait:1000"))
      expect(SAVES_ROOM - used(handheld.saves)).toBeGreaterThanOrEqual(storedSize(0))
    }
  },
)

test("tracing needs no room in the store", () => {
  const handheld = powerOn({
    saves: full,
    launch: { ...launchOf(project, "2048", 1), trace: true },
  })
  expect(handheld.keys("left up").trace.length).toBeGreaterThan(1)
})

test.each(["dungeon", "2048", "snake"])(
  "opening %s from a script leaves its paused game alone",
  (mode) => {
    const { saves } = open(mode).keys("wait:300 right wait:300 pause wait:500")
    expect(open(mode, { saves }).keys("wait:300 down wait:300").saves).toEqual(saves)
  },
)
