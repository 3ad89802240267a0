import { existsSync } from "node:fs"
import { dirname, join } from "node:path"
import { Op } from "../../../src/games/story/table-rules"
import { Alphabet, FIXED_LETTERS } from "../characters"
import type { Ink } from "../ink"
import * as inkjs from "../inkjs"
import { Container, ControlCommand, type InkObject } from "../inkjs"
import { Kind } from "../listing"
import { mediaOfTag, parseTag } from "../media"
import { isCommand, isWayBack, startsWithChoice, textAfter } from "../patterns"
import { advance, isPassage, objectAt, type Pointer, type Visit, visitsByDivert } from "../pointers"
import type { OldAction, OldFrame, OldProgram, OldValue } from "./program"
import { NeverBuilt, OldOp, oldValue } from "./program"

const Command = ControlCommand.CommandType
const MAX_INSTRUCTIONS = 100_000

/** Each operator's steps: an instruction, or in brackets a number to push. */
const NOT = [[0], OldOp.Equal]
const UNCHANGED = [[0], OldOp.Add]
const TRUTHS: Record<string, (OldOp | number[])[]> = {
  "==": [OldOp.Equal],
  "!=": [OldOp.Equal, ...NOT],
  "<": [OldOp.Less],
  ">": [OldOp.Greater],
  "<=": [OldOp.Greater, ...NOT],
  ">=": [OldOp.Less, ...NOT],
  "&&": [OldOp.And],
  "||": [OldOp.Or],
  "!": NOT,
}
const SUMS: typeof TRUTHS = {
  "+": [OldOp.Add],
  "-": [OldOp.Subtract],
  "*": [OldOp.Multiply],
  "/": [OldOp.Divide],
  "%": [OldOp.Remainder],
  MIN: [OldOp.Min],
  MAX: [OldOp.Max],
  RANDOM: [OldOp.Roll],
  _: [[-1], OldOp.Multiply],
  INT: UNCHANGED,
  FLOOR: UNCHANGED,
  CEILING: UNCHANGED,
}

interface Position {
  pointer?: Pointer
  previous?: InkObject
  frame: OldFrame
  stack: OldValue[]
  choiceBegun?: boolean
  inChoiceText?: boolean
  afterSharedText?: Pointer
}

function refuse(): never {
  throw new NeverBuilt()
}

export class OldLowering {
  private readonly alphabet = new Alphabet()
  private readonly program: OldProgram = { instructions: [], cells: new Map() }
  private readonly frames = new Map<string, OldFrame>()
  private readonly ids = new Map<unknown, number>()
  private readonly labels = new Map<string, { at: number }>()
  private readonly pending: { label: { at: number }; position: Position; visits: Visit[] }[] = []
  private here: Position

  constructor(private readonly ink: Ink) {
    const pointer = { container: ink.story.mainContentContainer, index: 0 }
    this.here = { pointer, frame: this.frame("story", ""), stack: [] }
  }

  run(): OldProgram {
    this.declareGlobals()
    while (this.step());
    for (let next = this.pending.pop(); next; next = this.pending.pop()) {
      next.label.at = this.program.instructions.length
      this.here = next.position
      for (const visit of next.visits) this.visit(visit)
      while (this.step());
    }
    return this.program
  }

  private declareGlobals(): void {
    const declarations = this.ink.story.mainContentContainer.namedContent.get("global decl")
    let value: InkObject | undefined
    for (const object of (declarations as Container | undefined)?.content.slice(1) ?? []) {
      value ??= object
      if (!(object instanceof inkjs.VariableAssignment)) continue
      const cell = this.cell(object.variableName ?? "")
      if (object.variableName === "player" && isCommand(value, Command.BeginString)) {
        cell.kinds = Kind.Name
      } else if (value instanceof inkjs.IntValue || value instanceof inkjs.BoolValue) {
        cell.kinds = value instanceof inkjs.BoolValue ? Kind.Truth : Kind.Number
        if (value.value) {
          this.number(Number(value.value), cell.kinds)
          this.store(cell)
        }
      } else refuse()
      value = undefined
    }
  }

