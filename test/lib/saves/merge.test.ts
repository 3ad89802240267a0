import { expect, it } from "vitest"
import { fromText, toText } from "../../../lib/bytes"
import { jsonIn, payloadIn, playerIn, PREFS, SCORES } from "../../../lib/saves/contents"
import { listingsIn } from "../../../lib/saves/keys"
import { FIRST_PREFS } from "../../../lib/saves/merge"
import { jsonRecord, sealRecord } from "../../../lib/saves/records"
import { SavesShare, shareSaves } from "../../../lib/saves/shared-saves"
import { atHome, powerOn } from "../../support/handheld"

/** A place in memory. Text stands for a record's bytes, a list for its JSON, and null deletes it. */
function placeWith(records = {}) {
  const place = {
    saves: changed(new Map(), { prefs: FIRST_PREFS, ...records }),
    copies: [],
    reports: [],
    update: (change) => (place.saves = change(new Map(place.saves)) ?? place.saves),
    setAside(saves, over = String(place.copies.length)) {
      place.copies[over] = saves
      return over
    },
    report: (text) => place.reports.push(text),
    text: (key, saves = place.saves) => saves.has(key) && toText(payloadIn(saves, key)),
    names: () => [0, 1, 2, 3].map((slot) => playerIn(place.saves, slot)?.[0]),
    /** A handheld that starts from what is there now, and saves these changes. */
    writer() {
      let own = place.saves
      const share = new SavesShare(place, own)
      return (records) => share.write((own = changed(own, records)))
    },
  }
  return place
}

function changed(saves, records) {
  const next = new Map(saves)
  for (const [key, value] of Object.entries(records)) {
    if (value === null) next.delete(key)
    else if (typeof value === "string") next.set(key, sealRecord(key, fromText(value)))
    else next.set(key, jsonRecord(key, value))
  }
  return next as Map<string, Uint8Array>
}

const player = (name, salt = name.charCodeAt(0), last = "") => [name, salt, 7, 0, last]

it("keeps two players who were each added in the first slot, with their games", () => {
  const shared = placeWith()
  const handhelds = [1, 2].map((seed) => {
    const handheld = powerOn({ saves: shared.saves, launch: { seed } })
    shareSaves(handheld, shared)
    return handheld
  })
  for (const handheld of handhelds) {
    handheld.keys("right wait:300").pick("Name:").keys(`down right up up right wait:100`)
    handheld.pick("Passcode:").keys("up up up up wait:100").pick("Login")
    handheld.keys("right wait:300").pick("Proceed").pick("2048").pick("New game")
    handheld.keys("left up pause wait:500")
  }
  const [first, second] = handhelds.map(({ saves }) => saves)
  expect([playerIn(shared.saves, 0), playerIn(shared.saves, 1)]).toEqual(
    [first, second].map((saves) => [expect.any(String), ...playerIn(saves, 0).slice(1)]),
  )
  expect(payloadIn(shared.saves, "02048")).toEqual(payloadIn(first, "02048"))
  expect(payloadIn(shared.saves, "12048")).toEqual(payloadIn(second, "02048"))

  const later = powerOn({ saves: shared.saves })
  expect(later.keys("wait:500").shows(playerIn(shared.saves, 1)[0])).toBe(true)
  expect(later.keys("wait:2000 right wait:300").shows("Continue")).toBe(true)
})

it("follows a moved player through later saves, and through their deletion", () => {
  const place = placeWith()
  const [one, two] = [place.writer(), place.writer()]
  one({ player0: player("ADA"), "0snake": "ada's" })
  two({ player0: player("BEN") })
  two({ "0snake": "ben's", k0comet: "kept", player0: player("BEN", undefined, "snake") })
  expect(["0snake", "1snake", "k1comet"].map((key) => place.text(key))).toEqual([
    "ada's",
    "ben's",
    "kept",
  ])
  expect(playerIn(place.saves, 1)).toEqual(player("BEN", undefined, "snake"))
  expect(listingsIn("index0", place.saves.get("index0"))).toContainEqual(["comet", 0, 1])

  two({ player0: null, "0snake": null, k0comet: null })
  expect(place.names()).toEqual(["ADA", undefined, undefined, undefined])
  expect([place.text("0snake"), place.text("1snake"), place.reports]).toEqual(["ada's", false, []])
})

