import { expect, test } from "vitest"
import { liveHeap } from "../../../sim/vm/meters"
import { PASSES } from "../../../tools/build/optimizer/optimize"
import { compileText, runToEnd } from "../../support/compilers"

const SOURCE = `import { sleep } from "@devicescript/core"
function sizeOf(held: Buffer): number { return held.length }
function useLargeBuffers(): number {
  const large = Buffer.alloc(9000)
  let sum = sizeOf(Buffer.alloc(8000))
  for (const each of [Buffer.alloc(7000)]) sum += each.length
  return sum + large.length
}
function firstEven(turn: number): number {
  let found: number
  if (turn % 2 === 0) found = turn
  return found
}
function isEven(count: number): boolean { return count === 0 || isOdd(count - 1) }
function isOdd(count: number): boolean { return count !== 0 && isEven(count - 1) }
function counterFrom(start: number): () => number { return () => ++start }
function guarded(): number { try { throw new Error("no") } catch { return 5 } }

async function run() {
  console.log("" + useLargeBuffers())
  const counters: (() => number)[] = []
  for (let turn = 0; turn < 3; turn++) {
    console.log("" + firstEven(turn))
    counters.push(counterFrom(turn * 10))
  }
  console.log(counters.map((next) => next()).join())
  console.log("" + isEven(7) + guarded())
  let dropped = Buffer.alloc(9000)
  await sleep(dropped.length >> 13)
  dropped = undefined
  console.log("end")
  await sleep(1000000)
}
await run()`
const { bytes, symbols } = compileText(SOURCE)
const { lines, handheld } = runToEnd(bytes)
const inlined = symbols.functions.filter((each) => each.inlined).map(({ name }) => name)

test("what an inlined call held is collected while its caller waits", () => {
  expect(inlined).toEqual(expect.arrayContaining(["useLargeBuffers", "sizeOf"]))
  expect(lines[0]).toBe("24000")
  expect(liveHeap(handheld.vm)).toBeLessThan(7000)
})

test("a variable with no first value is undefined in every inlined call", () => {
  expect(inlined).toContain("firstEven")
  expect(lines.slice(1, 4)).toEqual(["0", "undefined", "2"])
})

test("closures, recursion and try keep the frames that they need", () => {
  expect(["counterFrom", "isEven", "guarded"].filter((name) => inlined.includes(name))).toEqual([])
  expect(lines.slice(4)).toEqual(["1,11,21", "false5"])
})

test("a board's build, which keeps no variables, gives the same results and lets go of as much", () => {
  const onBoard = runToEnd(compileText(SOURCE, { passes: PASSES }).bytes)
  expect(onBoard.lines).toEqual(lines)
  expect(liveHeap(onBoard.handheld.vm)).toBeLessThan(7000)
})