  private step(): boolean {
    const { here } = this
    const { pointer, frame, stack } = here
    const object = pointer && objectAt(pointer)
    if (!pointer || !object) {
      if (frame.kind === "function") this.number(0, Kind.Void)
      return this.leave("function")
    }

    const before = startsWithChoice(object) ? (here.previous?.parent ?? undefined) : undefined
    const key = [
      ...[pointer.container, here.afterSharedText?.container, before].map((part) => this.id(part)),
      ...[pointer.index, frame.id, stack.length, here.inChoiceText, here.choiceBegun],
    ].join()
    const target = this.labels.get(key)
    if (target) return this.emitLast({ is: "go", op: OldOp.Jump, target })
    this.labels.set(key, { at: this.program.instructions.length })

    if (object instanceof Container) {
      const inside = { container: object, index: 0 }
      this.visit({ container: object, atStart: true })
      here.pointer = object.content.length ? inside : advance(inside)
      return true
    }
    here.pointer = advance(pointer)
    const goesOn =
      object instanceof ControlCommand ? this.command(object, pointer) : this.lowerObject(object)
    here.previous = object
    return goesOn
  }

  private lowerObject(object: InkObject): true {
    if (object instanceof inkjs.Divert) this.divert(object)
    else if (object instanceof inkjs.ChoicePoint) this.choice(object)
    else if (object instanceof inkjs.StringValue) this.text(object.value ?? "")
    else if (object instanceof inkjs.Glue) this.layout(OldOp.Glue)
    else if (object instanceof inkjs.IntValue) this.number(object.value ?? 0, Kind.Number)
    else if (object instanceof inkjs.BoolValue) this.number(Number(object.value), Kind.Truth)
    else if (object instanceof inkjs.Void) this.number(0, Kind.Void)
    else if (object instanceof inkjs.NativeFunctionCall) this.operate(object.name)
    else if (object instanceof inkjs.VariableReference) {
      const counted = object.pathForCount && object.containerForCount
      this.load(counted ? this.counter(counted) : this.variable(object.name, this.here.frame))
    } else if (object instanceof inkjs.VariableAssignment) {
      if (!isWayBack(object)) this.store(this.variable(object.variableName, this.here.frame))
    } else if (object instanceof inkjs.DivertTargetValue && isWayBack(object)) {
      const container = this.ink.story.ContentAtPath(object.targetPath).container as Container
      this.here.afterSharedText = { container, index: 0 }
    } else refuse()
    return true
  }

  private command({ commandType: type }: ControlCommand, pointer: Pointer): boolean {
    const { here } = this
    if (type === Command.PopFunction) return this.leave("function")
    if (type === Command.PopTunnel) return this.leave("tunnel")
    if (type === Command.Done) return this.emitLast({ is: "plain", op: OldOp.Done })
    if (type === Command.End) return this.emitLast({ is: "plain", op: OldOp.End })
    if (type === Command.EvalOutput) this.emit({ is: "print", cell: this.pop() })
    else if (type === Command.PopEvaluatedValue) this.drop()
    else if (type === Command.EndString) here.inChoiceText = false
    else if (type === Command.BeginTag) this.tag(pointer)
    else if (type === Command.Random) this.operate("RANDOM")
    else if (type === Command.VisitIndex) this.sequence(pointer)
    else if (type === Command.Duplicate) {
      here.stack.push(here.stack[here.stack.length - 1])
      this.emit({ is: "plain", op: OldOp.Duplicate })
    } else if (type === Command.BeginString) {
      const isChoice = pointer.container.content.some((one) => one instanceof inkjs.ChoicePoint)
      if (here.inChoiceText || !isChoice) refuse()
      this.beginChoice()
      here.inChoiceText = true
    } else if (![Command.NoOp, Command.EndTag, Command.EvalStart, Command.EvalEnd].includes(type)) {
      refuse()
    }
    return true
  }

  private text(text: string): void {
    for (const part of text.match(/\n|[ \t]|[^ \t\n](?:[^\n]*[^ \t\n])?/g) ?? []) {
      if (/^[\n \t]$/.test(part)) this.layout(part === "\n" ? OldOp.LineBreak : OldOp.Space)
      else if (this.here.frame.kind === "function") refuse()
      else {
        const words = this.here.inChoiceText ? part : part.replace(/[ \t]+/g, " ")
        this.emit({ is: "words", bytes: this.alphabet.encode(words, refuse) })
        if ([...this.alphabet.page.keys()].some((each) => !FIXED_LETTERS.includes(each))) refuse()
      }
    }
  }

