export const STATEMENTS = {
  "do…while": `
    let n = 0
    do { n++; if (n === 2) continue; if (n === 5) break; log(n) } while (n < 9)
    do log("once"); while (false)`,
  labels: `
    outer: for (let i = 0; i < 4; i++) {
      inner: for (const j of [0, 1, 2]) {
        switch (i) { case 0: continue outer; case 1: if (j) break inner; break; case 3: break outer }
        try { if (j === 1) continue outer } finally { log("finally", i, j) }
      }
      log("after", i)
    }
    block: { log("in"); if (log) break block; log("never") }
    one: two: while (true) { do { break one } while (true) }
    let n = 0
    again: do { skip: { if (n++ < 2) continue again; break skip } break } while (true)
    log(n)`,
  switch: `
    function name(n: unknown) {
      let out = ""
      switch (n) { case 1: out += "one"; default: out += inner(); function inner() { return "other" }
        case "x": { out += "x"; break } case null: return "null" }
      switch (true) { case n === 1: return out + "!" }
      return out
    }
    log([1, 2, "x", null].map(name))`,
  "try, catch and finally": `
    function run(n: number) {
      for (const turn of [0, 1]) {
        try { try { if (n === 0) return "early"; if (n === 1) throw { code: 4 }; if (n === 2) continue } finally { log("inner") } }
        catch ({ code, extra = 1 }: any) { return code + extra }
        finally { if (n === 3) return "late" }
      }
      try { throw 1 } catch { return "end" }
    }
    log([0, 1, 2, 3].map(run))`,
  "for…of and for…in": `
    let item: number, key: string
    const holder = { last: 0 }
    for (item of [1, 2]) log(item)
    for (holder.last of [3, 4]);
    for (key in { a: 1, b: 2 }) log(key)
    const shrinking: any = { 5: 0, a: 1, b: 2, 1: 3 }
    for (key in shrinking) log(key, delete shrinking.b)
    for (const [k, [v = 0]] of new Map([["a", [1]], ["b", []]])) log(k, v)
    for (const n of new Set([1, 1, 2])) log(n)
    for (const at in [7, 8]) log(at)
    for (const letter of "héé") log(letter === "é")
    for (const { x, y = 0 } of [{ x: 1, y: 2 }, { x: 3 }]) log(x, y)
    for ([item, key] of [[9, "z"]] as [number, string][]) log(item, key, holder)`,
  iterables: `
    const range: any = {
      to: 3,
      [Symbol.iterator]() {
        let n = 0
        return { next: () => ({ done: n >= this.to, value: n++ }), return() { log("closed"); return { done: true } } }
      },
    }
    class Bag { items = [4, 5]; [Symbol.iterator]() { return this.items[Symbol.iterator]() } }
    function first(all: any) { for (const each of all) return each }
    for (const n of range) log(n)
    const [a, ...rest] = range, [b] = range, [c, ...letters] = "abc"
    log(a, rest, b, c, letters, [...range, ..."hi"], ...range)
    log(first(range), first(new Bag()), first("xy"), first([]))`,
  destructuring: `
    const source = { a: 1, b: { c: [2, [3, 4]] as any }, "d-e": 5, f: undefined as number, 7: "seven" }
    const which = "a" + ""
    const { a, b: { c: [two, [, four]] }, "d-e": five, f = a + 5, 7: seven, ...none } = source
    const { [which as "a"]: picked, ...others } = source
    log(a, two, four, five, f, seven, none, picked, others.b)
    let x = 1, y = 2, list = [1, 2, 3], more: number[]
    ;[x, y] = [y, x]
    ;[list[0], list[2]] = [list[2], list[0]]
    ;[x = 8, , ...more] = [undefined, 1, 2, 3]
    log(x, y, list, more, ({ x, y = 6, z: list[1] = 0 } = { x: 4, z: 5 } as any), x, y, list)`,
  "optional chains": `
    const none: any = null, some: any = { a: { b: () => ({ c: 1 }) }, list: [1, 2], zero: 0 }
    let calls = 0
    const at = () => calls++
    log(none?.a?.b, none?.a.b.c, none?.[at()], none?.(), some?.a?.b?.().c, some.q?.()?.c, some.list?.[at()], calls)
    log(some?.a.b(none?.x, some?.zero)?.c, some?.a!.b().c, none?.x ?? "else", (none?.x)?.y, delete none?.x, delete some?.zero, some.zero)
    some.list?.push(3); none?.push(at()); log(some.list, calls)`,
  "logical and compound assignment": `
    const o: any = { half: 0.5, zero: 0, text: "" }
    let calls = 0, total = 1
    const get = () => (calls++, o)
    get().a ??= 1; get().a ??= 2; get().half ||= 9; get().zero ||= 7; get().text &&= "x"; get().a &&= 3
    log(o, calls, (o.b ??= []).push(1))
    const bump = () => (total += 10)
    total += bump(); o.a *= (o.a = 5); total **= 2
    ++o.a; --get().a; o.a++, o.a++
    log(total, o.a, ++o.a + o.a++)`,
  "in, ==, delete, void and typeof": `
    class P { field = 1; method() {} }
    const o: any = { a: undefined, 1: 0 }, values: any[] = [0, 1, "", "1", "1x", " 1 ", true, false, null, undefined, NaN, o]
    log("a" in o, 1 in o, "b" in o, "method" in new P(), 0 in [1], 1 in [1], "length" in [], "z" in [])
    for (const a of values) log(values.map((b) => +(a == b)).join(""), a != 1)
    const list = [1, 2]
    log(delete o.a, delete o.none, delete list[0], list[0], list.length, o, void log("void"), [1, , 2].length)
    log([1, "", P, null, undefined, [], true].map((each) => typeof each))`,
  "what only TypeScript sees": `
    const sizes = { small: [1] } satisfies Record<string, number[]>
    const pair = [1, "a"] as const
    let n: number | undefined = 1
    n!++; (n as number) += 2; sizes.small[0]! *= 3; (<any>sizes).big = n!
    function same<const T>(it: T) { return it }
    const ofNumber = same<number>
    type Result = { ok: true; value: number } | { ok: false; error: string }
    const show = (result: Result) => (result.ok ? result.value : result.error)
    const mixed = [1, "a"].filter((each) => typeof each === "string")
    const loose = {}, untyped = (key) => (loose[key] = 0.5) && key + 1
    log(untyped("a"), untyped(1), loose)
    const state = { chosen: null, list: [] }
    log(sizes, pair, ofNumber(2), same(["x"])[0], show({ ok: false, error: "no" }), mixed.length, state)`,
  enums: `
    const BASE = 10
    enum Colour { Red, Green = 5, Blue, Both = Green | 2 }
    enum Way { Up = "up", Down = "down" }
    enum Later { A = BASE, B = A + 1 }
    const enum Flag { On = 1 << 3 }
    function local() { enum Inner { X, Y } return Inner[Inner.Y] }
    const name = "Blue" as keyof typeof Colour
    log(Colour[5], Colour[name], Colour["Red"], Colour, Object.values(Way), Later.B, Flag.On, local())`,
}
