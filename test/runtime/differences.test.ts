import { expect, test } from "vitest"
import { inNodeAndOnVm } from "../support/differential"

// `id` keeps the compiler from working a value out itself.
const CASES = {
  truth: `const half = id(0.5), large = id(-1) >>> 0
    let n = 0; while (half) if (++n > 2) break
    let kept = half; kept ||= 7
    log(n, !half, large ? 1 : 2, String(half || 3), half && 4, String(kept), [0, half].filter((x) => x).length)`,
  remainder: `let seed = id(7); for (let n = 0; n < 5; n++) seed = (seed * 1103515245 + 12345) % 2 ** 31
    log(seed, id(4e9) % 7, id(3) % id(0), String(id(5.5) % 2), id(-7) % 3)`,
  math: `log(Math.max(1, id(2), 3), Math.min(...[4, 2, 9]), Math.max(id(NaN), 1), Math.round(id(-1.5)), Math.log2(id(8)))
    const { sin, PI, round } = Math, M = Math
    log(String(sin(PI / 6)), round(-2.5), M.trunc(-1.5), String(Math.sqrt(id(2))), id(3) ** 4, Number.MAX_SAFE_INTEGER > 0)`,
  length: `const items = [1, 2, 3]; items.length = 1; items.push(9); items.length--; items.length = 3; log(items)`,
  strings: `log(id("apple") < "banana", id("b") >= "a", "é".toUpperCase(), "ab".charAt(id(5)), "ab".charCodeAt(id(5)))
    const least = <T>(a: T, b: T) => (a < b ? a : b); log(least("b", "a"), least(10, 9))
    log(["", " ", "2px", "0x10"].map((text: any) => [text < 3, 3 <= text]))`,
  arrays: `log([10, 9, 1].sort(), [1, 2, 3].reduce((a, b) => a + b), [1, 2, 1].indexOf(1, -1), [1, 2][id(0.5)])
    const items = [5, 6]; for (const key in items) log(items[key])
    const maybe: number[] = id(items); log(maybe?.includes(6), maybe?.toReversed()?.at(0))`,
  text: `class Point { constructor(public x: number) {} toString() { return \`(\${this.x})\` } }
    const p = new Point(id(0.1) + 0.2), n = id(1)
    let line = ""; line += p; line += n / 3
    log(\`\${p} \${[1, [2, null]]} \${{}}\`, line, [p, p].join(), String(p), id(1e21) + "", \`\${n}\${n}\${n}\${n}\${n}\${n}\${n}\${n}}}\`)`,
  valueOf: `class Coin { constructor(public worth: number) {} valueOf() { return this.worth } }
    log(new Coin(2) > new Coin(10), +new Coin(3), JSON.stringify({ toJSON: () => "é" }))`,
  errors: `class Foul extends Error {}
    log(new Foul("x").name, new Error().message, \`\${new RangeError("far")}\`)
    try { JSON.parse("{") } catch (error) { log(error instanceof Error) }`,
  keys: `const counts: Record<string, number> = { b: 1 }; counts[10] = 2; counts[9] = 3
    log(Object.keys(counts), Object.prototype.hasOwnProperty.call(counts, "b"), Object.hasOwnProperty.call(counts, "c"))`,
  collections: `class Tally extends Map<string, number> { add(key: string) { this.set(key, (this.get(key) ?? 0) + 1) } }
    const tally = new Tally(); for (const word of "a b a".split(" ")) tally.add(word)
    const cell = {}, seen = new Set([cell, {}, cell])
    log([...tally], tally instanceof Map, seen.size, seen.has(cell), tally.keys().next().value)
    const ring: any = { seen }; ring.self = ring
    const copy = structuredClone(ring); log(copy.self === copy, copy.seen.size, copy.seen.has(cell))`,
  functions: `class Scale { by = 2; of(x: number) { return x * this.by } all(xs: number[]) { return xs.map(this.of.bind(this)) } }
    function named(this: { name: string }, end: string) { return this.name + end }
    log(new Scale().all([1, 2]), named.call({ name: "a" }, "!"), Math.max.apply(null, [1, 5, 3]))`,
  patterns: `const found = /(?<key>\\w+)=(\\d+)/.exec("set lives=3")
    const { index, groups } = found, DIGITS = "[0-9]"
    log(new RegExp(DIGITS + "/", "g").test("1/"), new RegExp(/A/, "i").test("a"), /a/ instanceof RegExp, id.name)
    log(found[2], found.index, index, groups.key, "a1b22".replace(/\\d+/g, (digits) => "#".repeat(digits.length)))`,
  "a callback that shortens its array": `let calls = 0
    const four = () => [1, 2, 3, 4]
    four().some((_, __, all) => { all.pop(); calls++ }); four().every((_, __, all) => all.pop() && ++calls)
    log(four().map((item, _, all) => item + all.pop()), calls, [].map(id))`,
  "a division by zero in bits": `const zero = id(0), two = id(2)
    log((10 / zero) | 0, ~~(-10 / zero), (5 / zero) >> 1, (zero / zero) | 0, (7 / two) | 0, ~~(-7 / two), 6 & (9 / two))`,
  "an array as a key": `const seen: any = {}; seen[[1, 2] as any] = 1; seen[[id(0.5), 2] as any] = 2; log(seen, seen[[1, 2] as any])`,
  "bind with arguments": `const digits = (a: number, b: number, c: number) => \`\${a} \${b} \${c}\`
    class Scale { by = 2; of(x: number, y: number) { return x * this.by + y } }
    const scale = new Scale(), half = digits.bind(null, 1 / id(3))
    log(half(2, 3), half(4, 5), digits.bind(null, 1, 2)(3), [1, 2].map(scale.of.bind(scale, 5)))`,
  "what is iterable": `const isIterable = (x: any) => typeof x?.[Symbol.iterator] === "function"
    log([[], "a", new Set(), {}, 1, null].map(isIterable), Symbol.iterator in id([1]), Symbol.iterator in id({}))`,
  "a pattern that takes more ops than the VM allows at once": `const text = "ab ".repeat(40)
    log(/^(.*)(?=.*!)/.test(text), /^[ab ]*$/.test(text.repeat(8)))`,
  "instanceof a built-in class": `const values: any[] = ["a", 1, true, null, undefined, [], {}, id, new Map(), /a/, new TypeError()]
    let reads = 0
    const read = (x: any) => (reads++, x)
    for (const x of values)
      log(x instanceof String, read(x) instanceof Number, x instanceof Boolean, x instanceof Array, x instanceof Object, x instanceof Set, x instanceof RegExp, x instanceof Error)
    log(reads)`,
  bytes: `const bytes = Buffer.from([1, 2, 3, 4])
    log([...bytes.slice(2, 9)], [...bytes.slice(-1)], [...Buffer.alloc(3).fill(7, 1)])`,
}

test("where the VM differs from JavaScript, an author's code gives JavaScript's result", async () => {
  const withId = Object.entries(CASES).map(([name, code]) => [
    name,
    `function id<T>(x: T) { return x }\n${code}`,
  ])
  const { node, vm } = await inNodeAndOnVm(Object.fromEntries(withId))
  expect(vm).toEqual(node)
})
