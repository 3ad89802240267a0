import { expect, test } from "vitest"
import { inNodeAndOnVm } from "../support/differential"
import { APPROXIMATE, EXACT, seededCase } from "../support/library-cases"

const SEED = Number(process.env.SEED ?? 1)
const ROWS = 24
/** As many as fit the VM's 64 KB of code. */
const CASES_A_PROGRAM = 20

async function logsOf(expressions: string[]) {
  const all = { node: {}, vm: {} }
  for (let at = 0; at < expressions.length; at += CASES_A_PROGRAM) {
    const cases = expressions
      .slice(at, at + CASES_A_PROGRAM)
      .map((expression, index) => [
        expression,
        seededCase(expression, SEED * 1000 + at + index, ROWS),
      ])
    const { node, vm } = await inNodeAndOnVm(Object.fromEntries(cases))
    Object.assign(all.node, node)
    Object.assign(all.vm, vm)
  }
  return all
}

test.each(Object.keys(EXACT))(
  "the library's %s give Node's results, to the last bit",
  async (area) => {
    const { node, vm } = await logsOf(EXACT[area])
    expect(vm).toEqual(node)
    const alwaysThrow = Object.keys(node).filter((key) =>
      node[key].every((line) => line === '"throws"'),
    )
    expect(alwaysThrow).toEqual([])
  },
)

function numbersIn(line: string): number[] {
  const exact = /\{high:(\S+?),low:(\d+),twos:(\S+?)\}/g
  const plain = line.replace(
    exact,
    (_, high, low, twos) => `${(high * 2 ** 26 + +low) * 2 ** twos}`,
  )
  return plain.slice(1, -1).split(",").map(Number)
}

test("the rest of Math is within a few last bits of Node's", async () => {
  const { node, vm } = await logsOf(APPROXIMATE)
  const misses = APPROXIMATE.flatMap((expression) => {
    const [wanted, given] = [node, vm].map((logs) => logs[expression].flatMap(numbersIn))
    const isNear = (want, at) =>
      Object.is(want, given[at]) || Math.abs(given[at] / want - 1) <= 4 * Number.EPSILON
    return wanted.flatMap((want, at) =>
      isNear(want, at) ? [] : [`${expression}: ${given[at]}, not ${want}`],
    )
  })
  expect(misses).toEqual([])
})
