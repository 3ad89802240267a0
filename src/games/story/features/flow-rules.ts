import { Story, TOO_DEEP, Turn } from "../rules"
import { Op } from "../table-rules"
import { Hold, Manuscript } from "../text-rules"
import { Value } from "../value-rules"

export const MAX_THREADS = 50

/** A flow that waits for the thread that it started. */
interface Waiting {
  table: Buffer
  address: number
  locals: Value[]
  base: number
  count: number
  outer?: Waiting
}

function fork(turn: Turn, address: number): void {
  const outer = turn.thread as Waiting | undefined
  const count = outer ? outer.count + 1 : 1
  if (count > MAX_THREADS) return turn.finish(TOO_DEEP)
  const waiting: Waiting = {
    table: turn.table,
    address,
    locals: turn.locals.slice(0),
    base: turn.base,
    count,
    outer,
  }
  turn.thread = waiting
}

function join(turn: Turn): void {
  const waiting = turn.thread as Waiting | undefined
  if (!waiting) return
  turn.table = waiting.table
  turn.address = waiting.address
  turn.locals = waiting.locals
  turn.base = waiting.base
  turn.thread = waiting.outer
}

export function withThreads(story: Story): Story {
  story.extras[Op.Fork] = fork
  story.extras[Op.Join] = join
  return story
}

function offerFallback(turn: Turn, place: number): void {
  if (!turn.popValue()) return
  if (turn.fallback) turn.fallback.count += 1
  else turn.fallback = { place, locals: turn.localsFor(place), count: 1 }
}

/** The first fallback choice is taken when there is nothing else to go on with. */
function takeFallback(turn: Turn): void {
  const { fallback } = turn
  turn.fallback = undefined
  if (fallback && !turn.places.length) turn.goTo(fallback.place, fallback.locals)
}

export function withFallbacks(story: Story): Story {
  story.extras[Op.Fallback] = offerFallback
  story.extras[Op.TakeFallback] = takeFallback
  return story
}

/** `->-> elsewhere` returns, and then goes on with what follows it. */
export function withTunnelExits(story: Story): Story {
  story.extras[Op.Leave] = (turn: Turn): void => {
    const { table, address } = turn
    turn.goBack()
    turn.table = table
    turn.address = address
  }
  return story
}

export function withChoiceCount(story: Story): Story {
  story.extras[Op.ChoiceCount] = (turn: Turn): void =>
    turn.pushValue(turn.places.length + (turn.fallback?.count ?? 0))
  return story
}

const SPACES_AT = 2

/**
 * Pushes what `endTrim` needs to put things back if the function prints no word:
 *
 *      31       2        1        0
 *     |  spaces  | Hold.Function | |
 */
function beginTrim(turn: Turn): void {
  const { out } = turn
  turn.pushValue((out.spaces << SPACES_AT) | (out.holds & Hold.Function))
  out.holds |= Hold.Function
}

function endTrim(turn: Turn): void {
  const before = turn.popValue() as number
  const { out } = turn
  if (out.holds & Hold.Function) {
    out.spaces = Math.min(out.spaces, before >> SPACES_AT)
    out.holds &= ~Hold.Function | before
    return
  }
  out.broken = out.end < 0
  out.spaces = out.firmSpaces
  // To ink, a function has printed even if its words only went into a string.
  for (let outer: Manuscript | undefined = out.outer; outer; outer = outer.outer) {
    outer.holds &= ~Hold.Function
  }
}

/** Ink drops the line breaks before a function's words, and all white space after them. */
export function withPrintingFunctions(story: Story): Story {
  story.extras[Op.BeginTrim] = beginTrim
  story.extras[Op.EndTrim] = endTrim
  return story
}
