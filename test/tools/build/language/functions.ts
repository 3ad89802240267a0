export const FUNCTIONS = {
  overloads: `
    function size(it: string): number
    function size(it: number[], extra: number): number
    function size(it: string | number[], extra = 0) { return it.length + extra }
    class K { of(n: number): string; of(n: string): string; of(n: any) { return typeof n } }
    function outer() { function inner(n: number): number; function inner(n: any) { return n + 1 } return inner(1) }
    log(size("ab"), size([1], 5), new K().of(1), outer())`,
  "this in inner functions": `
    class Scale {
      by = 3
      handler = (n: number) => n * this.by
      all(list: number[]) { return list.map((n) => list.map((m) => n * m * this.by)) }
    }
    const { handler } = new Scale()
    const tally = { n: 0, add(k: number) { [1, 2].forEach(() => (this.n += k)); return this }, old: function () { return this.n } }
    const copy = { ...tally, n: 50 }
    log(handler(2), new Scale().all([1, 2]), tally.add(1).add(2).old(), copy.add(1).n)`,
  parameters: `
    function a({ x, y = 2, inner: { z } = { z: 9 } }: any, [first, , third = x, ...more]: number[] = [7]) { return [x, y, z, first, third, more] }
    function b({ n } = { n: 1 }, m = n * 2, ...[p, q]: number[]) { return [n, m, p, q] }
    log(a({ x: 1 }), a({ x: 1, y: null, inner: { z: 0 } }, [1, 2, 3, 4, 5]), b(), b({ n: 4 }, undefined, 1, 2))
    log([[1, 2], [3, 4]].map(([k, v], at) => k * v + at), [{ v: 1 }].map(({ v }) => v))`,
  "many arguments": `
    function sum(a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number, i: number, j: number, k = 100) {
      return [a, b, c, d, e, f, g, h, i, j, k]
    }
    let n = 0
    class Wide { all: number[]; constructor(...all: number[]) { this.all = all } }
    log(sum(n++, n++, n, n++, 5, 6, 7, 8, n++, n), new Wide(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18).all)
    log(1, 2, 3, 4, 5, 6, 7, n + (n + (n + (n + (n + (n + (n + (n + (n + (n + (n + n)))))))))))
    const list = [0]
    log(list.push(...sum(1, 2, 3, 4, 5, 6, 7, 8, 9, 10), 5, ...sum(1, 2, 3, 4, 5, 6, 7, 8, 9, 10)), list)`,
  "a value on some paths only": `
    function sign(n: number) { if (n > 0) return 1; if (n < 0) return }
    log(sign(1), sign(-1), sign(0))`,
  "hoisting and var": `
    log(early(), typeof later)
    function early() { return inner() + (count === undefined ? 1 : 0); function inner() { return 1 } }
    var later = 1, count: number
    function loops(flag: boolean) {
      if (flag) { var found = 1 }
      const all = []
      for (var i = 0; i < 3; i++) { var kept; kept = (kept ?? 0) + 1; all.push(() => i) }
      for (var item of [4, 5]) var { length } = "abc"
      return [found, i, kept, all[0](), item, length]
    }
    { var inBlock = 2 }
    function reads() { return inBlock }
    for (const flag of [true, false]) log(loops(flag), reads())`,
  "a function expression's own name": `
    const make = (base: number) => function down(n: number): number { return n ? down(n - 1) : base }
    const one = make(1), two = make(2)
    log(one(3), two(3))`,
  "closures over a loop's variables": `
    const made: (() => unknown)[] = []
    for (let i = 0; i < 3; i++) made.push(() => i)
    for (const [k, v] of [[1, 2], [3, 4]]) { const sum = k + v; made.push(() => () => k + sum) }
    for (const key in { a: 1, b: 2 }) made.push(() => key)
    for (let i = 0; i < 6; i++) { made.push(() => i); i++ }
    function inside() {
      let turn = 0
      while (turn < 2) {
        let own = turn++
        const walk = (n: number): number => (n ? walk(n - 1) : own)
        made.push(() => ++own, () => walk(2), named, { get it() { return own } }.it ? named : () => turn)
        function named() { return [own, late] }
        const late = own * 10
        try { throw turn } catch (thrown) { made.push(() => thrown) }
        switch (turn) { case 1: let chosen = 1; made.push(() => chosen++) }
        ;[1].forEach((n) => made.push(() => n + late))
      }
    }
    inside()
    log(made.map((each) => { const it = each(); return typeof it === "function" ? it() : it }))
    for (let i = 0; i < 2; i++) for (let j = 0; j < 2; j++) log([1, 2].map((n) => n * i + j))`,
  "functions are equal to themselves": `
    function plain() {}
    const make = (n: number) => () => n
    const one = make(1), held = { plain, one }
    const entries = [{ run: one }, { run: make(2) }, { run: plain }]
    log(held.plain === plain, held.one === one, held.one === make(1), entries.filter(({ run }) => run !== one).length)
    log([one].indexOf(held.one))`,
  generators: `
    function* count(from: number, to: number) { for (let n = from; n <= to; n++) yield n; return "done" }
    function* both(): any { const result = yield* count(1, 2); yield result; yield* [7, 8]; yield* "ab" }
    function* echo(): any { let total = 0; while (true) total = total + (yield total) * 2 + [1, yield -1][1] }
    class Tree {
      constructor(public value: number, public kids: Tree[] = []) {}
      *[Symbol.iterator](): any { yield this.value; for (const kid of this.kids) for (const value of kid as any) yield value }
    }
    const talk = echo()
    log([...(count(1, 3) as any)], [...both()], talk.next(), talk.next(2), talk.next(5), talk.return(1), talk.next())
    log([...(new Tree(1, [new Tree(2, [new Tree(3)]), new Tree(4)]) as any)])
    const source: any = count(1, 9)
    for (const n of source) if (n === 2) break
    const [a, b] = count(5, 1e9) as any
    const closures = { *each() { for (const n of [1, 2]) yield () => n } }
    log(source.next(), a, b, [...(closures.each() as any)].map((each) => each()))`,
  "a generator as a class's iterator": `
    class Pair { get length() { return 2 } *[Symbol.iterator](): Iterator<number> { yield 4; yield 5 } }
    log(Array.from(new Pair()), new Set(new Pair()).size, Math.max(...new Pair()))`,
  "a call that is returned counts as awaited": `
    const next = async (n: number) => n + 1
    async function either(n: number) { return n ? next(n) : next(9) }
    const twice = async (n: number) => next(await (next(n)))
    log(await either(0), await twice(1))`,
  "a recursion of more instructions than the VM allows at once": `
    const fib = (n: number): number => (n < 2 ? n : fib(n - 1) + fib(n - 2))
    class Queens {
      count(placed: number[]): number { return placed.length === 6 ? 1 : this.free(placed).reduce((sum, x) => sum + this.count([...placed, x]), 0) }
      free(placed: number[]) { return [0, 1, 2, 3, 4, 5].filter((x) => placed.every((other, y) => other !== x && Math.abs(other - x) !== placed.length - y)) }
    }
    log(fib(20), new Queens().count([]))`,
  "tagged templates": `
    function tag(strings: any, ...values: number[]) { return [strings, values] }
    log(tag\`a\${1}\\n\${2}\`, tag\`\`)`,
}
