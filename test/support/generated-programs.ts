// Seeded programs that use every construct the compiler has, and log a hash of all that they do.
import { Random } from "../../src/core/random"

const PRELUDE = `
import { sleep } from "@devicescript/core"
let trail = 0, g0: any = 1, g1: any = 2, g2: any = "g"
const ON = 1, OFF = 0, TABLE = hex\`01 02 03 04\`
const shared: any = { x: 1, y: 2, next: null, list: [5, 6, 7] }
const bytes = Buffer.alloc(4)
function mix(code: number) { trail = (Math.imul(trail, 31) + code) | 0 }
function note(value: any): any {
  const text = typeof value === "object" || typeof value === "function" ? typeof value + !value : "" + value
  for (let at = 0; at < text.length; at++) mix(text.charCodeAt(at))
  return value
}
function change(value: any): any { g0 = value; shared.x = g1; g1 = trail & 7; bytes[0] = trail & 7; return value }
class Base {
  count: any = 0
  constructor(public held: any) {}
  add(amount: any): any { this.count += this.half(amount); return this.count }
  kind(): any { return "base" }
  name(): any { return this.kind() }
  private half(amount: any): any { return amount >> 1 }
}
class Pair {
  constructor(public first: any, public second: any = 2) { if (!first) return; this.second = note(second) }
  swapped(): any { return new Pair(this.second, this.first) }
  sum(more: any): any { return this.first + this.first * this.second + this.first + more }
}
class Derived extends Base {
  constructor(held: any) { super(note(held)) }
  override kind(): any { return this.held }
}`

const CONSTANTS = [
  "0",
  "1",
  "2",
  "3",
  "-1",
  "-17",
  "111",
  "112",
  "247",
  "248",
  "256",
  "70000",
  "2147483647",
  "-2147483648",
  "0.5",
  "NaN",
  "true",
  "false",
  "null",
  "undefined",
  '""',
  '"a"',
  "ON",
  "OFF",
]
const OPERATORS = [
  "+",
  "+",
  "-",
  "*",
  "&",
  "|",
  "^",
  "<<",
  ">>",
  ">>>",
  "<",
  "<=",
  ">",
  ">=",
  "===",
  "!==",
  "%",
  "/",
]

interface Scope {
  readable: string[]
  writable: string[]
  /** The compiler refuses a closure over a variable that is declared in a loop. */
  capturable: string[]
  isInLoop?: boolean
  isAsync?: boolean
  isMethod?: boolean
  depth: number
}

