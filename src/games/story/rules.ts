import { Random } from "pocket-brick"
import { calculate } from "./operator-rules"
import {
  ALL_BUT_BIT_0,
  FieldBits,
  Header,
  JUMP_BYTES,
  Op,
  PLACE_BYTES,
  PLACE_KEPT_AT,
  SMALL_NUMBER,
  twoBytes,
  Word,
} from "./table-rules"
import { Manuscript } from "./text-rules"
import { Position, StoryOf, Value } from "./value-rules"

export type Story = StoryOf<Turn>

export const MAX_CHOICES = 100
/** Each call under way takes one, and another for each temporary that its caller still needs. */
export const MAX_LOCALS = 400

// Work is reckoned in the VM's ops.
export const MAX_WORK = 3_000_000
const SIMPLE_WORK = 60
const CALL_WORK = 110
const WORK_A_REPORT = 400

/** A step is an instruction, which takes 100 ops of MAX_WORK on average. */
export const TOO_MUCH_WORK = "it passes the limit of about 30,000 steps between two choices"
export const TOO_LONG = "it has too much text or too many choices at once"
export const TOO_DEEP = "too many functions, tunnels or threads are under way"
export const BAD_NUMBER = "a number is too large, or is divided by zero"
export const BAD_DICE = "RANDOM has no number to pick"
export const RAN_OUT = "it runs out of text and choices without an END"

/** A story's progress from one choice to the next. */
export class Turn {
  // `goTo` sets these four. `address` is in `table`, and the present temporaries begin at `base`.
  table!: Buffer
  address!: number
  locals!: Value[]
  base!: number
  /** How much of `stack` is in use. */
  depth = 0
  readonly stack: Value[] = []
  /** Where text goes: the prose, or a draft. */
  out: Manuscript
  running = true
  readonly memory: Value[]
  dice: Random
  readonly prose: Manuscript
  /** A paragraph for each choice. */
  readonly menu: Manuscript
  /** Where each choice leads, and the locals that it was offered with. The last turn has none. */
  places: number[] = []
  readonly keptLocals: Value[][] = []
  /** For each paragraph, the addresses of its picture and its tune. */
  readonly media: number[] = []
  /** Why the story could not go on. */
  fault = ""
  work = 0
  // These two are features/flow-rules.ts's.
  thread?: unknown
  fallback?: { place: number; locals: Value[]; count: number }

  constructor(
    readonly story: Story,
    position: Position,
    readonly player: string,
  ) {
    const memory = (this.memory = position.memory.slice(0))
    this.dice = new Random(memory[Word.Dice] as number)
    this.out = this.prose = new Manuscript(story.host.blitter)
    this.menu = new Manuscript(story.host.blitter)
    this.goTo(memory[Word.Place] as number, position.locals.slice(0))
  }

  /** The position that a choice leads to. */
  choose(index: number): Position {
    const memory = this.memory.slice(0)
    memory[Word.Place] = this.places[index]
    memory[Word.Dice] = this.dice.state
    return { memory, locals: this.keptLocals[index] }
  }

  /** Carries out a few instructions. Calls are dear, so the commonest are done in the loop itself. */
  playOn(): void {
    let table = this.table
    const memory = this.memory as number[]
    const stack = this.stack
    let at = this.address
    let depth = this.depth
    let work = 0
    for (; work < WORK_A_REPORT; work += SIMPLE_WORK) {
      const op = table[at]
      at += 1
      if (op >= SMALL_NUMBER) stack[depth++] = op - SMALL_NUMBER
      else if (op < Op.Load) {
        this.out.addWords(table, at + 1, table[at], op)
        at += table[at] + 1
        work += CALL_WORK
      } else if (op >= Op.Equal) {
        depth -= 1
        const result = calculate(
          op,
          stack[depth - 1] as number,
          stack[depth] as number,
          this.dice,
        ) as number
        stack[depth - 1] = op < Op.Add ? result : result | 0
        if (result - (result | 0) !== 0) {
          this.address = at
          return this.finish(op === Op.Roll ? BAD_DICE : BAD_NUMBER)
        }
      } else {
        const operand = table[at] | (table[at + 1] << 8)
        if (op < Op.Not) at += 2
        if (op < Op.JumpIf) {
          const word = operand >> FieldBits.WordAt
          const shift = (operand >> FieldBits.LowestBitAt) & FieldBits.Mask
          const most = ~(ALL_BUT_BIT_0 << (operand & FieldBits.Mask))
          const value = (memory[word] >> shift) & most
          if (op < Op.Count) stack[depth++] = op === Op.Load ? value : !value
          else if (op === Op.Count) memory[word] += +(value < most) << shift
          else if (op === Op.Store) memory[word] ^= (value ^ (stack[--depth] as number)) << shift
          else stack[depth++] = !!value
          continue
        }
        switch (op) {
          case Op.JumpIf:
            if (stack[--depth]) at = operand
            break
          case Op.Jump:
            at = operand
            break
          case Op.LoadWord:
            stack[depth++] = memory[operand]
            break
          case Op.StoreWord:
            memory[operand] = stack[--depth] as number
            break
          case Op.LoadLocal:
            stack[depth++] = this.locals[this.base + operand]
            break
          case Op.Not:
            stack[depth - 1] = !stack[depth - 1]
            break
          default:
            this.address = at
            this.depth = depth
            this.perform(op, operand)
            if (!this.running) return
            table = this.table
            at = this.address
            depth = this.depth
            work += op === Op.Offer ? 2 * CALL_WORK : CALL_WORK
        }
      }
    }
    this.address = at
    this.depth = depth
    this.work += work
    if (this.work > MAX_WORK) this.finish(TOO_MUCH_WORK)
  }

