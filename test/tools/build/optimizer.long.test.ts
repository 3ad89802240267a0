// The same generated program runs on the real VM as DeviceScript's own compiler writes it, and optimized.
import { describe, expect, test } from "vitest"
import { codeSize } from "../../../lib/program"
import { DEBUGGABLE_PASSES, PASSES } from "../../../tools/build/optimizer/optimize"
import { runOptimizer } from "../../../tools/build/patches/run-optimizer"
import { makeShortArraysByCall } from "../../../tools/build/patches/short-arrays"
import { compilerWithout, compileText, runToEnd } from "../../support/compilers"
import { generatedProgram } from "../../support/generated-programs"

const CASES = 40
const devs = compilerWithout(runOptimizer, makeShortArraysByCall)

function outcome(text: string, options = {}) {
  const { bytes } = compileText(text, options)
  const { lines, ops } = runToEnd(bytes)
  return { lines, ops, size: codeSize(bytes) }
}

test.each([2, 3, 4, 5, 6, 7, 8, 9])("program %i does the same in fewer bytes and ops", (seed) => {
  const text = generatedProgram(seed, CASES)
  const passes = seed % 2 ? PASSES : DEBUGGABLE_PASSES
  const [plain, optimized] = [outcome(text, { devs }), outcome(text, { passes })]
  expect(new Set(plain.lines).size).toBeGreaterThan(CASES * 0.75)
  expect(optimized.lines).toEqual(plain.lines)
  expect(optimized.size).toBeLessThan(plain.size)
  expect(optimized.ops).toBeLessThan(plain.ops)
})

describe("each pass", () => {
  const text = generatedProgram(1, CASES)
  const { lines } = outcome(text, { devs })

  test("with none, only the jumps are shorter", () => {
    expect(outcome(text, { passes: [] }).lines).toEqual(lines)
  })

  test.each(PASSES)("%s changes no result, alone or by its absence", (pass) => {
    expect(outcome(text, { passes: [pass] }).lines).toEqual(lines)
    expect(outcome(text, { passes: PASSES.filter((other) => other !== pass) }).lines).toEqual(lines)
  })
})
