import { expect, test } from "vitest"
import { withSourceLines } from "../../../lib/program"
import { Handheld } from "../../../sim/host/handheld"
import { loadVm } from "../../../tools/build/vm-binary"
import { DirectSession } from "../../support/debug-session"

const SOURCE = `class Board {
  static readonly ROWS =
    [1, 2]
  static {
    console.log("static")
  }
  #seeds = 4
  get half(): number {
    return this.#seeds / 2
  }
  *rows(): any {
    for (const row of Board.ROWS)
      yield row * this.half
  }
}
const later: (() => void)[] = []
function play({ turns }: { turns: number }): void {
  do {
    turns--
  } while (
    turns > 0
  )
  for (const row of new Board().rows()) {
    later.push(() => {
      throw new Error("row " + row)
    })
  }
}
play({ turns: 1 })
try {
  later[1]()
} catch (error) {
  (error as Error).print()
}
console.log("end")`

const lineOf = (text) => SOURCE.split("\n").findIndex((line) => line.includes(text)) + 1

test("breakpoints in lowered code stop at the author's lines, with the author's callers", async () => {
  const session = new DirectSession(SOURCE)
  const marks = ['"static"', "turns > 0", "#seeds / 2", "throw new"]
  await session.breakAt(marks.map(lineOf))
  const stops = [await session.after("configurationDone")]
  for (let left = 4; left > 0; left--) stops.push(await session.after("continue"))

  expect(stops.map(([{ line }]) => line)).toEqual([0, 1, 2, 2, 3].map((at) => lineOf(marks[at])))
  expect(stops[2].map(({ name, line }) => `${name} ${line}`)).toEqual(
    expect.arrayContaining([
      `get half ${lineOf("#seeds / 2")}`,
      `rows ${lineOf("yield row")}`,
      `play ${lineOf("new Board")}`,
    ]),
  )
})

test("a stack trace from a closure over a loop's variable has the author's lines, and no others", () => {
  const { bytes, symbols } = new DirectSession(SOURCE).program
  const lines = []
  new Handheld({ vm: loadVm(), program: bytes }).on("log", (line) => lines.push(line)).run(100)
  const trace = withSourceLines(lines.join("\n"), symbols)
  expect(trace).toContain("row 4")
  expect(trace.match(/src\/\S+:\d+/g)).toEqual(
    ["throw new", "later[1]"].map((text) => `src/main.ts:${lineOf(text)}`),
  )
})
