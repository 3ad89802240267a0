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

const whole = formatSaves(
  new Map([
    ["note0", Uint8Array.of(1, 2)],
    ["prefs", Uint8Array.of(3, 4)],
  ]),
)

test("a file that is cut short anywhere is told so", () => {
  for (let length = 1; length < whole.trimEnd().length - 1; length++) {
    expect(() => parseSaves(whole.slice(0, length), "it"), whole.slice(0, length)).toThrow(
      "it is cut short",
    )
  }
})

test.each([
  [whole.replace('"0304"', '"0304",'), "has a trailing comma on line 6"],
  [whole.replace("  }", "  },").replaceAll("\n", "\r\n"), "has a trailing comma on line 7"],
  [whole.replace('"0102",', '"0102"'), "comma expected on line 6"],
  [`// mine\n${whole}`, "comment token on line 1"],
  [`${whole}x`, "not valid JSON"],
  [whole.replace('"version": 1,', ""), 'has no "version"'],
  [whole.replace('"version": 1', '"version": "1"'), 'has "1" as its "version"'],
  [whole.replace('"version": 1', '"version": 0'), 'has 0 as its "version"'],
  [whole.replace("0304", "03z4"), 'its record "prefs" cannot be read'],
  ['{"name": "pocket-brick",}', "not a file of"],
])("a file that was edited wrongly is told the cause (%#)", (text, cause) => {
  expect(() => parseSaves(text, "it")).toThrow(cause)
})
