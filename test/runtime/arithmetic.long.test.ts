// The build leaves the VM's own op in place wherever it can tell that the op is right. These programs
// send all kinds of number along every path that it follows, and then use them where the VM would err.
import { expect, test } from "vitest"
import { Random } from "../../src/core/random"
import { inNodeAndOnVm } from "../support/differential"

const SEED = Number(process.env.SEED ?? 1)
const ODD = [
  "0.5",
  "1 / one",
  "one / 4",
  "4e9",
  "-one >>> 0",
  "one * 2147483647 + 1",
  "1e15 * one",
  "one % 0",
  "Math.sqrt(2)",
  "+'1.5'",
  "JSON.parse('2.5')",
]

/** Each takes a value `$` into the variable `@`. A `#` makes a name unique. */
const PATHS = [
  "let @ = 0; @ = $",
  "let @ = 1; @ *= $",
  "let @ = 0; for (let n = 0; n < 3; n++) @ += $",
  "let @ = $; for (let n = 0; n < 40; n++) @ = @ + @",
  "const @ = one > 0 ? $ : 0",
  "const @ = Math.max(-9, Math.abs($))",
  "const @ = Math.floor($) - 1",
  "const @ = ($ % 7) * 3",
  "function f#(x: number) { return x }; const @ = f#($)",
  "const f# = (x = $) => x; const @ = f#()",
  "function f#(...xs: number[]) { return xs[0] }; const @ = f#($)",
  "function f#(x: number) { return x }; const g#: any = f#; const @: number = g#($)",
  "const o# = { k#: $ }; const { k#: @ } = o#",
  "const o# = { k#: 0 }; o#.k# = $; const @ = Object.values(o#)[0]",
  "const o# = { k#: 0 }; (o# as any)['k' + #] = $; const @ = o#.k#",
  "class C# { constructor(public k#: number) {} }; const @ = new C#($).k#",
  "class C# { k# = 0; put(x: number) { this.k# = x; return this } get it#() { return this.k# } }; const @ = new C#().put($).it#",
  "let @ = 0; [@] = [$]",
  "let @ = 0; for (const x of [$]) @ = x",
  "let @ = 0; [1].forEach(() => (@ = $))",
  "const @ = [1].map(() => $).pop()",
  "const @ = new Map([[1, $]]).get(1)",
  "let @ = 0; try { throw $ } catch (x) { @ = x as number }",
  "function* f#() { yield $ }; const [@] = f#()",
]

function program(random: Random, paths: string[], id: number): string {
  const pick = (items) => items[random.below(items.length)]
  const lines = paths.map((path, at) => {
    const [name, unique] = [`v${at}`, `${id * 100 + at}`]
    const code = path
      .replaceAll("#", unique)
      .replaceAll("@", name)
      .replaceAll("$", `(${pick(ODD)})`)
    return `${code};\nlog(!${name}, \`\${${name}} \${${name} % 3}\`, [5, 6, 7][${name} < 9 ? ${name} : 0], String(Math.round(-${name})));`
  })
  return `let one = 1;\n${lines.join("\n")}`
}

// Whatever passes through an array or a callback is lumped together, and would hide a path that was missed.
const GROUPS = 6

test("numbers are followed along every path to where the VM would misread them", async () => {
  const random = new Random(SEED)
  for (let group = 0; group < GROUPS; group++) {
    const paths = PATHS.filter((_, at) => at % GROUPS === group)
    const programs = Array.from({ length: 8 }, (_, id) => [id, program(random, paths, id)])
    const { node, vm } = await inNodeAndOnVm(Object.fromEntries(programs))
    expect(vm).toEqual(node)
  }
})
