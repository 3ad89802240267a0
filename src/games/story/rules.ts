import { Random } from "../../core/random"
import { Copy, Manuscript, Paragraph } from "./text-rules"

/**
 * The instructions that tools/story compiles ink to, the commonest first. They work on a stack of
 * integers. A byte from SMALL_NUMBER up pushes how far above that it is.
 */
export enum Op {
  // These take a field of the memory: its word << 10 | its lowest bit << 5 | its width - 1.
  Load,
  Store,
  Return,
  // These take an address in the table, but for Push.
  Words,
  JumpIf,
  Offer,
  Jump,
  Push,
  Fallback,
  Picture,
  Tune,
  // These take nothing.
  LineBreak,
  StartChoice,
  Space,
  Duplicate,
  Tag,
  Glue,
  PrintNumber,
  PrintName,
  Done,
  RunOut,
  End,
  // These turn two numbers into one.
  Equal,
  And,
  Less,
  Greater,
  Add,
  Subtract,
  Min,
  Max,
  Or,
  Roll,
  Multiply,
  Divide,
  Remainder,
}

export const SMALL_NUMBER = 64

/** The bytes that start a table: how many words of memory are saved, and how many there are. */
export enum Header {
  SavedWords,
  Words,
  Code,
}

/** The words that start the memory. The story's variables and counts follow. */
export enum Word {
  Address,
  Dice,
  Fields,
}

export const MAX_STEPS = 30_000
export const MAX_CHOICES = 100
const FLOOD = 2000

export const ENDLESS = "it goes round and round without offering a choice"
export const TOO_LONG = "it has too much text or too many choices at once"
export const BAD_NUMBER = "a number is too large, or is divided by zero"
export const BAD_DICE = "RANDOM has no number to pick"
export const RAN_OUT = "it runs out of text and choices without an END"

/** Where a story begins. */
export function firstMemory(seed: number): number[] {
  return [Header.Code, seed]
}

/** A story's progress from one choice to the next. The same memory always gives the same turn. */
export class Turn {
  readonly memory: number[] = []
  address: number
  dice: Random
  readonly prose: Manuscript
  /** A paragraph for each choice. */
  readonly menu: Manuscript
  /** Where each choice leads. A turn that finishes with none is the story's last. */
  targets: number[] = []
  running = true
  /** Why the story could not go on, which its last paragraph also says. */
  fault = ""
  private out: Manuscript
  private fallback = 0
  private steps = 0
  private readonly stack: number[] = []
  private depth = 0

  constructor(
    readonly table: Buffer,
    saved: number[],
    private player: string,
    copy: Copy,
  ) {
    for (let word = 0; word < table[Header.Words]; word += 1) this.memory[word] = saved[word] | 0
    this.address = saved[Word.Address]
    this.dice = new Random(saved[Word.Dice])
    this.out = this.prose = new Manuscript(copy, false)
    this.menu = new Manuscript(copy, true)
  }

  /** The memory that the turn after a choice starts from. */
  choose(index: number): number[] {
    const saved = this.memory.slice(0, this.table[Header.SavedWords])
    saved[Word.Address] = this.targets[index]
    saved[Word.Dice] = this.dice.state
    return saved
  }

  /** Carries out up to `count` instructions. One loop holds them all, since calls are dear. */
  run(count: number): void {
    const { table, memory, stack, menu } = this
    let at = this.address
    let depth = this.depth
    this.steps += count
    for (; count; count -= 1) {
      const op = table[at]
      at += 1
      if (op >= SMALL_NUMBER) stack[depth++] = op - SMALL_NUMBER
      else if (op < Op.LineBreak) {
        const operand = table[at] | (table[at + 1] << 8)
        at += 2
        if (op < Op.Words) {
          const word = operand >> 10
          const shift = (operand >> 5) & 31
          const mask = ~(-2 << (operand & 31))
          const value = (memory[word] >> shift) & mask
          if (op === Op.Load) stack[depth++] = value
          else if (op === Op.Return) at = value
          else memory[word] ^= (value ^ stack[--depth]) << shift
        } else if (op === Op.Words) this.out.addWords(table, operand + 1, table[operand])
        else if (op === Op.JumpIf) at = stack[--depth] ? operand : at
        else if (op === Op.Offer) {
          this.out = this.prose
          if (!stack[--depth]) menu.end = menu.paragraph - 1
          else if (this.targets.length < MAX_CHOICES) this.targets.push(operand)
          else menu.lost += 1
        } else if (op === Op.Jump) at = operand
        else if (op === Op.Push) stack[depth++] = operand
        else if (op === Op.Fallback) {
          if (stack[--depth] && !this.fallback) this.fallback = operand
        } else {
          this.out.attach(op === Op.Picture ? Paragraph.Picture : Paragraph.Tune, table, at - 2)
        }
      } else if (op >= Op.Equal) {
        depth -= 1
        const result = this.calculate(op, stack[depth - 1], stack[depth])
        stack[depth - 1] = result | 0
        if (result - (result | 0) !== 0) return this.finish(op === Op.Roll ? BAD_DICE : BAD_NUMBER)
      } else if (op === Op.LineBreak) this.out.addLineBreak()
      else if (op === Op.StartChoice) {
        this.out = menu
        menu.startParagraph()
      } else if (op === Op.Space) this.out.addSpace()
      else if (op === Op.Duplicate) {
        stack[depth] = stack[depth - 1]
        depth += 1
      } else if (op === Op.Tag) this.out.addTag()
      else if (op === Op.Glue) this.out.addGlue()
      else if (op === Op.PrintNumber) this.out.addString("" + stack[--depth])
      else if (op === Op.PrintName) this.out.addString(this.player)
      else {
        at = this.stop(op)
        if (!at) return
      }
    }
    this.address = at
    this.depth = depth
    if (this.steps > MAX_STEPS) this.finish(ENDLESS)
  }

  private calculate(op: Op, a: number, b: number): number {
    if (op === Op.Equal) return +(a === b)
    if (op === Op.And) return +!!(a * b)
    if (op === Op.Less) return +(a < b)
    if (op === Op.Greater) return +(a > b)
    if (op === Op.Add) return a + b
    if (op === Op.Subtract) return a - b
    if (op === Op.Min) return a < b ? a : b
    if (op === Op.Max) return a > b ? a : b
    if (op === Op.Or) return +!!(a | b)
    if (op === Op.Roll) {
      const sides = b - a + 1
      return (sides | 0) > 0 && b >= a ? a + this.dice.below(sides) : NaN
    }
    if (op === Op.Multiply) return a * b
    if (!b) return NaN
    return op === Op.Divide ? Math.floor(a / b) : a % b
  }

  /** Returns the address of the fallback choice if that is all there is, or else 0. */
  private stop(op: Op): number {
    const fallback = this.fallback
    this.fallback = 0
    let fault = ""
    if (op === Op.End) this.targets = []
    else if (!this.targets.length) {
      if (fallback) return fallback
      if (op === Op.RunOut) fault = RAN_OUT
    }
    this.finish(this.prose.lost + this.menu.lost ? TOO_LONG : fault)
    return 0
  }

  private finish(fault: string): void {
    this.running = false
    this.fault = fault
    if (!fault) return
    const prose = this.prose
    this.targets = []
    // Nobody should have to page through a flood of text to learn what went wrong.
    if (prose.end > FLOOD) prose.end = -1
    prose.startParagraph()
    prose.addString("The story stops here: " + fault + ".")
  }
}