it("tells apart two new players of one name", () => {
  const place = placeWith()
  const [one, two] = [place.writer(), place.writer()]
  one({ player0: player("ABCDEFGH", 1) })
  two({ player0: player("ABCDEFGH", 3) })
  two({ player0: player("ABCDEFGH", 3, "2048") })
  expect(place.names().slice(0, 3)).toEqual(["ABCDEFGH", "ABCDEFG2", undefined])
  expect(place.reports).toEqual([expect.stringContaining("saved as ABCDEFG2")])
})

it("brings back a player who saves after being deleted elsewhere, over nobody", () => {
  const place = placeWith({ player0: player("ADA"), "0dragon": "story" })
  const [one, two] = [place.writer(), place.writer()]
  one({ player0: player("CY"), "0dragon": null })
  two({ "0snake": "game" })
  expect(place.names().slice(0, 2)).toEqual(["CY", "ADA"])
  expect([place.text("1dragon"), place.text("1snake")]).toEqual(["story", "game"])
})

it("joins top scores, notes and settings", () => {
  const place = placeWith({ s0snake: [50, "OLD", 10, "OLD"], note0: "old" })
  const [one, two] = [place.writer(), place.writer()]
  one({ s0snake: [90, "ADA", 50, "OLD", 10, "OLD"], note1: "first", prefs: [0, 8, 1, 2, -1] })
  two({ s0snake: [70, "BEN", 50, "OLD", 10, "OLD"], note1: "second", prefs: [1, 3, 1, 2, -1] })
  expect(jsonIn(place.saves, "s0snake", SCORES)).toEqual([90, "ADA", 70, "BEN", 50, "OLD"])
  expect(jsonIn(place.saves, "prefs", PREFS)).toEqual([0, 3, 1, 2, -1])
  const notes = () => ["note0", "note1", "note2"].map((key) => place.text(key))
  expect(notes()).toEqual(["old", "first", "second"])
  two({ note1: null })
  expect([notes(), place.copies]).toEqual([["old", "first", false], []])
})

it("knows the settings of a handheld that has changed none", () => {
  expect(jsonIn(atHome().saves, "prefs", PREFS)).toEqual(FIRST_PREFS.with(4, 4))
})

it("keeps a copy of a game that both saved, and does not delete one that the other saved", () => {
  const place = placeWith({ "4snake": "old" })
  const [one, two] = [place.writer(), place.writer()]
  one({ "42048": "first", "4snake": "newer" })
  two({ "42048": "second", "4snake": null })
  two({ "42048": "third" })
  expect([place.text("42048"), place.text("4snake")]).toEqual(["third", "newer"])
  expect(place.copies.map((copy) => place.text("42048", copy))).toEqual(["first"])
  expect(place.reports).toEqual([expect.stringContaining("same game was saved elsewhere")])
})

it("keeps a fifth player's saves aside, until there is room", () => {
  const place = placeWith({ player0: player("A"), player1: player("B"), player2: player("C") })
  const [one, two] = [place.writer(), place.writer()]
  one({ player3: player("D") })
  two({ player3: player("E") })
  two({ "3snake": "game" })
  expect(place.names()).toEqual(["A", "B", "C", "D"])
  expect(place.copies.map((copy) => place.text("3snake", copy))).toEqual(["game"])
  expect(place.reports).toEqual([expect.stringContaining("leaves no room")])

  two({ player0: null })
  expect([place.names(), place.text("0snake")]).toEqual([["E", "B", "C", "D"], "game"])
})

it("keeps its saves aside when both together would overfill the store", () => {
  const place = placeWith()
  const [one, two] = [place.writer(), place.writer()]
  const games = (name) =>
    Object.fromEntries(Array.from({ length: 20 }, (_, at) => [`4${name}${at}`, "x".repeat(200)]))
  one(games("a"))
  two(games("b"))
  expect([place.saves.has("4a0"), place.saves.has("4b0"), place.copies[0].has("4b0")]).toEqual([
    true,
    false,
    true,
  ])
})