  private layout(op: OldOp): void {
    const { frame, inChoiceText } = this.here
    if (frame.kind === "function") return
    if (!inChoiceText || op === OldOp.Space) this.emit({ is: "plain", op })
  }

  private tag(start: Pointer): void {
    const { text, end } = textAfter(start)
    if (!isCommand(objectAt(end), Command.EndTag)) refuse()
    this.here.pointer = end
    if (this.here.inChoiceText) return
    this.emit({ is: "plain", op: OldOp.Tag })
    // A file beside the story counted only if it had just this name.
    const [key, name] = parseTag(text)
    const own = join(dirname(this.ink.file), name + (key === "tune" ? ".rtttl" : ".txt"))
    const media = mediaOfTag(text, existsSync(own) ? this.ink.file : undefined, "")
    const op = media?.op === Op.Tune ? OldOp.Tune : OldOp.Picture
    if (media) this.emit({ is: "media", op, bytes: media.bytes })
  }

  private sequence({ container, index }: Pointer): void {
    const [length, operator] = container.content.slice(index + 1)
    const cell = this.counter(container)
    const steps = (length as inkjs.IntValue).value ?? 0
    const isCycle = (operator as inkjs.NativeFunctionCall).name === "%"
    this.load(cell)
    this.number(1, Kind.Number)
    this.operate("-")
    Object.assign(cell, isCycle ? { cycle: steps, enough: steps } : { enough: steps + 1 })
  }

  private divert(divert: inkjs.Divert): void {
    const { here } = this
    if (divert.isExternal || (divert.hasVariableTarget && !isWayBack(divert))) refuse()
    const pointer = (
      divert.hasVariableTarget ? here.afterSharedText : divert.targetPointer
    ) as Pointer
    if (divert.hasVariableTarget) here.afterSharedText = undefined
    const visits = visitsByDivert(divert, pointer)

    // The test for a sequence's last element was left out.
    const siblings = (divert.parent as Container).content
    const isCertain =
      divert.isConditional &&
      /^s\d+$/.test(pointer.container.name ?? "") &&
      isCommand(siblings[siblings.indexOf(divert) + 1], Command.NoOp)
    if (isCertain) this.drop()
    if (divert.isConditional && !isCertain) {
      this.pop(1)
      const target = this.defer({ ...here, pointer, previous: divert }, visits)
      return this.emit({ is: "go", op: OldOp.JumpIf, target })
    }
    if (!divert.pushesToStack) {
      const parameters = this.passArguments(pointer, here.frame)
      if (parameters.length) this.emit({ is: "enter" })
      here.stack.push(...parameters)
      here.pointer = pointer
      return visits.forEach((visit) => this.visit(visit))
    }
    const kind = divert.stackPushType === inkjs.PushPopType.Tunnel ? "tunnel" : "function"
    const callee = this.frame(kind, `${this.id(pointer.container)} ${pointer.index}`)
    const stack = this.passArguments(pointer, callee)
    if (callee.entry.at < 0 && !this.pending.some(({ label }) => label === callee.entry)) {
      const position = { pointer, previous: divert, frame: callee, stack }
      this.pending.push({ label: callee.entry, position, visits: [] })
    }
    for (const visit of visits) this.visit(visit)
    this.emit({ is: "call", callee, origin: divert })
    if (kind === "function") here.stack.push(callee.result)
  }

  private passArguments({ container, index }: Pointer, frame: OldFrame): OldValue[] {
    const parameters: OldValue[] = []
    for (const object of index ? [] : container.content) {
      if (!(object instanceof inkjs.VariableAssignment)) break
      parameters.unshift(this.variable(object.variableName, frame))
      parameters[0].sources.push(this.pop())
    }
    return parameters
  }

  private leave(kind: OldFrame["kind"]): false {
    const { frame } = this.here
    if (frame.kind !== kind) return this.emitLast({ is: "plain", op: OldOp.RunOut })
    frame.result.sources.push(this.pop())
    if (kind === "tunnel") this.emit({ is: "drop" })
    return this.emitLast({ is: "return", cell: frame.returnAddress })
  }

  private beginChoice(): void {
    if (!this.here.choiceBegun) this.emit({ is: "plain", op: OldOp.StartChoice })
    this.here.choiceBegun = true
  }

