import { expect, test } from "vitest"
import { Handheld } from "../../../sim/host/handheld"
import { Random } from "../../../src/core/random"
import { compile } from "../../../tools/build/compiler"
import { loadVm } from "../../../tools/build/vm-binary"

// The patches rewrite jumps, so the same source runs on the VM and in Node, and must do the same.

const dice = new Random(1)
let names = 0

const comparison = () =>
  `bit(${names++ % 6})${["", "", " === 1", " !== 1", " < NaN"][dice.below(5)]}`

function condition(depth: number) {
  const pick = depth ? dice.below(6) : 5
  if (pick === 5) return dice.below(12) ? comparison() : ["ON", "OFF"][dice.below(2)]
  if (pick === 4) return `!(${condition(depth - 1)})`
  const [left, right] = [condition(depth - 1), condition(depth - 1)]
  return `${pick & 1 ? `(${left})` : left} ${pick & 2 ? "&&" : "||"} ${right}`
}

/** Bodies of every length about the longest that a one-byte jump can cross. */
const body = (mark: number) =>
  `note(${mark});`.repeat([1, 1, 28, 34, 35, 36, 41, 42, 49, 50, 70][dice.below(11)])
const loopBody = () => `{ turns += 1; if (${condition(1)}) continue; ${body(9)} }`
const choice = (depth: number) =>
  depth ? `${condition(2)} ? ${choice(depth - 1)} : ${choice(depth - 1)}` : `${dice.below(100)}`
const KINDS = [
  () => `if (${condition(3)}) { ${body(7)} }`,
  () => `if (${condition(3)}) { ${body(7)} } else { ${body(8)} }`,
  () => `turns = 0; while (turns < 3 && (${condition(2)})) ${loopBody()}`,
  () => `for (turns = 0; turns < 3 && (${condition(2)}); note(6)) ${loopBody()}`,
  () => `note(bit(1) + (${choice(2)}))`,
  () => `note(((): number => { return ${choice(2)} })())`,
  () => `note(((): number => { if (${condition(1)}) return 3; else note(4); return 5 })())`,
]
const statements = Array.from({ length: 70 }, (_, index) => KINDS[index % KINDS.length]())
const source = `
  const ON = 1, OFF = 0
  let bits = 0, trail = 0, turns = 0
  function note(mark: number) { trail = (Math.imul(trail, 31) + mark) | 0 }
  function bit(at: number) { note(at); return (bits >> at) & 1 }
  function run() { ${statements.join(";\n")} }
  while (true) { run(); console.log("" + trail); await rest(); bits += 1; if (bits === 64) break }`

function logOf(program) {
  const logged = []
  const handheld = new Handheld({ vm: loadVm(), program })
  handheld.on("log", (line) => line.startsWith("> ") && logged.push(line.slice(2))).run(1000)
  return logged
}

test("conditions take the same branches, and ask in the same order, as in Node", async () => {
  const expected = []
  const AsyncFunction = (async () => {}).constructor
  await AsyncFunction(
    "console",
    "rest",
    source.replaceAll(": number", ""),
  )({ log: (line) => expected.push(line) }, () => {})

  const text = `import { sleep } from "@devicescript/core"
    async function rest() { await sleep(1) } ${source}`
  const { bytes } = await compile(new Map([["src/main.ts", text]]), "src/main.ts")
  expect(logOf(bytes)).toEqual(expected)
  expect(new Set(expected).size).toBe(64)
})

test("a table that has a name takes no global, and no room if it is not used", async () => {
  const text = `const USED = hex\`01 02 03\`, SAME = hex\`01 02 03\`
    const UNUSED = hex\`${"07".repeat(20_000)}\`
    let held = hex\`04\`
    held = USED
    console.log("" + USED[2] + USED.length + (held === USED) + (held === SAME))`
  const { bytes, symbols } = await compile(new Map([["src/main.ts", text]]), "src/main.ts")
  expect(symbols.globals.map(({ name }) => name)).not.toContain("USED")
  expect(bytes.length).toBeLessThan(20_000)
  expect(logOf(bytes)).toEqual(["33truetrue"])
})
