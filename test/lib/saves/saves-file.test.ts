import fc from "fast-check"
import { expect, test } from "vitest"
import { DELETED, readSaves, storeWith } from "../../../lib/saves/flash-store"
import { formatSaves, parseSaves } from "../../../lib/saves/saves-file"

const file = (records, version = 1) =>
  JSON.stringify({ format: "pocket-brick-saves", version, records })

test("any saves come back from a file, and from a flash store, as they went in", () => {
  const entry = fc.tuple(
    fc.stringMatching(/^[a-z0-9_-]{1,13}$/),
    fc.uint8Array({ minLength: DELETED.length + 1, maxLength: 218 }),
  )
  const roundTrip = fc.property(fc.array(entry, { maxLength: 30 }), (entries) => {
    const saves = new Map(entries)
    expect(parseSaves(formatSaves(saves), "")).toEqual(saves)
    expect(readSaves(storeWith(saves))).toEqual(saves)
  })
  fc.assert(roundTrip, { seed: 1 })
})

test("a store's deleted records are no saves", () => {
  const store = storeWith(
    new Map([
      ["prefs", DELETED],
      ["note0", new Uint8Array()],
    ]),
  )
  expect(readSaves(store).size).toBe(0)
})

test.each([
  ["", /not a file of/],
  ["null", /not a file of/],
  ['{"name": "pocket-brick"}', /not a file of/],
  [file({}, 2), /newer/],
  [file([]), /damaged/],
  [file({ a: "0" }), /damaged/],
  [file({ a: 12 }), /damaged/],
  [file({ "fourteen-chars": "00" }), /damaged/],
  [file({ a: "00".repeat(231) }), /damaged/],
  [
    file(Object.fromEntries(Array.from({ length: 40 }, (_, i) => [i, "00".repeat(200)]))),
    /more than/,
  ],
])("a wrong file is refused (%#)", (text, cause) => {
  expect(() => parseSaves(text, "it")).toThrow(cause)
})
