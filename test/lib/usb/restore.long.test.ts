import fc from "fast-check"
import { expect, test } from "vitest"
import { fromText } from "../../../lib/bytes"
import { DELETED_ROOM, SAVES_ROOM, storedSize } from "../../../lib/saves/flash-store"
import { withCatalogue } from "../../../lib/saves/keys"
import { sealRecord } from "../../../lib/saves/records"
import { fillerIds, isWritable, plugIn } from "../../support/restoring"
import { hexOf } from "../../support/usb"

// The store here is the firmware's own code, as the VM has it.

const SET = 0x81
const KEYS = fillerIds.flatMap((id) => [0, 1, 2, 3, 4].map((slot) => slot + id))
const roomOf = (saves) =>
  [...saves.values()].reduce((sum, { length }) => sum + storedSize(length), 0)

/** A file: its keys in the order in which they are taken, their sizes, and how near it comes to full. */
const recipe = fc.record({
  keys: fc.shuffledSubarray(KEYS, { minLength: 45 }),
  lengths: fc.array(fc.oneof(fc.constant(212), fc.integer({ min: 4, max: 212 })), { minLength: 1 }),
  spare: fc.oneof(fc.integer({ min: -6, max: 6 }), fc.integer({ min: -150, max: 600 })),
})

/** Saves that leave `spare` times 8 bytes more than the least that a store must keep free. */
function fileOf({ keys, lengths, spare }, byte, freeAfter) {
  const saves = new Map()
  const withRecord = (key, length) =>
    new Map([...saves, [key, sealRecord(key, new Uint8Array(length).fill(byte))]])
  const isAllowed = (more) => {
    const file = withCatalogue(more)
    return freeAfter(file) >= DELETED_ROOM + 8 * spare && roomOf(file) <= SAVES_ROOM - 400
  }
  for (const [at, key] of keys.entries()) {
    let length = lengths[at % lengths.length]
    while (length >= 4 && !isAllowed(withRecord(key, length))) length -= 8
    if (length < 4 && saves.size) break
    saves.set(key, withRecord(key, Math.max(4, length)).get(key))
  }
  return withCatalogue(saves)
}

test("a restore gives the new saves if they fit, and else the old, and a store that can be written", async () => {
  const counts = { restored: 0, refused: 0, undone: 0 }
  const restoreInTurn = async (unseenKeys, recipes) => {
    const { handheld, board, put } = await plugIn()
    // Earlier releases deleted with an empty value, which no read can tell from a key that never was.
    for (let number = 0; number < unseenKeys; number++) {
      await board.bus.tell(board["settings"], SET, fromText(`gone${number}\0`))
    }
    for (const [turn, recipe] of recipes.entries()) {
      const existing = []
      for (const key of [...KEYS, "index0", "index1"])
        if (await board.readValue(key)) existing.push(key)
      const freeAfter = (saves) =>
        SAVES_ROOM -
        roomOf(saves) -
        DELETED_ROOM * (unseenKeys + existing.filter((key) => !saves.has(key)).length)
      const [before, incoming] = [handheld.saves, fileOf(recipe, turn + 1, freeAfter)]
      const fits = freeAfter(incoming) >= DELETED_ROOM

      const refusal = await put(incoming).catch((error) => error.message)
      expect(refusal).toEqual(
        fits ? undefined : expect.stringMatching(/no room.*(as it was|Nothing was changed)/),
      )
      expect(hexOf(handheld.saves)).toEqual(hexOf(fits ? incoming : before))
      if (handheld.saves.size) expect(await isWritable(board, "index0")).toBe(true)
      counts[fits ? "restored" : refusal.includes("as it was") ? "undone" : "refused"]++
    }
  }
  const files = fc.array(recipe, { minLength: 3, maxLength: 4 })
  await fc.assert(fc.asyncProperty(fc.integer({ min: 0, max: 150 }), files, restoreInTurn), {
    seed: 1,
    numRuns: 25,
    endOnFailure: true,
  })
  expect(Math.min(counts.restored, counts.undone)).toBeGreaterThan(20)
})
