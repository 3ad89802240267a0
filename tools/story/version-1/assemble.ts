import { Word } from "../../../src/games/story/table-rules"
import { link, type Linked, numberParts, type Part, sizeOf, u16 } from "../linker"
import { Kind, reachable } from "../listing"
import { bitsFor, countLimit, type Field, fieldOperand, packFields } from "../memory"
import { type OldAction, OldOp, type OldProgram, type OldValue } from "./program"

export interface OldTable extends Linked {
  fields: Map<OldValue, Field>
}

const MAX_RUN = 255

const push = (value: number): Part[] =>
  numberParts(value, {
    small: OldOp.SmallNumber,
    push: OldOp.Push,
    add: OldOp.Add,
    subtract: OldOp.Subtract,
    multiply: OldOp.Multiply,
  })

const originsOf = (value: OldValue): OldValue[] => [...reachable([value], (one) => one.sources)]

export function oldKindsOf(value: OldValue): number {
  return originsOf(value).reduce((kinds, origin) => kinds | origin.kinds, 0)
}

export function assembleOld({ instructions }: OldProgram): OldTable {
  const read = new Set(
    instructions.flatMap((one) => {
      if (one.is === "call") return [one.callee.returnAddress]
      return one.is === "load" ? [one.cell] : []
    }),
  )
  const widths = [...read].map((cell): [OldValue, number] => [
    cell,
    bitsFor(cell.counts ? countLimit(cell) : Math.max(...originsOf(cell).map(({ max }) => max))),
  ])
  const bitsUsed = new Array<number>(Word.Fields).fill(32)
  const pack = (isSaved: boolean): Map<OldValue, Field> =>
    packFields(
      widths.filter(([{ frame }]) => (frame?.kind !== "function") === isSaved),
      bitsUsed,
    )
  const saved = pack(true)
  const savedWords = bitsUsed.length
  const fields = new Map([...saved, ...pack(false)])

  const isLineBreak = (one: OldAction): boolean => one.is === "plain" && one.op === OldOp.LineBreak
  const encoded = instructions.map((one, index) =>
    isLineBreak(one) && isLineBreak(instructions[index + 1]) ? [] : encode(one, index, fields),
  )
  return { ...link([savedWords, bitsUsed.length], encoded), fields }
}

function encode(one: OldAction, index: number, fields: OldTable["fields"]): Part[] {
  const next = { instruction: index + 1 }
  const drop = [OldOp.JumpIf, next]
  const access = (op: OldOp, cell: OldValue): Part[] => {
    const field = fields.get(cell)
    return field ? [op, ...u16(fieldOperand(field))] : drop
  }
  switch (one.is) {
    case "enter":
      return []
    case "drop":
      return drop
    case "plain":
      return [one.op]
    case "number":
      return push(one.value)
    case "words":
      return words(one.bytes)
    case "media":
      return [one.op, { data: one.bytes }]
    case "go":
      return [one.op, { instruction: one.target.at }]
    case "load":
      return access(OldOp.Load, one.cell)
    case "store":
      return access(OldOp.Store, one.cell)
    case "return":
      return access(OldOp.Return, one.cell)
    case "call": {
      const keepReturn = [OldOp.Push, next, ...access(OldOp.Store, one.callee.returnAddress)]
      return [...keepReturn, OldOp.Jump, { instruction: one.callee.entry.at }]
    }
    case "count": {
      const { cell } = one
      if (!fields.has(cell)) return []
      if (countLimit(cell) === 1) return [...push(1), ...access(OldOp.Store, cell)]
      const step = cell.cycle
        ? [...push(cell.cycle), OldOp.Remainder, ...push(1), OldOp.Add]
        : [...push(1), OldOp.Add, ...push(countLimit(cell)), OldOp.Min]
      return [...access(OldOp.Load, cell), ...step, ...access(OldOp.Store, cell)]
    }
    case "print": {
      const kinds: Kind = oldKindsOf(one.cell)
      if (kinds === Kind.Number) return [OldOp.PrintNumber]
      if (kinds !== Kind.Truth) return kinds === Kind.Name ? [OldOp.PrintName, ...drop] : drop
      const sayFalse = [...words(Buffer.from("false")), OldOp.Jump, next]
      const sayTrue = { instruction: index, offset: 3 + sizeOf(sayFalse) }
      return [OldOp.JumpIf, sayTrue, ...sayFalse, ...words(Buffer.from("true"))]
    }
  }
}

function words(bytes: Uint8Array): Part[] {
  if (!bytes.length) return []
  const run = bytes.subarray(0, MAX_RUN)
  return [
    OldOp.Words,
    { data: Uint8Array.of(run.length, ...run) },
    ...words(bytes.subarray(MAX_RUN)),
  ]
}