  pushValue(value: Value): void {
    this.stack[this.depth] = value
    this.depth += 1
  }

  popValue(): Value {
    this.depth -= 1
    return this.stack[this.depth]
  }

  finish(fault: string): void {
    this.running = false
    this.fault = fault
    if (fault) this.places = []
  }

  /** Ink gives each choice its own copy of the temporaries and tunnels as they are when it is offered. */
  localsFor(place: number): Value[] {
    return this.locals.slice(0, this.base + this.keptAt(place))
  }

  offer(place: number, text: Buffer, start: number, count: number): void {
    this.menu.addWords(text, start, count, Op.Line)
    this.keptLocals.push(this.localsFor(place))
    if (this.places.push(place) > MAX_CHOICES) this.finish(TOO_LONG)
  }

  /** `locals` ends at `end` with the temporaries that the place keeps. */
  goTo(place: number, locals: Value[], end = locals.length): void {
    this.locals = locals
    this.base = end - this.keptAt(place)
    this.table = this.story.table
    this.address = twoBytes(this.table, Header.Places + place * PLACE_BYTES)
  }

  goBack(): void {
    const { locals, base } = this
    if (base) this.goTo(locals[base - 1] as number, locals, base - 1)
    else this.finish(RAN_OUT)
  }

  private keptAt(place: number): number {
    return this.story.table[Header.Places + PLACE_KEPT_AT + place * PLACE_BYTES]
  }

  private perform(op: Op, operand: number): void {
    const out = this.out
    switch (op) {
      case Op.Offer: {
        const start = this.address + 1
        const count = this.table[this.address]
        this.address = start + count
        if (this.popValue()) this.offer(operand, this.table, start, count)
        break
      }
      case Op.LineBreak:
        return out.addLineBreak()
      case Op.Space:
        return out.addSpace()
      case Op.StoreLocal:
        this.locals[this.base + operand] = this.popValue()
        break
      case Op.Skip:
        this.address += JUMP_BYTES * Math.min(this.popValue() as number, operand)
        break
      case Op.Print: {
        const value = this.popValue() as number | undefined
        if (value !== undefined) out.addString("" + value)
        break
      }
      case Op.Call: {
        const place = this.popValue() as number
        this.base += this.keptAt(place) + 1
        this.locals[this.base - 1] = place
        if (this.base > MAX_LOCALS) this.finish(TOO_DEEP)
        else this.address = operand
        break
      }
      case Op.Return:
        return this.goBack()
      case Op.Tag:
        return out.addTag()
      case Op.Picture:
      case Op.Tune:
        if (!out.outer) this.media[2 * (out.paragraphs - 1) + op - Op.Picture] = operand
        break
      case Op.Done:
      case Op.RunOut:
      case Op.End:
        if (op === Op.End) this.places = []
        if (out.hasOverflowed || this.menu.hasOverflowed) this.finish(TOO_LONG)
        else this.finish(op === Op.RunOut && !this.places.length ? RAN_OUT : "")
        break
      case Op.Duplicate:
        return this.pushValue(this.stack[this.depth - 1])
      case Op.Drop:
        this.popValue()
        break
      case Op.PrintName:
        this.popValue()
        return out.addString(this.player)
      case Op.Push:
        return this.pushValue(operand)
      case Op.Void:
        return this.pushValue(undefined)
      case Op.Glue:
        return out.addGlue()
      default:
        this.story.extras[op](this, operand)
    }
  }
}
