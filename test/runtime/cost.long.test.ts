import { expect, test } from "vitest"
import { codeSize } from "../../lib/program"
import { runCompiler } from "../../tools/build/compiler"
import { addLibrary } from "../../tools/build/lowering/library"
import { programSources, withoutUnusedTables } from "../../tools/build/sources"
import { PACKAGE_ROOT } from "../../tools/paths"
import { loadProject } from "../../tools/project"
import { compilerWithout, runToEnd } from "../support/compilers"

const bare = compilerWithout(addLibrary)

function game(code: string, options = {}) {
  const main = 'import "@devicescript/core"; import "../games/game"; console.log("end")'
  const sources = new Map([
    ["src/main.ts", main],
    ["games/game.ts", `export {}; ${code}`],
  ])
  return runCompiler(sources, "src/main.ts", options)
}

test("the stock handheld is the same, byte for byte, without the library", () => {
  const sources = withoutUnusedTables(programSources(loadProject(PACKAGE_ROOT)), "src/main.ts")
  const { bytes } = runCompiler(sources, "src/main.ts")
  expect(Buffer.compare(bytes, runCompiler(sources, "src/main.ts", { devs: bare }).bytes)).toBe(0)
})

test("code in which every number is a small whole one is not corrected at all", () => {
  const code = `const WIDTH = 84, cells = Buffer.alloc(WIDTH)
    class Ball { x = (WIDTH - 4) / 2; move(by: number) { if (this.x) this.x = (this.x & 63) % 40 } }
    const ball = new Ball()
    let score = 0
    function step(at: number) { if (at % 2) score += 10; return cells[at >> 1] }
    for (let at = 0; at < WIDTH; at++) if (!step(at)) ball.move(Math.max(at, 1))
    console.log(\`Score \${score}\`, "at " + ball.x)`
  expect(Buffer.compare(game(code).bytes, game(code, { devs: bare }).bytes)).toBe(0)
})

test("a game carries only the functions that it calls", () => {
  const { symbols, bytes } = game(
    "const seen = new Set([1]); console.log(`${seen.has(1)}`.padStart(6))",
  )
  const names = symbols.functions.map(({ name }) => name)
  expect(names).toEqual(expect.arrayContaining(["has", "add", "stringPadStart"]))
  for (const unused of ["Map", "delete", "forEach", "stringPadEnd", "numberText", "textOf"]) {
    expect(names).not.toContain(unused)
  }
  expect(codeSize(bytes)).toBeLessThan(1500)
})

test("bytes move within one Buffer, an image turns, and a write between items throws", () => {
  const { bytes } = game(`import { Image } from "@devicescript/graphics"
    const bytes = Buffer.from("0123456789abcdefghij")
    bytes.blitAt(0, bytes, 1, 19)
    bytes.blitAt(2, bytes, 0, 18)
    const image = Image.alloc(3, 2, 1)
    image.set(2, 0, 1)
    const turned = image.transposed()
    console.log(bytes.toString(), turned.width, turned.get(0, 2), image.rotated(90).height)
    const items = [1, 2, 3]
    try { items[items.length / 2] = 0 } catch (error) { console.log((error as Error).message) }
    try { items[bytes[99]] = 0 } catch (error) { console.log((error as Error).message) }`)
  expect(runToEnd(bytes).lines).toEqual([
    "12123456789abcdefghi 2 1 3",
    "An array has no place 1.5. Its index must be a whole number",
    "An array has no place undefined. Its index must be a whole number",
  ])
})

test("what is left gets a warning with the rewrite, or is refused", () => {
  const { warnings } = game(`const TABLE = hex\`00\`
    TABLE[0] = 1
    console.log(new Array(3).map(() => 0))
    console.log("😀".length)
    console.log([1].constructor === Array)
    const table: string[] = []; table[9] = "a"; console.log(Object.keys(table))
    for (const key in table) console.log(key, Object.keys({ table }))
    throw [1]`)
  expect(warnings).toEqual([
    expect.stringMatching(/game.ts:2:.*Buffer.from\(table\)/),
    expect.stringMatching(/game.ts:3:.*Array.from/),
    expect.stringMatching(/game.ts:4:.*\[\.\.\.text\]/),
    expect.stringMatching(/game.ts:5:.*Array.isArray/),
    expect.stringMatching(/game.ts:6:.*a Map if it has gaps/),
    expect.stringMatching(/game.ts:7:.*a Map if it has gaps/),
    expect.stringMatching(/game.ts:8:.*Throw an object/),
  ])
  const refused = `const pad = "a".padStart
    class A { f() {} }; new A().f.call(new A())
    console.log(/(a)\\1/i.test(""))
    Buffer.alloc(1).setLength(0)`
  expect(() => game(refused)).toThrow(
    /:1:.*only be called[^]*:2:.*another object[^]*:3:.*ignore case[^]*:4:.*length cannot/,
  )
})