export function generatedProgram(seed: number, cases: number): string {
  const dice = new Random(seed)
  const pick = (choices) => choices[dice.below(choices.length)]
  const some = (most: number, make) => Array.from({ length: dice.below(most + 1) }, make)
  const declarations: string[] = []
  const reusable: string[] = []
  let names = 0

  const any = (text: string) => `(${text} as any)`
  const leaf = (scope: Scope) =>
    dice.below(3)
      ? pick([...scope.readable, ...scope.readable, "g0", "g1", "g2", "shared.x"])
      : any(pick(CONSTANTS))

  function value(scope: Scope, depth = 2): string {
    if (!depth || !dice.below(5)) return leaf(scope)
    const v = () => value(scope, depth - 1)
    const target = () => pick([...scope.writable, "g0", "g1", "shared.x"])
    const forms = [
      () => `(${v()} ${pick(OPERATORS)} ${v()})`,
      () => `(${v()} ${pick(OPERATORS)} ${any(pick(CONSTANTS))})`,
      () => `(${v()} ${pick(["&&", "||", "??"])} ${v()})`,
      () => `(${condition(scope, depth)})`,
      () => `(${condition(scope, depth - 1)} ? ${v()} : ${v()})`,
      () => `(${pick(["!", "!!", "-", "~", "typeof "])}${v()})`,
      () => `(${v()} | 0)`,
      () => `note(${v()})`,
      () => `change(${v()})`,
      () => `Math.${pick(["min", "max"])}(${v()}, ${v()})`,
      () => `Math.abs(${v()})`,
      () => `new Pair(${v()}, ${v()}).${dice.below(2) ? `sum(${v()})` : "swapped().first"}`,
      () => `(${target()} ${pick(["=", "+=", "^="])} ${v()})`,
      () => `${target()}++`,
      () => `[${v()}, ${v()}][${v()} & 1]`,
      () => `({ x: ${v()}, y: ${v()} }).${pick(["x", "y"])}`,
      () => `${leaf(scope)}?.length`,
      () => (dice.below(4) ? `shared.list[${v()} & 3]` : `${leaf(scope)}.length`),
      () => `TABLE[${v()} & 3]`,
      () => `(g2 + bytes)`,
      () => `\`<\${${v()}}>\`.length`,
      () => `new ${pick(["Base", "Derived"])}(${v()}).${dice.below(2) ? `add(${v()})` : "name()"}`,
      () => call(scope, depth),
      () => call(scope, depth),
      () => call(scope, depth),
    ]
    return any(pick(forms)())
  }

  function condition(scope: Scope, depth = 2): string {
    const v = () => value(scope, Math.max(0, depth - 1))
    const c = () => condition(scope, depth - 1)
    const simple = [
      v,
      () => `!${v()}`,
      () => `${v()} ${pick(["<", "===", "!=="])} ${v()}`,
      () => `(${v()} & 3) ${pick(["===", "!=="])} 0`,
      () => `${v()} ${pick(["== null", "!= null", "=== undefined", "!== undefined"])}`,
    ]
    const joined = [() => `(${c()} && ${c()})`, () => `(${c()} || ${c()})`, () => `!(${c()})`]
    return pick(depth > 0 ? [...simple, ...joined, ...joined] : simple)()
  }

  /** Most functions are called once, as in real programs. Small ones are called again. */
  function call(scope: Scope, depth: number): string {
    const args = (count: number) =>
      Array.from({ length: count }, () => value(scope, depth - 1)).join(", ")
    if (reusable.length && !dice.below(3)) return `${pick(reusable)}(${args(dice.below(3))})`
    const name = `f${names++}`
    const isSmall = scope.depth <= 0 || !dice.below(3)
    const parameters = isSmall ? [`p${names++}`, `p${names++}`] : some(3, () => `p${names++}`)
    const isAsync = !isSmall && scope.isAsync && !dice.below(3)
    const isMethod = !isSmall && scope.isMethod && !isAsync
    const inner = {
      readable: [...parameters, ...(isMethod ? ["this.field"] : [])],
      writable: parameters,
      capturable: parameters,
      isAsync,
      isMethod,
      depth: scope.depth - 1,
    }
    const list = parameters.map((each) =>
      dice.below(5) ? `${each}?: any` : `${each}: any = ${pick(CONSTANTS)}`,
    )
    const body = isSmall
      ? `return ${value({ ...inner, depth: -9 }, +(scope.depth > -9))}`
      : block(inner, 2, true)
    const text = `${name}(${list.join(", ")}): ${isAsync ? "Promise<any>" : "any"} {\n${body}\n}`
    if (isMethod) methods.push(`private ${text}`)
    else declarations.push(`${isAsync ? "async " : ""}function ${text}`)
    if (isSmall) reusable.push(name)
    return `(${isAsync ? "await " : ""}${isMethod ? "this." : ""}${name}(${args(dice.below(parameters.length + 1))}))`
  }
  const methods: string[] = []

  function block(outer: Scope, depth: number, mayReturn = false): string {
    const scope = { ...outer }
    const lines = [statement(scope, depth), ...some(2, () => statement(scope, depth))]
    if (mayReturn && dice.below(4)) lines.push(`return ${value(scope)}`)
    return lines.join(";\n")
  }

  function statement(scope: Scope, depth: number): string {
    const inner = (changes = {}) => `{\n${block({ ...scope, ...changes }, depth - 1)}\n}`
    const loop = (name: string) =>
      inner({ isInLoop: true, readable: [...scope.readable, any(name)] })
    const name = `v${names++}`
    const declare = (text: string, isWritable: boolean) => {
      scope.readable = [...scope.readable, name]
      if (isWritable) scope.writable = [...scope.writable, name]
      if (!scope.isInLoop) scope.capturable = [...scope.capturable, name]
      return text
    }
    const leave = () =>
      pick([
        `return ${value(scope, 1)}`,
        `return ${pick(CONSTANTS)}`,
        ...(scope.isInLoop ? ["break", "continue", "break", "continue"] : []),
      ])
    const simple = [
      () => `note(${value(scope)})`,
      () => `note(${value(scope, 1)})`,
      () => `${pick(["", `${leaf(scope)} && `])}${call(scope, 1)}`,
      () => `const ${name} = ${value(scope, 1)}`,
      () => declare(`const ${name}: any = ${value(scope)}`, false),
      () => declare(`let ${name}: any = ${value(scope)}`, true),
      () => declare(`let ${name}: any`, true),
      () => `${pick([...scope.writable, "g2", "shared.y"])} = ${value(scope)}`,
      () => `if (${condition(scope, 1)})${pick([" ", "\n"])}${leave()}`,
      () =>
        scope.isAsync
          ? "await sleep(1)"
          : `shared.list[${value(scope, 1)} & 1] = ${value(scope, 1)}`,
    ]
    const nested = [
      () => `if (${condition(scope)}) ${inner()}`,
      () => `if (${condition(scope)}) ${inner()} else ${inner()}`,
      () =>
        `for (let ${name} = 0; ${name} < 2 && (${condition(scope, 0)} || ${name} < 1); ${name}++) ${loop(name)}`,
      () => `for (const ${name} of [${value(scope, 1)}, ${value(scope, 1)}]) ${loop(name)}`,
      () => `let ${name} = 0; while (true) { if (++${name} > 2) break;\n${loop(name)} }`,
      () =>
        `switch (${value(scope, 1)} & 3) {\ncase 0: ${inner()} break\ncase 1:\ncase 2: ${inner()} break\ndefault: ${inner()} }`,
      () =>
        `try { if (${condition(scope, 0)}) throw new Error("thrown");\n${inner()} } ${pick([`catch { note("caught");\n${inner()} }`, `finally { note(${value(scope, 1)}) }`, `catch { note("caught") } finally { note(${leaf(scope)}) }`])}`,
      () => {
        const { capturable } = scope
        const closure = {
          readable: [...capturable, name],
          writable: scope.writable.filter((each) => capturable.includes(each)),
          capturable: [],
          depth: 0,
        }
        return `[1, 2].forEach((${name}: any): any => {\n${block(closure, 0)}\n})`
      },
    ]
    return pick(depth > 0 && dice.below(2) ? nested : simple)()
  }

  const runs = Array.from({ length: cases }, (_, index) => {
    const isMethod = index % 4 === 3
    const scope = {
      readable: ["a", "b", ...(isMethod ? ["this.field"] : [])],
      writable: ["a"],
      capturable: ["a", "b"],
      isAsync: true,
      isMethod,
      depth: 2,
    }
    const text = `(a: any, b: any): Promise<any> {\n${block(scope, 2, true)}\n}`
    if (!isMethod) {
      declarations.push(`async function case${index}${text}`)
      return `case${index}`
    }
    declarations.push(
      `class Case${index} {\nfield: any = 3\nasync run${text}\n${methods.splice(0).join("\n")}\n}`,
    )
    return `new Case${index}().run`
  })

  return `${PRELUDE}\n${declarations.join("\n")}
const inputs: any[] = [0, 1, 2, 7, undefined, "text", 0.5]
for (const run of [${runs.join(", ")}]) {
  trail = 0
  for (let turn = 0; turn < 12; turn++) {
    g0 = inputs[turn % 3]; g1 = turn; g2 = "g"; shared.x = inputs[turn % 5]; shared.y = 2; shared.list = [5, 6, 7]
    try { note(await run(inputs[turn % 7], inputs[(turn * 3) % 4])) } catch { note("failed") }
    note(g0); note(g1); note(g2); note(shared.x); note(shared.y)
    await sleep(1)
  }
  console.log("" + trail)
}
console.log("end")`
}
