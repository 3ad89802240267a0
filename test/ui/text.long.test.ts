import fc from "fast-check"
import { expect, test } from "vitest"
import { readGlyphs } from "../../tools/assets/glyphs"
import { withGame } from "../support/custom-program"
import { powerOn } from "../support/handheld"

// A game whose state is a width, then a text. It draws six lines of it.
const program = await withGame(`
  import { Game } from "../../core/game"
  import { LOGO } from "../../generated/sprites"
  import { drawLine } from "../../ui/text"
  let state: number[]
  const idle = (): number => 0
  function load(saved: number[]): number {
    state = saved
    return 0
  }
  function draw(): void {
    const text = Buffer.from(state)
    for (let y = 0, at = 1; y < 48 && at < text.length; y += 8) at = drawLine(text, at, 0, y, state[0])
  }
  export const game: Game = {
    id: "extra", title: "", icon: LOGO, help: "", start: idle, press: idle, tick: idle, load, draw,
    save: (): number[] => [],
  }
`)
const glyphs = readGlyphs("text")
const columnsOf = (text) => [...text].flatMap((character) => [...glyphs.get(character), 0])

/** Wraps the plain way: as many characters as fit, then back to the last space. */
function wrap(text, room) {
  let fits = text.length
  while (columnsOf(text.slice(0, fits)).length > room) fits--
  if (fits === text.length) return [text]
  const space = text.lastIndexOf(" ", fits)
  const [end, rest] = space > 0 ? [space, space + 1] : [fits, fits]
  return [text.slice(0, end), ...wrap(text.slice(rest), room)]
}

test("text on the VM is wrapped at spaces, cut only where it must be, and loses no letter", () => {
  const word = fc.string({
    unit: fc.constantFrom(..."aimW.rl"),
    minLength: 1,
    maxLength: 24,
    size: "max",
  })
  const short = fc.string({ unit: fc.constantFrom(..."aimW.rl"), minLength: 1, maxLength: 6 })
  const paragraph = fc.array(fc.oneof(short, short, word), { minLength: 1, maxLength: 8 })
  const matches = fc.property(
    fc.array(paragraph, { minLength: 1, maxLength: 3 }),
    fc.integer({ min: 30, max: 84 }),
    (paragraphs, room) => {
      const texts = paragraphs.map((words) => words.join(" ").slice(0, 30))
      const state = [room, ...Buffer.from(texts.join("\n") + "\n")]
      const { frame } = powerOn({ program, launch: { game: "extra", state } })
      const lines = texts.flatMap((text) => wrap(text, room))
      for (let row = 0; row < 6; row++) {
        const drawn = Array.from({ length: 84 }, (_, x) => frame.bytes[x * 6 + row])
        expect(drawn).toEqual([...columnsOf(lines[row] ?? ""), ...Array(84).fill(0)].slice(0, 84))
      }
    },
  )
  fc.assert(matches, { seed: 84, numRuns: 150, endOnFailure: true })
})
