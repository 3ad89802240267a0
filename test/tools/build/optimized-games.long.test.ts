// The stock games and stories take the same seeded presses on the real VM, with the passes and without.
import { describe, expect, test } from "vitest"
import { codeSize } from "../../../lib/program"
import { liveHeap, opsRun } from "../../../sim/vm/meters"
import { Random } from "../../../src/core/random"
import { runCompiler } from "../../../tools/build/compiler"
import { PASSES } from "../../../tools/build/optimizer/optimize"
import { programSources, withoutUnusedTables } from "../../../tools/build/sources"
import { storyName } from "../../../tools/story/cover"
import { atHome, open, project } from "../../support/handheld"

const PRESSES = 120
/** An inlined call adds slots of 8 bytes to a frame that may be waiting. */
const MORE_HEAP = 256

// Without the cable, so that it fits with no pass at all.
const sources = withoutUnusedTables(programSources({ ...project, link: false }), "src/main.ts")

function built(passes) {
  const { bytes, symbols } = runCompiler(sources, "src/main.ts", { passes })
  return { bytes, debug: symbols }
}

function play(program, mode: string) {
  const handheld = mode === "menus" ? atHome({ program }) : open(mode, { program })
  const dice = new Random(7)
  const pictures = []
  let heap = 0
  for (let press = 0; press < PRESSES; press++) {
    const key = ["up", "down", "right", "right", "left"][
      dice.below(mode === "menus" ? 5 : 4 + (press & 1))
    ]
    pictures.push(String(handheld.keys(`${key} wait:${50 + dice.below(250)}`).frame))
    if (press % 10 === 0) heap = Math.max(heap, liveHeap(handheld.vm))
  }
  const { trace, tones, writes } = handheld
  return { seen: { pictures, trace, tones, writes }, ops: opsRun(handheld.vm), heap }
}

const MODES = ["menus", ...project.games.keys(), ...project.stories.map(storyName)]
const [plain, optimized] = [built([]), built(PASSES)]
const expected = new Map(MODES.map((mode) => [mode, play(plain, mode)]))

test.each(MODES)("%s plays the same, in fewer ops and about the same heap", (mode) => {
  const [before, after] = [expected.get(mode), play(optimized, mode)]
  expect(new Set(before.seen.pictures).size).toBeGreaterThan(10)
  expect(after.seen).toEqual(before.seen)
  expect(after.ops).toBeLessThan(before.ops)
  expect(after.heap).toBeLessThan(before.heap + MORE_HEAP)
})

test("the passes save over 5 KB", () => {
  expect(codeSize(plain.bytes) - codeSize(optimized.bytes)).toBeGreaterThan(5 * 1024)
})

describe.each(PASSES)("without %s", (pass) => {
  test("the code is larger, and all plays the same", () => {
    const program = built(PASSES.filter((other) => other !== pass))
    expect(codeSize(program.bytes)).toBeGreaterThan(codeSize(optimized.bytes))
    for (const mode of MODES)
      expect(play(program, mode).seen, mode).toEqual(expected.get(mode).seen)
  })
})
