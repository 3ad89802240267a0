import { describe, expect, test } from "vitest"
import { SAVES_ROOM, storedSize } from "../../../lib/saves/flash-store"
import { sealRecord } from "../../../lib/saves/records"
import { NOTE_COUNT, TEXT_BYTES, TUNE_STEPS } from "../../../src/core/notes"
import { LinkedHandheld, noteBytes, savesOf, twoAtHome } from "../../support/linked"

const HELLO = noteBytes("ANNA", "HELLO", [3, 1, 2, 8])
const longest = (letter: string) =>
  noteBytes("WWWWWWWW", letter.repeat(TEXT_BYTES), Array(TUNE_STEPS).fill(15))
const FULL = [..."IJKLMNOP"].slice(0, NOTE_COUNT).map(longest)

function inMemories(notes = [], saves = savesOf("ANNA", notes)) {
  return new LinkedHandheld({ number: 1, saves }).boot().keys("wait:2000").pick("Memories")
}

function sending(options = {}) {
  const pair = twoAtHome({ notes: [[HELLO], []], ...options })
  pair.anna.pick("Memories").pick("HELLO").keys("right wait:100").pick("Send")
  return pair
}

describe("on one handheld", () => {
  test("a note with a tune is written, kept over a restart, played and deleted", () => {
    const anna = inMemories().pick("Write a note").keys("down right up right up right wait:100")
    // C, held; then a rest and an A; then a wrong note that is deleted.
    anna.pick("Add a tune").keys("right down down right up right up up up up up up right")
    anna.keys(`right left ${"down ".repeat(8)} wait:100`)
    expect(anna.frame.crop(0, 27, 8, 13)).toShow(`
      ......##
      ......##
      ........
      ........
      ........
      ........
      ........
      ........
      ........
      ........
      ####....
      ##......
      ....##..
    `)
    anna.keys("right wait:100").pick("Save")
    expect(anna.notes()).toEqual([noteBytes("ANNA", "BA", [3, 1, 2, 8])])

    const again = inMemories([], anna.saves).pick("BA").keys("right wait:2000 up wait:100")
    again.tones = []
    again.keys("right wait:2000")
    const heard = again.tones.map(({ hertz, ms }) => [Math.round(hertz), ms])
    expect(heard).toEqual([
      [523, 315],
      [880, 158],
    ])
    again.pick("Delete").keys("left wait:100")
    expect(again.notes()).toHaveLength(1)
    again.pick("Delete").pick("Yes")
    expect(again.notes()).toEqual([])
    expect(again.shows("BA", "text")).toBe(false)
  })

  test("the longest note and tune are written and listed within the slice budget", () => {
    const anna = inMemories(FULL.slice(1)).pick("Write a note")
    anna.keys(`${"right ".repeat(TEXT_BYTES + 1)} wait:100`).pick("Add a tune")
    anna.keys(`${"right ".repeat(TUNE_STEPS + 1)} wait:100`).pick("Save")
    expect(anna.notes().at(-1)).toEqual(
      noteBytes("ANNA", "A".repeat(TEXT_BYTES), Array(TUNE_STEPS).fill(3)),
    )
    anna.keys("wait:500 down down down down right wait:300 right right wait:300")
    expect(anna.longestSlice).toBeLessThanOrEqual(4000)
  })

  test("an empty note is refused, and a written one is not thrown away unasked", () => {
    const anna = inMemories().pick("Write a note").keys("up right").sees("needs")
    anna
      .keys("right wait:500")
      .pick("Write a note")
      .keys("right up right left")
      .sees("Discard note?")
    anna.keys("left wait:100").pick("Save")
    expect(anna.notes()).toEqual([noteBytes("ANNA", "A")])
  })

  test("a full list says so before anything is typed", () => {
    inMemories(FULL).pick("Write a note").sees("is full.")
  })

  test("a newer version's note is left alone", () => {
    const newer = sealRecord("note0", HELLO, 2)
    const anna = inMemories([], savesOf("ANNA").set("note0", newer))
    anna.pick("Write a note").keys("right up right wait:100").pick("Save")
    expect(anna.saves.get("note0")).toEqual(newer)
    expect(anna.saves.has("note1")).toBe(true)
  })
})

describe("over the cable", () => {
  test.each([1, 2, 3])("a note arrives once on a bad cable, and both are told: seed %i", (seed) => {
    const { anna, ben } = sending({ faults: { loss: 0.2, duplicates: 0.5, maxDelayMs: 300, seed } })
    ben.sees("ANNA has a note")
    expect(ben.writes).toBe(0)
    ben.keys("right").sees("HELLO")
    anna.sees("It arrived.").run(10_000)
    expect(ben.shows("HELLO")).toBe(true)
    expect([anna.notes(), ben.notes()]).toEqual([[HELLO], [HELLO]])
  })

  test("a declined note is not kept", () => {
    const { anna, ben } = sending()
    ben.sees("ACCEPT").keys("left")
    anna.sees("Not sent.")
    expect(ben.writes).toBe(0)
  })

  test("a note whose answer was lost is safe to send again", () => {
    const { anna, ben, cable } = sending()
    ben.sees("ACCEPT")
    cable.plugged = false
    ben.keys("right").sees("HELLO")
    anna.sees("No link.").keys("left").sees("No answer").keys("right wait:100")
    cable.plugged = true
    anna.pick("Send").sees("already.")
    expect(ben.notes()).toEqual([HELLO])
  })

  test("a full inbox tells both, and drops nothing", () => {
    const { anna, ben } = sending({ notes: [[HELLO], FULL] })
    anna.sees("room")
    ben.sees("is full.")
    expect([anna.notes(), ben.notes(), ben.writes]).toEqual([[HELLO], FULL, 0])
  })

  test("a full store is not taken for an arrival", () => {
    const saves = savesOf("BEN")
    const room = () =>
      SAVES_ROOM - [...saves.values()].reduce((n, v) => n + storedSize(v.length), 0)
    while (room() >= 64) saves.set(`junk${saves.size}`, new Uint8Array(40))
    const { anna, ben } = sending({ launch: undefined, saves: [savesOf("ANNA", [HELLO]), saves] })
    ben.sees("ACCEPT").keys("right").sees("memory is")
    anna.sees("room")
  })

  test("a note that is passed on bears its sender's name, and shows in an open list", () => {
    const { anna, ben } = twoAtHome({ notes: [[noteBytes("CARA", "HELLO")], []] })
    ben.pick("Memories")
    anna.pick("Memories").pick("HELLO").keys("right wait:100").pick("Send")
    ben.sees("ACCEPT").keys("right").sees("OK>").keys("right").sees("Write a note").pick("HELLO")
    expect(ben.shows("ANNA", "bold")).toBe(true)
  })

  test("a note waits while the receiver writes one, and takes no slot from it", () => {
    const { anna, ben } = twoAtHome({ notes: [[HELLO], FULL.slice(1)] })
    ben.pick("Memories").pick("Write a note").keys("right")
    anna.pick("Memories").pick("HELLO").keys("right wait:100").pick("Send").run(5000)
    ben.keys("up right wait:100").pick("Save")
    anna.sees("room")
    expect(ben.notes().at(-1)).toEqual(noteBytes("BEN", "A"))
  })
})
