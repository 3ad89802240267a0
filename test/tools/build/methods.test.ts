// What the passes "methods" and "unused" must leave as it is.
import { expect, test } from "vitest"
import { PASSES } from "../../../tools/build/optimizer/optimize"
import { compileText, runToEnd } from "../../support/compilers"

const SOURCE = `import * as ds from "@devicescript/core"
let changes = 0
function change(): number { return ++changes }
function attempt(work: () => unknown): void {
  try { console.log("" + work()) } catch { console.log("threw " + changes) }
}
class Purse {
  coins = 1
  plainCall(more: number): number { return this.coins + this.innerCall(more) }
  private innerCall(more: number): number { return more * 2 }
  afterArguments(a: number, b: number): number { return this.coins + a * b }
  takenAsValue(): number { return this.coins }
  overridden(): number { return this.coins }
  namedInText(): number { return this.coins }
  calledOnAny(): number { return this.coins }
  changesFirst(): number { change(); return this.coins }
  eightArguments(a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number): number {
    return this.coins + a + b + c + d + e + f + g + h
  }
}
class Wallet extends Purse {
  override overridden(): number { return 9 }
}
const purse: Purse = new Wallet()
let nothing: Purse
const taken = purse.takenAsValue
attempt(() => purse.plainCall(3) + purse.afterArguments(change(), change()))
attempt(() => taken() + purse.takenAsValue() + purse.overridden())
attempt(() => purse.namedInText() + purse["namedInText"]())
attempt(() => purse.calledOnAny() + ({ coins: 5 } as any).calledOnAny())
attempt(() => purse.eightArguments(1, 2, 3, 4, 5, 6, 7, 8))
attempt(() => nothing?.plainCall(1))
attempt(() => nothing.plainCall(1))
attempt(() => nothing.changesFirst())
const buzzer = new ds.Buzzer()
attempt(() => ds.Buzzer.spec.lookup("playNote").name)
attempt(() => ds.Servo.spec.lookup("enabled" as any).code + " " + ds.Control.spec.lookup("uptime").code)
`
const COMPUTED = `const start: string = "plain"
attempt(() => (purse as any)[start + ["Call"][0]](4))
attempt(() => buzzer.binding().subscribe(() => {}) && ds.Buzzer.spec.byCode(0x1001).name)
`

function build(source: string, passes = PASSES) {
  const { bytes, symbols } = compileText(`${source}console.log("end")`, { passes })
  return {
    lines: runToEnd(bytes).lines,
    functions: symbols.functions.map(({ name }) => name),
    holds: (text: string) => Buffer.from(bytes).includes(text),
  }
}

const RESULTS = [
  "10",
  "11",
  "2",
  "threw 2",
  "37",
  "undefined",
  "threw 2",
  "threw 2",
  "playNote",
  "4097 4486",
]

test("a method loses its name only if nothing could tell", () => {
  const { lines, holds } = build(SOURCE)
  expect(build(SOURCE, []).lines).toEqual(RESULTS)
  expect(lines).toEqual(RESULTS)
  const names = [...SOURCE.matchAll(/^ {2}(?:private )?(\w+)\(.*\): number/gm)].map((m) => m[1])
  expect(names.filter((name) => !holds(name))).toEqual(["plainCall", "innerCall", "afterArguments"])
})

test("the packet handler and packets' names are there only for a program that can use them", () => {
  const [lean, full] = [build(SOURCE), build(SOURCE + COMPUTED)]
  expect([lean.functions.includes("_onPacket"), lean.holds("playTone")]).toEqual([false, false])
  expect([full.functions.includes("_onPacket"), full.holds("playTone")]).toEqual([true, true])
  expect(full.lines).toEqual([...RESULTS, "9", "intensity"])
})

test("classes that share a name are told apart only if their objects can be followed", () => {
  const classOf = (name: string, size: number) =>
    `class ${name} { size = ${size}; save(): number { return this.size * ${size} } }`
  const names = ["Alone", "Returned", "Listed", "Either", "Or", "Cast", "Shadowed"]
  const source = `${names.map((name, index) => classOf(name, index + 2)).join("\n")}
    let alone: Alone
    function make(): Returned { return new Returned() }
    function saved(one: Alone): number { return one ? one.save() : 0 }
    console.log("" + saved(alone))
    alone = new Alone()
    const listed = new Listed(), list: { save(): number }[] = [listed]
    const either: Either = list.length ? new Or() : new Either()
    let cast = new Cast()
    cast = { save: () => 1 } as any
    const shadowed = new Shadowed()
    shadowed.save = () => 2
    console.log([saved(alone), make().save(), listed.save(), list[0].save(), either.save(), cast.save(), shadowed.save()].join())
    `
  const { lines, holds } = build(source)
  expect(lines).toEqual(["0", "4,9,16,16,36,1,2"])
  expect(names.filter((name) => !holds(name))).toEqual(["Alone", "Returned"])
})

test("a global that never changes is folded, with the code that it guards", () => {
  const { lines, holds } = build(`let hook: () => void
    let setLater: number
    let level = 3
    function report(): void { console.log("" + setLater + level + (hook ? "hooked" : "")) }
    function never(): void { hook = never }
    report()
    setLater = 1
    report()
    `)
  expect([lines, holds("hooked")]).toEqual([["undefined3", "13"], false])
})

test("strings and tables that share their bytes keep their values", () => {
  const { lines, holds } = build(`const texts = ["a long tail", "tail", "", "é tail", "l"]
    const tables = [hex\`0102030405060708090a\`, hex\`0203\`, hex\`02030405060708090a\`, hex\`\`, hex\`7461\`]
    console.log(texts.join() + tables.map((table) => table.toString("hex")).join())
    `)
  expect(lines).toEqual([
    "a long tail,tail,,é tail,l0102030405060708090a,0203,02030405060708090a,,7461",
  ])
  expect(holds("\0tail")).toBe(false)
})
