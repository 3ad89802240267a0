import { Random } from "../../src/core/random"

// Nearly everything here has an effect, and each effect is noted, so that a change of order shows.
const PRELUDE = `
let trail = 0, shared = 1, fuel = 20
const later: (() => number)[] = []
function note(n: number): number { trail = (Math.imul(trail, 31) + n) | 0; return n & 15 }
function bump(): number { return (shared = (shared + 3) & 63) }
function wide(a: number, b: number, c: number, d = 4, ...more: number[]): number {
  for (const each of [a, b, c, d, ...more]) note(each)
  return more.length
}
interface Cell { value: number; next?: Cell }
class Base implements Cell {
  static made = 0
  #held = ++Base.made
  next?: Cell
  get value() { note(1); return this.#held }
  set value(to: number) { note(2); this.#held = to & 255 }
  twice(n: number): number { return note(n) + this.#held++ }
}
class Child extends Base {
  get value() { return super.value + note(3) }
  set value(to: number) { super.value = to + bump() }
  twice(n: number): number { return [n].map((each) => super.twice(each) + this.value)[0] }
}
const base = new Base(), child = new Child(), list = [1, 2, 3, 4]
const plain: Cell = { value: 5, next: child }
const literal: Cell = { get value() { return note(shared) }, set value(to) { shared = to & 63 }, next: plain }
const cells = [base, child, plain, literal]
const spare: { n?: number } = {}
function* upTo(n: number): any { for (let i = 0; i < (n & 3); i++) yield note(i) }
`

