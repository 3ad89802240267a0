import { expect, test } from "vitest"
import { withSourceLines } from "../../../lib/program"
import { Handheld } from "../../../sim/host/handheld"
import { startProfile } from "../../../sim/vm/meters"
import { opsByFunction } from "../../../sim/vm/profile"
import { PASSES } from "../../../tools/build/optimizer/optimize"
import { loadVm } from "../../../tools/build/vm-binary"
import { compileText } from "../../support/compilers"
import { DirectSession } from "../../support/debug-session"

const SOURCE = `const board: any = { cells: [3, 4] }
function cellAt(cells: any, index: number): number {
  return cells[index]
}
function double(amount: number): number {
  return amount * 2
}
function total(cells: any, label: string): number {
  let sum = 0
  for (let index = 0; index < 2; index++) {
    sum += cellAt(cells, index)
  }
  const scaled = double(sum)
  return scaled + label.length
}
function report(cells: any): void {
  const result = total(cells, "cells")
  console.log("" + double(result))
}
[board.cells, null].forEach((cells) => {
  try {
    report(cells)
  } catch (error) {
    (error as Error).print()
  }
})
console.log("end")`

const lineOf = (text) => SOURCE.split("\n").findIndex((line) => line.includes(text)) + 1
const frames = (stack) => stack.map(({ name, line }) => `${name} ${line}`)

test("all four functions are inlined, one of them twice", () => {
  const { functions } = new DirectSession(SOURCE).program.symbols
  const inlined = functions.filter(({ inlined }) => inlined).map(({ name }) => name)
  expect(inlined).toEqual(expect.arrayContaining(["cellAt", "total", "report"]))
  expect(inlined.filter((name) => name === "double")).toHaveLength(2)
})

test("a breakpoint stops in each copy, with the callers and their variables", async () => {
  const session = new DirectSession(SOURCE)
  await session.breakAt([lineOf("amount * 2"), lineOf("const scaled")])
  expect(frames(await session.after("configurationDone"))[0]).toBe(
    `total ${lineOf("const scaled")}`,
  )
  expect(await session.locals()).toEqual({ cells: "(2) [3, 4]", label: '"cells"', sum: "7" })
  expect(frames(await session.after("continue")).slice(0, 4)).toEqual([
    `double ${lineOf("amount * 2")}`,
    `total ${lineOf("const scaled")}`,
    `report ${lineOf("const result")}`,
    `inline ${lineOf("    report(cells)")}`,
  ])
  expect(await session.locals()).toEqual({ amount: "7" })
  expect(frames(await session.after("continue")).slice(0, 2)).toEqual([
    `double ${lineOf("amount * 2")}`,
    `report ${lineOf("console.log")}`,
  ])
  expect([await session.locals(), await session.locals(2)]).toEqual([
    { amount: "19" },
    { cells: "(2) [3, 4]", result: "19" },
  ])
})

test("steps go into, over and out of inlined calls", async () => {
  const session = new DirectSession(SOURCE)
  await session.breakAt([lineOf("    report(cells)")])
  await session.after("configurationDone")
  for (const [command, line] of [
    ["stepIn", "const result"],
    ["stepIn", "let sum"],
    ["next", "for (let index"],
    ["next", "sum +="],
    ["stepIn", "return cells[index]"],
    ["stepOut", "sum +="],
    ["next", "for (let index"],
    ["next", "sum +="],
    ["next", "for (let index"],
    ["next", "const scaled"],
    ["stepOut", "const result"],
    ["next", "console.log"],
  ]) {
    expect((await session.after(command))[0].line, `${command} to ${line}`).toBe(lineOf(line))
  }
})

test("a stack trace has every caller, and a profile every function", async () => {
  const session = new DirectSession(SOURCE)
  const { symbols } = session.program
  const counts = startProfile(session.handheld.vm)
  const log = []
  session.handheld.on("log", (line) => log.push(line))
  await session.after("configurationDone")
  expect(
    withSourceLines(log.join("\n"), symbols)
      .match(/at \w+ \(src.*/g)
      .slice(0, 4),
  ).toEqual([
    `at cellAt (src/main.ts:${lineOf("return cells[index]")})`,
    `at total (src/main.ts:${lineOf("sum +=")})`,
    `at report (src/main.ts:${lineOf("const result")})`,
    `at inline (src/main.ts:${lineOf("    report(cells)")})`,
  ])

  const calls = (name) =>
    symbols.functions.filter((each) => each.name === name).map(({ startpc }) => counts[startpc])
  expect(["report", "total", "cellAt", "double"].map(calls)).toEqual([[2], [2], [3], [1, 1]])
  const profile = opsByFunction(counts, symbols)
  expect(profile.filter(({ name }) => name === "double")).toMatchObject([
    { line: lineOf("function double"), ops: 6 },
  ])
  expect(profile.reduce((sum, { ops }) => sum + ops, 0)).toBe(
    counts.reduce((sum, ops) => sum + ops),
  )
})

test("a step goes into an inlined method, which has its `this`, and past an array literal", async () => {
  const session = new DirectSession(`class Counter {
      count = 2
      pairWith(other: number): number[] {
        const pair = [this.count, other]
        return pair
      }
    }
    const counter = new Counter()
    counter.pairWith(5)
    console.log("end")`)
  const method = session.program.symbols.functions.find(({ name }) => name === "pairWith")
  expect(method.inlined).toBeDefined()
  await session.breakAt([9])
  await session.after("configurationDone")
  expect(frames(await session.after("stepIn"))).toEqual(["pairWith 4", "main 9"])
  expect(frames(await session.after("stepIn"))).toEqual(["pairWith 5", "main 9"])
  expect(await session.locals()).toEqual({ this: "{count: 2}", other: "5", pair: "(2) [2, 5]" })
})

test("a board's build, which keeps no variables, has the same stack trace", () => {
  const traces = [[], PASSES].map((passes) => {
    const { bytes, symbols } = compileText(SOURCE, { passes })
    const log = []
    new Handheld({ vm: loadVm(), program: bytes }).on("log", (line) => log.push(line)).run(2000)
    return withSourceLines(log.join("\n"), symbols).match(/at \w+ \(src.*/g)
  })
  expect(traces[0].length).toBeGreaterThan(4)
  expect(traces[1]).toEqual(traces[0])
})

test("an endless loop is blamed on its own function, even at its first instruction", () => {
  const { bytes, symbols } = compileText(`let turns = 0
    function spin(): void {
      while (true) {}
    }
    turns++
    spin()`)
  let log = ""
  new Handheld({ vm: loadVm(), program: bytes }).on("panic", (lines) => (log = lines)).run(2000)
  expect(withSourceLines(log, symbols)).toMatch(
    /at spin \(src\/main.ts:3\)\n.*at main \(src\/main.ts:6\)/,
  )
})
