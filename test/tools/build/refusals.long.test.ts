import { expect, test } from "vitest"
import { compile } from "../../../tools/build/compiler"

/** Each line has one mistake, and what must be said of it. */
const MISTAKES: [code: string, advice: string][] = [
  ['import fs from "node:fs"', 'There is no module "node:fs" on the handheld'],
  ['import data from "./levels.json"', "Put the data in a .ts file"],
  ['import { gone } from "./gone"', 'There is no file "./gone"'],
  ['const count: number = "one"', "Type 'string' is not assignable to type 'number'"],
  ["const bytes = new Uint8Array(4)", "The handheld has no Uint8Array. Use an array of numbers"],
  ["const weak = new WeakMap()", "The handheld has no WeakMap. Use a Map"],
  [
    "const title = document.title",
    'The handheld has no document. A game has only what "pocket-brick"',
  ],
  ['const old = require("x")', "The handheld has no require. Write import"],
  ['const normal = "e".normalize()', "The handheld has no normalize on string."],
  ["const shown = (1000).toLocaleString()", "The handheld has no toLocaleString on number."],
  ["const base = Object.getPrototypeOf({})", "The handheld has no Object.getPrototypeOf. Ask"],
  ["const slip = [1].lenght", "Did you mean 'length'?"],
  ["console.table([])", "The handheld has no console.table."],
  ['const lines = new Error("a").stack', "The handheld has no stack on Error. Leave it out"],
  ['const why = new Error("a", { cause: 1 })', "Error has no argument 2. Keep it in a field"],
  ['JSON.parse("1", (_, x) => x)', "On the handheld, JSON.parse has no argument 2."],
  ["JSON.stringify(1, (_, x) => x)", "On the handheld, JSON.stringify has no argument 2."],
  ['"a".localeCompare("b", "en")', "On the handheld, localeCompare has no argument 2."],
  ["Object.prototype.toString.call(1)", "Ask typeof, Array.isArray or instanceof"],
  ["function Old() {}; Old.prototype.n = 1", "A function has no prototype"],
  ["const coder = new TextEncoder()", "The handheld has no TextEncoder. Use Buffer.from"],
  ['"a".match("a")', "Text does not become a pattern here"],
  ["const tag = (texts: TemplateStringsArray) => texts.raw", "Write each backslash twice"],
  ["const big = 10n", "The handheld has no BigInt. Use numbers"],
  ["Promise.all([])", "The handheld has no Promise.all. There are no promises"],
  ["async function wait() {}; wait()", "Put await before this call"],
  ["[1].forEach(async () => { await wait() });", "This function is async"],
  ["(function () { return arguments[0] })();", "Give the function a ...rest parameter"],
  ["class Made {}; const url = [import.meta]", "There is no import.meta"],
  ["const bare = { __proto__: null }", "`__proto__` is only a key here"],
  ["const spread = { ...[1, 2] }", "Only an object can be spread into an object"],
  ["const timer = Object.assign(() => 1, { n: 0 })", "All closures of one function share"],
  ["function sealed(it: any) {}; @sealed class Sealed {}", "There are no decorators"],
  ["class Row extends Array<number> {}", "A class cannot extend Array. Keep one in a field"],
  [
    "const mix = (Base: typeof Made) => class extends Base {}",
    "can extend only a class that is named",
  ],
  ["const make = (n: number) => new (class { own = n })()", "A class cannot use n, a variable"],
  ["const make2 = () => { class Local { static n = 1 } }", "Move it to the top level"],
  ["class A { static n = 1 }; class B extends A {}; B.n++", "Write A.n, or make it readonly"],
  [
    "const guarded = function* () { try { yield 1 } finally {} }",
    "A `yield` cannot be inside `try`",
  ],
  ["const slow = async function* () {}", "A generator cannot be async"],
  ["enum Odd { A = [1].length }", "A member of an enum must be a constant"],
  [
    "const named = (f: () => void) => f.name; named(() => {})",
    "A function has no name on the handheld",
  ],
  ["const make3 = () => { const f = () => 1; f.calls = 0 }", "All closures of one function share"],
  [
    "const tagged = [1] as number[] & { tag: number }; tagged.tag = 1",
    "cannot have properties of its own",
  ],
  [
    `const table = hex\`${"00".repeat(62_000)}\`; table[0] = table[1]`,
    "and this has 62000. Split it",
  ],
]

const build = (text: string) =>
  compile(
    new Map([
      ["src/main.ts", 'import "../games/game"'],
      ["games/game.ts", text],
    ]),
    "src/main.ts",
  )
const complaintsOf = (text: string) =>
  build(text).then(
    () => [],
    ({ message }) => message.split(/\n(?! )/),
  )

const complaints = await complaintsOf(MISTAKES.map(([code]) => `${code};`).join("\n"))

test.each(MISTAKES.map(([, advice], index) => [advice, index + 1]))(
  "one build says: %s",
  (advice, line) => {
    const said = complaints.filter((each) => each.startsWith(`games/game.ts:${line}:`))
    expect(said).toEqual([expect.stringContaining(advice)])
  },
)

test("it says nothing else, and nothing of options, packages or the compiler's insides", () => {
  expect(complaints).toHaveLength(MISTAKES.length)
  expect(complaints.join("\n")).not.toMatch(
    /'lib'|--\w|npm|target library|unhandled|Assert|\n +at /,
  )
})

test("`using` is refused by name, although TypeScript 4.9 cannot read it", async () => {
  expect(await complaintsOf("using file = null")).toEqual([
    "games/game.ts:1:1: There is no `using`. Write try and finally.",
  ])
})

test("a function with too many variables is told so", async () => {
  const variables = Array.from({ length: 150 }, (_, at) => `let v${at} = n++`)
  expect(
    await complaintsOf(`function long(n: number) {\n${variables.join("\n")}\n}\nlong(1)`),
  ).toEqual([expect.stringMatching(/^games\/game.ts:\d+:\d+: A function can have 148 variables/)])
})

test("a method that is given to another object builds, with a warning", async () => {
  const { warnings } = await build(`const one = { n: 1, get() { return this.n } }
    const two = { n: 2, get: one.get }`)
  expect(warnings).toEqual([
    expect.stringMatching(/^games\/game.ts:2:30: This method keeps one as/),
  ])
})
