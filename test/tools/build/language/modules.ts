export const MODULES = {
  "default exports": {
    "main.ts": `import add from "./add"; import Thing, { extra } from "./thing.js"; import table from "./table.ts"
      import named from "./named"; import { again, type Shape } from "./index"; import made from "./made"
      log(add(1, 2), new Thing().size, extra, table, named(), again(2, 2), made.n)`,
    "add.ts": `export default function (a: number, b: number) { return a + b }`,
    "thing.ts": `export default class { size = 3 }; export const extra = [4]`,
    "table.ts": `export default { rows: [1, 2] }`,
    "named.ts": `export default function named(n = 2): number { return n ? named(n - 1) + 1 : 0 }`,
    "made.ts": `const made = { n: 1 }; export default made`,
    "index.ts": `export { default as again } from "./add"; export interface Shape {}; export type * from "./thing"`,
  },
  "import * as, re-exports and shorthand": {
    "main.ts": `import * as rules from "./rules"; import * as pure from "./pure"; import { all, renamed, LIMIT } from "./index"
      rules.bump()
      const { double } = pure
      log(rules.count, rules.LIMIT, new rules.Piece().kind, rules.Kind.B, all.count, { renamed, LIMIT }, double(2), pure["double"](4))`,
    "rules.ts": `export let count = 0; export const LIMIT = 3; export function bump() { count++ }
      export enum Kind { A, B }; export class Piece { kind = Kind.B }`,
    "pure.ts": `export const double = (n: number) => n * 2; export const list = [1]`,
    "index.ts": `export * as all from "./rules"; export * from "./rules"; export { list as renamed } from "./pure"`,
  },
  "a module that is imported for its types does not run": {
    "main.ts": `import type { A } from "./a"; import { type B } from "./b"; import { Piece } from "./piece"; import { board } from "./board"
      import "./effect"
      log(board, new Piece())`,
    "a.ts": `log("a"); export interface A {}`,
    "b.ts": `log("b"); export interface B {}`,
    "piece.ts": `import { Board } from "./board"; export const START = [1]; export class Piece { on?: Board; at = START[0] }`,
    "board.ts": `import { Piece } from "./piece"; export class Board { piece = new Piece() }; export const board = new Board()`,
    "effect.ts": `log("effect")`,
  },
  namespaces: `
    namespace Maths { const hidden = [2]; export let calls = 0; export function double(n: number) { calls++; return n * hidden[0] }
      export namespace Deep.Down { export class Thing { n = double(4) } } }
    class Merged { static own = 1 }
    namespace Merged { export const extra = [2] }
    import Thing = Maths.Deep.Down.Thing
    Maths.calls += 10
    log(Maths.double(1), new Maths.Deep.Down.Thing(), new Thing().n, Maths.calls, Merged.own, Merged.extra)`,
}
