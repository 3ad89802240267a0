import { readFileSync } from "node:fs"
import { join } from "node:path"
import { PNG } from "pngjs"
import { describe, expect, test } from "vitest"
import { readPng } from "../../../tools/assets/png"
import { packTune, parseRtttl } from "../../../tools/assets/rtttl"
import { isTuneFile, readTune } from "../../../tools/assets/tunes"
import { writeWhole } from "../../../tools/files"
import { scratchFolder } from "../../support/brick"
import { compileInk } from "../story/story-files"

const fixture = (name) => join(import.meta.dirname, "../../fixtures/as-saved", name)

function fileOf(name, content) {
  const file = join(scratchFolder(), name)
  writeWhole(file, content)
  return file
}

describe("a PNG that viewers show", () => {
  const pixelsOf = (file) => readPng(file, expect.unreachable).frames[0]
  const padded = readFileSync(fixture("bytes-after-end.png"))
  const clean = padded.subarray(0, padded.indexOf("IEND") + 8)
  const note = Buffer.from("\0\0\0\x03tEXta\0b????", "latin1")

  test.each([
    ["bytes after its end", padded],
    ["no end", clean.subarray(0, -12)],
    [
      "a note with a wrong checksum",
      Buffer.concat([clean.subarray(0, 33), note, clean.subarray(33)]),
    ],
  ])("opens with %s", (_, bytes) => {
    const resaved = PNG.sync.write(PNG.sync.read(clean))
    expect(pixelsOf(fileOf("a.png", bytes))).toEqual(pixelsOf(fileOf("a.png", resaved)))
  })

  test("opens with a clear colour past its palette", () => {
    expect(pixelsOf(fixture("clear-index-past-palette.png"))).toMatchInlineSnapshot(`
      [
        "-###-",
        "#.#.#",
        "##.##",
        "-###-",
      ]
    `)
  })

  test.each([
    ["cut short", clean.subarray(0, -30)],
    ["changed", Buffer.from(clean).fill(7, 50, 52)],
  ])("is still refused if its pixels are %s", (_, bytes) => {
    expect(() => pixelsOf(fileOf("a.png", bytes))).toThrow(/a.png: .*damaged/)
  })
})

describe("a tune", () => {
  const tuneOf = (rtttl) => packTune(parseRtttl(rtttl, ""))

  test("may change its settings among its notes", () => {
    expect(readTune(fixture("settings-among-notes.rtx"))).toEqual(
      tuneOf("x:d=4,o=5,b=120:c,d,e,2f"),
    )
    expect(tuneOf("x:d=4,o=5,b=120:c,o=6,c, D = 8 ,c")).toEqual(tuneOf("x:b=120:c5,c6,8c6"))
  })

  test("may be in the notation of the phone's composer", () => {
    expect(readTune(fixture("keypad-notation.rtttl"))).toEqual(
      tuneOf("x:b=120:8c6,8e6,4g#5,8p,8a5.,2c6"),
    )
  })

  test.each([
    "Tempo=90\n8c2 4.#g1 16-",
    "My tune (tempo: 90)\r\n8C2 4.#G1\r\n16-\r\n",
    "8c2, 4g#1., 16- b=90",
    "8c2 4.#g1 16-\nTempo 90 BPM",
  ])("in that notation may have a tempo, as in %j", (text) => {
    const file = fileOf("a.txt", text)
    expect(isTuneFile(file)).toBe(true)
    expect(readTune(file)).toEqual(tuneOf("x:b=90:8c6,4g#5.,16p"))
  })

  test.each([
    ["8c2 8e2\n 8e6", /a.rtttl:2:2: "8e6" is no note.*octaves 1 to 3/],
    ["8c2 88e2", /a.rtttl:1:5: 88 is no duration/],
    ["tempo=0 8c2", /0 is no tempo/],
    ["x:d=4:c,speed=2,d", /a.rtttl:1:9: "speed=2" is not known/],
    ["x:d=4:b=60", /no notes/],
  ])("%j is refused with its place and cause", (text, message) => {
    expect(() => readTune(fileOf("a.rtttl", text))).toThrow(message)
  })

  test("is not seen in a note that mentions one", () => {
    expect(isTuneFile(fileOf("notes.txt", "Try 8c2 8e2 for the bell"))).toBe(false)
  })
})

// Elsewhere, the file system takes either case.
test.runIf(process.platform === "linux").each(["parts/Cellar.ink", "Parts/cellar.INK"])(
  "an INCLUDE that differs from %s only in case is told so",
  (name) => {
    expect(() =>
      compileInk("INCLUDE parts/cellar.ink\n-> cellar", { [name]: "=== cellar\n-> END" }),
    ).toThrow(new RegExp(`story.ink:1: .*parts/cellar.ink" does not exist, but .*${name}" does`))
  },
)