/** A module that mixes the constructs that the build lowers. It ends, and logs what it did. */
export function generatedTypeScript(seed: number): string {
  const dice = new Random(seed)
  const pick = (choices) => choices[dice.below(choices.length)]
  const one = (makers) => pick(makers)()
  let names = 0
  const fresh = () => `v${names++}`

  /** `readable` and `writable` are variables, and `labels` those of the loops around. */
  const inner = (scope, more) => ({ ...scope, ...more })
  const withNames = (scope, added, isWritable) =>
    inner(scope, {
      readable: [...scope.readable, ...added],
      writable: isWritable ? [...scope.writable, ...added] : scope.writable,
    })
  const inFunction = (scope) => inner(scope, { labels: [], yields: false })

  const cell = (scope, depth) =>
    one([
      () => pick(["base", "child", "plain", "literal"]),
      () => `cells[${value(scope, depth)} & 3]`,
    ])

  const target = (scope, depth) =>
    one([
      () => pick(scope.writable),
      () => pick(scope.writable),
      () => `${cell(scope, depth)}.value`,
      () => `(${cell(scope, depth)} as any)["val" + "ue".slice(0)]`,
      () => `list[${value(scope, depth)} & 3]!`,
    ])

  function value(scope, depth) {
    if (depth <= 0)
      return one([() => `note(${dice.below(9)})`, () => pick(scope.readable), () => "bump()"])
    const [any, place] = [() => value(scope, depth - 1), () => target(scope, depth - 1)]
    const many = (count) => Array.from({ length: count }, any).join(", ")
    return one([
      () => `((${any()} ${pick(["+", "-", "^"])} ${any()}) & 255)`,
      () => `(${place()} ${pick(["=", "^=", "|=", "&=", "||=", "&&="])} ${any()})`,
      () => pick([`(${place()}++)`, `(--${place()})`]),
      () => `(${any()} ${pick(["==", "!=", "<"])} ${any()} ? ${any()} : ${any()})`,
      () => `(${any()} ${pick(["&&", "||"])} ${any()})`,
      () => `(${cell(scope, depth - 1)}.next?.next?.value ?? ${any()})`,
      () => `(${cell(scope, depth - 1)}.next?.[(note(${any()}), "value" as const)] ?? 0)`,
      () => `(${pick(["base", "child"])}.twice(${any()}) & 255)`,
      () => `wide(${many(pick([3, 4]))}${pick(["", ", 5, bump(), shared, 8, bump(), shared"])})`,
      () => `wide(${many(3)}, 0, ...upTo(${any()}), ...list)`,
      () =>
        `(delete spare.n, ${any()} & 1 && (spare.n = 1), "n" in spare ? ${any()} : (spare.n ??= ${any()}))`,
      () => `[${any()}].map((each) => each + ${value(inFunction(scope), depth - 1)})[0]`,
      () => `({ k: ${any()}, get(n: number) { return this.k + n } }).get(${any()})`,
      () => (scope.yields ? `((yield ${any()}) as number)` : any()),
    ])
  }

  function block(scope, depth, length = 1 + dice.below(2)) {
    const lines = []
    for (let left = length; left > 0; left--) {
      if (dice.below(3)) {
        lines.push(statement(scope, depth))
        continue
      }
      const [a, b] = [fresh(), fresh()]
      const [any, isLet] = [() => value(scope, 1), dice.below(2)]
      const declared = one([
        () => `${a} = ${any()}, ${b} = ${any()}`,
        () => `[${a} = ${any()}, , ${b} = ${any()}] = ${pick(["list", `upTo(${any()})`])}`,
        () => `{ value: ${a}, next: { value: ${b} } = plain } = ${cell(scope, 1)} as Cell`,
      ])
      lines.push(`${isLet ? "let" : "const"} ${declared};`)
      scope = withNames(scope, [a, b], isLet)
    }
    return `{\n${lines.join("\n")}\n}`
  }

  function loop(scope, depth) {
    const [label, name] = [fresh(), fresh()]
    const body = (isNamed, isWritable = false) => {
      const labelled = inner(scope, { labels: [...scope.labels, label] })
      const rest = block(isNamed ? withNames(labelled, [name], isWritable) : labelled, depth - 1)
      return `{ if (fuel-- < 0) break; ${rest} }`
    }
    return `${label}: ${one([
      () => `for (let ${name} = 0; ${name} < 3; ${name}++) ${body(true, !dice.below(3))}`,
      () => `for (const ${name} of upTo(${value(scope, 1)})) ${body(true)}`,
      () => `for (let ${name} of upTo(${value(scope, 1)})) ${body(true, true)}`,
      () => `for (const { value: ${name} } of [plain, child]) ${body(true)}`,
      () => `do ${body(false)} while (${value(scope, 1)} & 1);`,
    ])}`
  }

  function statement(scope, depth) {
    const any = () => value(scope, pick([0, 1, 1, 2]))
    const jump = () => `${pick(["break", "continue"])} ${pick(["", ...scope.labels])};`
    const simple = [
      () => `note(${any()});`,
      () => `${any()};`,
      () => `[${target(scope, 0)}, ${target(scope, 0)}] = [${any()}, ${any()}];`,
      () => `({ value: ${target(scope, 1)} } = ${cell(scope, 1)});`,
      () => `if (later.length < 12) later.push(() => ${value(inFunction(scope), 1)});`,
      () => `if (${any()} & 1) ${scope.labels.length ? jump() : `return ${any()};`}`,
      () => `if ((${any()} & 7) === 3) ${pick(["throw", "return"])} ${any()};`,
    ]
    if (depth <= 0) return one(simple)
    const inside = () => block(scope, depth - 1)
    const guarded = () => block(inner(scope, { yields: false }), depth - 1)
    const thrown = fresh()
    return one([
      () => one(simple),
      () => loop(scope, depth),
      () => loop(scope, depth),
      () => `if (${any()} & 1) ${inside()} else ${inside()}`,
      () =>
        `switch (${any()} & 3) { case 0: ${inside()} default: ${inside()} break; case 2: ${inside()} }`,
      () =>
        `try ${guarded()} catch (${thrown}: any) ${block(withNames(scope, [thrown], true), depth - 1)}`,
      () => `try ${guarded()} finally ${inside()}`,
    ])
  }

  const top = {
    readable: ["shared", "own"],
    writable: ["shared", "own"],
    labels: [],
    yields: false,
  }
  const body = (scope) => block(scope, 2, 4).replace(/\}$/, "return 0 }")
  return `${PRELUDE}
function run(own: number): number ${body(top)}
function* steps(own: number): any ${body(inner(top, { yields: true }))}
for (const start of [1, 2]) {
  try { log(run(start)) } catch (thrown) { log("threw", thrown) }
  const running = steps(start)
  try { for (let sent = 0; sent < 5; sent++) log(running.next(sent)) } catch (thrown) { log("threw", thrown) }
  log(later.map((each) => each()), trail, shared, list, base.value, plain.value)
}`
}
