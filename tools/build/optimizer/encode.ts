// Turns statements back into bytecode, with each jump in as few bytes as it needs.
import type { Func, Node, Place, Statement, Stop } from "./code"
import { LONG_NUMBER, NEGATIVE, Op, SHAPES, SMALL_INTEGERS } from "./ops"

export interface Encoded {
  code: Uint8Array
  /** Each holds from its offset to the next one's. */
  places: { offset: number; place: Place }[]
  stops: { offset: number; stop: Stop }[]
}

function numberOf({ number, variable, func }: Node): number {
  return variable?.slot ?? func?.index ?? number
}

function isSmallInteger({ op, number }: Node): boolean {
  return op === Op.Integer && number >= SMALL_INTEGERS.min && number <= SMALL_INTEGERS.max
}

function numberSize(number: number): number {
  if (number >= 0 && number < LONG_NUMBER) return 1
  return 1 + Math.ceil((32 - Math.clz32(Math.abs(number))) / 8)
}

/** In bytes, with one for the distance of a jump. */
export function sizeOf(root: Node | Statement): number {
  if (isSmallInteger(root)) return 1
  let size = 1
  if ("target" in root && root.target) size += 1
  else if (SHAPES[root.op].hasNumber) size += numberSize(numberOf(root))
  for (const operand of root.operands) size += sizeOf(operand)
  return size
}

export function sizeOfAll(statements: Statement[]): number {
  return statements.reduce((sum, statement) => sum + sizeOf(statement), 0)
}

/** Each jump's distance, from its opcode. One that grows may put others out of reach, so this repeats. */
function jumpDistances(body: Statement[]): number[] {
  const sizes = body.map(sizeOf)
  const extra = body.map(() => 0)
  for (;;) {
    const starts = [0]
    sizes.forEach((size, index) => starts.push(starts[index] + size + extra[index]))
    const distances = body.map(({ target }, index) =>
      target ? starts[target.index] - (starts[index] + sizes[index] - 2) : 0,
    )
    const needed = distances.map((distance) => numberSize(distance) - 1)
    if (needed.every((bytes, index) => bytes === extra[index])) return distances
    extra.splice(0, extra.length, ...needed)
  }
}

export function encode({ body }: Func): Encoded {
  const bytes: number[] = []
  const places: Encoded["places"] = []
  const stops: Encoded["stops"] = []

  const writeNumber = (number: number): void => {
    const following = numberSize(number) - 1
    if (!following) return void bytes.push(number)
    bytes.push(LONG_NUMBER | (number < 0 ? NEGATIVE : 0) | (following - 1))
    for (let left = following - 1; left >= 0; left--)
      bytes.push((Math.abs(number) >>> (8 * left)) & 0xff)
  }
  const write = (root: Node, place: Place, number: number): void => {
    // A load or a constant cannot fail, so it needs no place of its own.
    for (const each of root.operands)
      write(each, each.operands.length ? each.place : place, numberOf(each))
    if (places.at(-1)?.place !== place) places.push({ offset: bytes.length, place })
    if (isSmallInteger(root)) return void bytes.push(SMALL_INTEGERS.opcodeOfZero + number)
    bytes.push(root.op)
    if (SHAPES[root.op].hasNumber) writeNumber(number)
  }

  const distances = jumpDistances(body)
  body.forEach((statement, index) => {
    for (const stop of statement.stops) stops.push({ offset: bytes.length, stop })
    write(statement, statement.place, statement.target ? distances[index] : numberOf(statement))
  })
  while (bytes.length % 4) bytes.push(0)
  return { code: Uint8Array.from(bytes), places, stops }
}
