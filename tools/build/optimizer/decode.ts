// Turns a function's bytecode into statements.
import {
  type Func,
  type Node,
  node,
  type Place,
  RESULT,
  type Statement,
  statement,
  type Variable,
} from "./code"
import { lifetimesOf, moveLifetime, tidy } from "./flow"
import { JUMPS, LONG_NUMBER, NEGATIVE, Op, SHAPES, SMALL_INTEGERS } from "./ops"

/** What the numbers in a function's code stand for. */
export interface Context {
  funcs: Func[]
  globals: Variable[]
  /** A slot of this function's frame, or of the function so many levels further out. */
  variable(slot: number, levelsOut: number): Variable
  /** Offsets are asked for in order. */
  placeAt(offset: number): Place
  /** False for the jumps and returns that the compiler adds, at which nobody expects to stop. */
  isWritten(statement: Statement): boolean
}

export function decode(func: Func, code: Uint8Array, context: Context): void {
  const byOffset = new Map<number, Statement>()
  const jumps = new Map<Statement, number>()
  const stack: Node[] = []
  let offset = 0
  let start = 0

  const readNumber = (): number => {
    const first = code[offset++]
    if (first < LONG_NUMBER) return first
    let size = 0
    for (let left = first & 3; left >= 0; left--) size = (size << 8) | code[offset++]
    return first & NEGATIVE ? -size | 0 : size
  }

  // Zeros pad the code to a multiple of four bytes.
  while (code[offset]) {
    const at = offset
    const op: Op = code[offset++]
    const place = context.placeAt(at)
    if (op >= SMALL_INTEGERS.opcodeOfZero + SMALL_INTEGERS.min) {
      stack.push(node(Op.Integer, place, [], op - SMALL_INTEGERS.opcodeOfZero))
      continue
    }
    const { isStatement, hasNumber, operands } = SHAPES[op]
    const made = node(
      op,
      place,
      stack.splice(stack.length - operands),
      hasNumber ? readNumber() : 0,
    )
    resolve(made, context)
    if (op === Op.Closure) func.makesClosures = true
    if (!isStatement) {
      stack.push(made)
      continue
    }
    const whole = statement(made)
    byOffset.set(start, whole)
    if (JUMPS.has(op)) jumps.set(whole, at + made.number)
    start = offset
  }

  // A jump that can never run may lead past the end.
  for (const [jump, to] of jumps) jump.target = byOffset.get(to) ?? jump
  func.body = [...byOffset.values()]
  tidy(func)
  addStops(func, context)
  separateTemporaries(func)
}

function resolve(made: Node, context: Context): void {
  switch (made.op) {
    case Op.LoadResult:
    case Op.StoreResult:
      made.variable = RESULT
      break
    case Op.LoadLocal:
    case Op.StoreLocal:
      made.variable = context.variable(made.number, 0)
      break
    case Op.LoadClosure:
    case Op.StoreClosure:
      made.variable = context.variable(made.number, made.operands[0].number)
      made.variable.isCaptured = true
      break
    case Op.LoadGlobal:
    case Op.StoreGlobal:
      made.variable = context.globals[made.number]
      break
    case Op.Function:
    case Op.Closure:
      made.func = context.funcs[made.number]
  }
}

/** One for each run of statements on a line. */
function addStops({ body }: Func, context: Context): void {
  const lines = new Set<number>()
  let lastLine = -1
  for (const each of body) {
    const { place } = each
    if (place.line === lastLine || !context.isWritten(each)) continue
    each.stops.push({ place, isFirstOnLine: !lines.has(place.line), isEntry: !lines.size })
    lines.add((lastLine = place.line))
  }
}

const TRY_BOUNDS = new Set([Op.Try, Op.EndTry, Op.JumpOutOfTry])

/**
 * The compiler uses a temporary for one thing after another, and here each gets its own. One that a
 * `catch` or a `finally` may need becomes a local, which the passes leave alone.
 */
function separateTemporaries(func: Func): void {
  for (const lifetime of lifetimesOf(func, ({ kind }) => kind === "temporary")) {
    const outlivesTry = func.hasTry && [...lifetime.liveAfter].some(({ op }) => TRY_BOUNDS.has(op))
    const own: Variable = { kind: outlivesTry ? "local" : "temporary", slot: 0 }
    if (outlivesTry) func.locals.push(own)
    moveLifetime(lifetime, own)
  }
}
