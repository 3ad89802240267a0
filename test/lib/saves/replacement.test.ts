import { readFileSync } from "node:fs"
import { expect, it } from "vitest"
import { jsonRecord, sealRecord } from "../../../lib/saves/records"
import { describeReplacement, parseReplacement } from "../../../lib/saves/replacement"
import { formatSaves, parseSaves } from "../../../lib/saves/saves-file"

const fixture = (name) => readFileSync(new URL(`../../fixtures/${name}`, import.meta.url), "utf8")
const text = fixture("saves-v1.json")
const good = parseSaves(text, "it")
const withRecord = (key, record) => formatSaves(new Map([...good, [key, record]]))

it.each(["saves-v1.json", "released/saves.json"])("accepts the released %s whole", (name) => {
  expect(parseReplacement(fixture(name), "it")).toEqual(parseSaves(fixture(name), "it"))
})

it("refuses a changed hex digit anywhere in any record, and names the record", () => {
  for (const [key, record] of good) {
    for (let digit = 0; digit < 2 * record.length; digit += key === "player0" ? 1 : 9) {
      const changed = record.slice()
      changed[digit >> 1] ^= digit % 2 ? 0x01 : 0x10
      expect(() => parseReplacement(withRecord(key, changed), "it")).toThrow(`record "${key}" can`)
    }
  }
})

it.each([
  ["junk", jsonRecord("junk", [])],
  ["player7", jsonRecord("player7", [])],
  ["player0", jsonRecord("player0", { name: "BEN" })],
  ["player0", good.get("player1")],
  ["prefs", jsonRecord("prefs", [1, 99, 1, 2, 0])],
  ["s02048", jsonRecord("s02048", ["BEN", 4])],
  ["42048", sealRecord("42048", Uint8Array.of(0, 0, 0, 0, 200))],
  ["note1", sealRecord("note1", Uint8Array.of(65))],
])("refuses a %s that does not hold what its key says (%#)", (key, record) => {
  expect(() => parseReplacement(withRecord(key, record), "it")).toThrow(`record "${key}" can`)
})

it("refuses a file with nothing in it", () => {
  for (const records of [[], [["player0", jsonRecord("player0", [])]]]) {
    expect(() => parseReplacement(formatSaves(new Map(records)), "it")).toThrow("holds no saves")
  }
})

it("says what a file holds, a newer version's records too, and what it replaces", () => {
  const incoming = parseReplacement(withRecord("new", sealRecord("new", Uint8Array.of(), 2)), "it")
  const current = new Map([["player2", jsonRecord("player2", ["CY", 1, 2, 0, ""])]])
  expect(describeReplacement(current, incoming, "it")).toBe(
    "it holds 2 players (BEN and ADA), 7 saved games, 2 score tables, 1 note, the settings " +
      "and 1 record from a newer Pocket Brick.\nIt replaces 1 player (CY).",
  )
})
