import fc from "fast-check"
import { expect, test } from "vitest"
import { storedSize } from "../../lib/saves/flash-store"
import { sealRecord } from "../../lib/saves/records"
import { NOTE_BYTES, NOTE_COUNT, noteKey, plainText } from "../../src/core/notes"

test("a full set of the longest notes takes at most 1,000 bytes of the store", () => {
  const record = sealRecord(noteKey(0), new Uint8Array(NOTE_BYTES))
  expect(NOTE_COUNT * storedSize(record.length)).toBeLessThanOrEqual(1000)
})

test("any bytes read as printable text", () => {
  expect(plainText(Buffer.from("xA\n\x1b\xffB\0C", "latin1"), 1, 20)).toBe("A???B")
  fc.assert(
    fc.property(fc.uint8Array(), (bytes) => {
      expect(plainText(Buffer.from(bytes), 2, 5)).toMatch(/^[ -~]{0,5}$/)
    }),
  )
})