  private choice(origin: inkjs.ChoicePoint): void {
    const { here } = this
    const pointer = { container: origin.choiceTarget as Container, index: 0 }
    if (!origin.isInvisibleDefault) this.beginChoice()
    here.choiceBegun = false
    if (origin.onceOnly) {
      this.load(this.counter(pointer.container))
      this.operate("!")
      if (origin.hasCondition) this.operate("&&")
    } else if (!origin.hasCondition) this.number(1, Kind.Truth)
    this.pop(1)
    const position = { pointer, previous: origin, frame: here.frame, stack: [] }
    const target = this.defer(position, visitsByDivert(here.previous, pointer))
    const op = origin.isInvisibleDefault ? OldOp.Fallback : OldOp.Offer
    this.emit({ is: "go", op, target, origin })
  }

  private visit({ container, atStart }: Visit): void {
    if (container.countingAtStartOnly && !atStart) return
    if (isPassage(container)) this.emit({ is: "enter" })
    if (container.visitsShouldBeCounted) this.emit({ is: "count", cell: this.counter(container) })
  }

  private operate(name: string): void {
    const isTruth = name in TRUTHS
    const steps = TRUTHS[name] ?? SUMS[name] ?? refuse()
    const operands = this.here.stack.splice(Array.isArray(steps[0]) ? -1 : -2)
    for (const op of steps) {
      this.emit(Array.isArray(op) ? { is: "number", value: op[0] } : { is: "plain", op })
    }
    operands.forEach((operand, index) => {
      const compared = isTruth ? (operands[1 - index]?.literal ?? Infinity) + 1 : Infinity
      operand.enough = Math.max(operand.enough, /^(&&|\|\||!)$/.test(name) ? 1 : compared)
    })
    const [low = -1, high = Infinity] = operands.map(({ literal }) => literal)
    const max = name === "RANDOM" && low >= 0 ? high : Infinity
    this.here.stack.push(isTruth ? oldValue(Kind.Truth, 1) : oldValue(Kind.Number, max))
  }

  private number(value: number, kind: Kind): void {
    this.emit({ is: "number", value })
    this.here.stack.push({ ...oldValue(kind, value < 0 ? Infinity : value), literal: value })
  }

  private load(cell: OldValue): void {
    this.emit({ is: "load", cell })
    this.here.stack.push(cell)
  }

  private store(cell: OldValue): void {
    cell.sources.push(this.pop())
    this.emit({ is: "store", cell })
  }

  private drop(): void {
    this.pop(0)
    this.emit({ is: "drop" })
  }

  private pop(enough = Infinity): OldValue {
    const value = this.here.stack.pop() ?? refuse()
    return Object.assign(value, { enough: Math.max(value.enough, enough) })
  }

  private defer(position: Position, visits: Visit[]): { at: number } {
    const label = { at: -1 }
    this.pending.push({ label, position: { ...position, stack: [...position.stack] }, visits })
    return label
  }

  private emitLast(action: OldAction): false {
    this.emit(action)
    return false
  }

  private emit(action: OldAction): void {
    const count = this.program.instructions.push({ ...action, frame: this.here.frame })
    if (count > MAX_INSTRUCTIONS) refuse()
  }

  private variable(name: string | null, frame: OldFrame): OldValue {
    const global = this.program.cells.get(name ?? "")
    return global ?? Object.assign(this.cell(`${frame.id} ${name}`), { frame })
  }

  private counter(counts: Container): OldValue {
    const cell = this.cell(`#${this.id(counts)}`)
    return Object.assign(cell, { kinds: Kind.Number, max: Infinity, counts })
  }

  private cell(key: string): OldValue {
    const { cells } = this.program
    return cells.get(key) ?? (cells.set(key, oldValue(0, 0)).get(key) as OldValue)
  }

  private frame(kind: OldFrame["kind"], start: string): OldFrame {
    const frame = this.frames.get(kind + start) ?? {
      id: this.frames.size,
      kind,
      entry: { at: -1 },
      returnAddress: oldValue(0, 0xffff),
      result: oldValue(0, 0),
    }
    frame.returnAddress.frame = frame
    this.frames.set(kind + start, frame)
    return frame
  }

  private id(object: unknown): number {
    return this.ids.get(object) ?? this.ids.set(object, this.ids.size).size - 1
  }
}
