import { UserError } from "../../sim/errors"
import { Op } from "../../src/games/story/rules"
import { encodeText } from "./characters"
import type { Ink } from "./ink"
import {
  ChoicePoint,
  Container,
  ControlCommand,
  Divert,
  Glue,
  NativeFunctionCall,
  type InkObject,
  PushPopType,
  BoolValue,
  DivertTargetValue,
  IntValue,
  StringValue,
  VariableAssignment,
  VariableReference,
  Void,
} from "./inkjs"
import type { Action, Cell, Frame, Instruction, Label, Listing, Value } from "./instructions"
import { Kind, newValue } from "./instructions"
import { STORY_LIMITS } from "./limits"
import { type Media, mediaOfTag } from "./media"
import { OPERATORS, resultOf } from "./operators"
import { isCommand, isLastOfSequence, leadsToChoice, startsWithChoice } from "./patterns"
import type { Pointer, Visit } from "./pointers"
import { advance, isPassage, knotOf, objectAt, visitsByDivert } from "./pointers"
import { Symbols } from "./symbols"
import { describeFeature, unsupported } from "./unsupported"

const Command = ControlCommand.CommandType

/** The variable that holds the player's name. */
export const PLAYER = "player"

/** A point in the story, with all that decides what the ink there means. */
interface Position {
  /** Undefined where the content has run out. */
  pointer?: Pointer
  previous?: InkObject
  frame: Frame
  stack: Value[]
  /** Whether a choice's text has begun, and whether that is where words now go. */
  choiceBegun?: boolean
  inChoiceText?: boolean
  /** Where to go after the words that a choice shares with its outcome. */
  afterSharedText?: Pointer
}

/** Turns all the ink that can be reached into instructions, or refuses what would play wrongly. */
export function lower(ink: Ink): Listing {
  return new Lowering(ink).run()
}

class Lowering {
  private readonly instructions: Instruction[] = []
  private readonly symbols = new Symbols()
  private readonly labels = new Map<string, Label>()
  private readonly media = new Map<string, Media | undefined>()
  private readonly pending: { label: Label; position: Position; visits: Visit[] }[] = []
  private here: Position
  private object: InkObject

  constructor(private readonly ink: Ink) {
    const container = ink.story.mainContentContainer
    this.object = container
    this.here = {
      pointer: { container, index: 0 },
      frame: this.symbols.frame("story", "", ""),
      stack: [],
    }
  }

  run(): Listing {
    this.here.frame.entry.at = 0
    this.declareGlobals()
    while (this.step());
    for (let next = this.pending.pop(); next; next = this.pending.pop()) {
      next.label.at = this.instructions.length
      this.here = next.position
      this.object = next.position.previous ?? this.object
      next.visits.forEach((visit) => this.visit(visit))
      while (this.step());
    }
    const { cells, frames } = this.symbols
    return {
      instructions: this.instructions,
      cells: [...cells.values()],
      frames: [...frames.values()],
    }
  }

  private declareGlobals(): void {
    const declarations = this.ink.story.mainContentContainer.namedContent.get("global decl")
    let parts: InkObject[] = []
    for (const object of (declarations as Container | undefined)?.content.slice(1) ?? []) {
      if (!(object instanceof VariableAssignment)) {
        parts.push(object)
        continue
      }
      this.object = object
      const name = object.variableName ?? ""
      const cell = this.symbols.global(name)
      const [value] = parts
      parts = []
      if (name === PLAYER && isCommand(value, Command.BeginString)) cell.kinds = Kind.Name
      else if (value instanceof IntValue || value instanceof BoolValue) {
        cell.kinds = value instanceof BoolValue ? Kind.Truth : Kind.Number
        // Memory starts as zeros.
        if (!value.value) continue
        this.literal(value)
        this.store(cell)
      } else this.refuse(describeFeature(value))
    }
  }

  /** Lowers one object. Returns whether the flow goes straight on. */
  private step(): boolean {
    const { here, symbols } = this
    const { pointer } = here
    const object = pointer && objectAt(pointer)
    if (!pointer || !object) return this.runOut()

    const key = [
      ...[pointer.container, here.afterSharedText?.container].map((part) => symbols.id(part)),
      // What a choice counts as visited depends on what was done just before it was offered.
      symbols.id(startsWithChoice(object) ? (here.previous?.parent ?? undefined) : undefined),
      ...[pointer.index, here.frame.id, here.stack.length, here.inChoiceText, here.choiceBegun],
    ].join()
    const known = this.labels.get(key)
    if (known) return this.emitLast({ is: "jump", target: known })
    this.labels.set(key, { at: this.instructions.length })
    if (object.debugMetadata) this.object = object

    if (object instanceof Container) {
      this.visit({ container: object, atStart: true })
      const inside = { container: object, index: 0 }
      here.pointer = object.content.length ? inside : advance(inside)
      return true
    }
    here.pointer = advance(pointer)
    const goesOn = this.lowerObject(object, pointer)
    here.previous = object
    return goesOn
  }

  private lowerObject(object: InkObject, pointer: Pointer): boolean {
    const { symbols } = this
    const { frame } = this.here
    if (object instanceof ControlCommand) return this.command(object, pointer)
    if (object instanceof Divert) this.divert(object)
    else if (object instanceof ChoicePoint) this.choice(object)
    else if (object instanceof StringValue) this.text(object.value ?? "")
    else if (object instanceof Glue) this.layout(Op.Glue)
    else if (object instanceof IntValue || object instanceof BoolValue) this.literal(object)
    else if (object instanceof Void) this.number(0, Kind.Nothing)
    else if (object instanceof NativeFunctionCall) this.operate(object.name)
    else if (object instanceof VariableReference) {
      const counted = object.pathForCount && object.containerForCount
      this.load(counted ? symbols.counter(counted) : symbols.variable(object.name, frame))
    } else if (object instanceof VariableAssignment) {
      // $r is where ink keeps the way back from a choice's shared words, which are copied here.
      if (object.variableName !== "$r") this.store(symbols.variable(object.variableName, frame))
    } else if (object instanceof DivertTargetValue && /\$r\d$/.test(String(object.targetPath))) {
      const container = this.ink.story.ContentAtPath(object.targetPath).container as Container
      this.here.afterSharedText = { container, index: 0 }
    } else this.refuse(describeFeature(object))
    return true
  }

  private command(command: ControlCommand, pointer: Pointer): boolean {
    const { here } = this
    switch (command.commandType) {
      case Command.NoOp:
      case Command.EndTag:
      case Command.EvalStart:
      case Command.EvalEnd:
        break
      case Command.EvalOutput:
        this.emit({ is: "print", value: this.pop() })
        break
      case Command.Duplicate:
        here.stack.push(here.stack[here.stack.length - 1])
        this.emit({ is: "plain", op: Op.Duplicate })
        break
      case Command.PopEvaluatedValue:
        this.drop()
        break
      case Command.BeginString:
        if (here.inChoiceText || !leadsToChoice(pointer)) this.refuse(describeFeature(command))
        this.beginChoice()
        here.inChoiceText = true
        break
      case Command.EndString:
        here.inChoiceText = false
        break
      case Command.BeginTag:
        this.tag(pointer)
        break
      case Command.Random:
        this.operate("RANDOM")
        break
      case Command.VisitIndex:
        this.sequence(pointer)
        break
      case Command.PopFunction:
      case Command.PopTunnel:
        return this.leave(command.commandType === Command.PopTunnel ? "tunnel" : "function")
      case Command.Done:
      case Command.End:
        return this.stop(command.commandType === Command.End ? Op.End : Op.Done)
      default:
        this.refuse(describeFeature(command))
    }
    return true
  }

  private text(text: string): void {
    for (const part of text.match(/\n|[ \t]|[^ \t\n](?:[^\n]*[^ \t\n])?/g) ?? []) {
      if (part === "\n") this.layout(Op.LineBreak)
      else if (part === " " || part === "\t") this.layout(Op.Space)
      else {
        const words = this.here.inChoiceText ? part : part.replace(/[ \t]+/g, " ")
        this.emit({ is: "words", bytes: encodeText(words, this.place()) })
      }
    }
  }

  private layout(op: Op.LineBreak | Op.Space | Op.Glue): void {
    const { frame, inChoiceText } = this.here
    // Ink trims the white space around a function's words, and a function here has no words.
    if (frame.kind === "function" && op !== Op.Glue) return
    if (inChoiceText && op === Op.LineBreak) this.refuse("a choice whose text has several lines")
    if (!inChoiceText || op === Op.Space) this.emit({ is: "plain", op })
  }

  private tag(start: Pointer): void {
    let text = ""
    let pointer = advance(start)
    for (; pointer && !isCommand(objectAt(pointer), Command.EndTag); pointer = advance(pointer)) {
      const part = objectAt(pointer)
      if (!(part instanceof StringValue)) return this.refuse("a tag with {...} or a divert in it")
      text += part.value
    }
    this.here.pointer = pointer
    const media = this.media.get(text) ?? mediaOfTag(text, this.ink.file, this.place())
    this.media.set(text, media)
    if (this.here.inChoiceText) return
    this.emit({ is: "plain", op: Op.Tag })
    if (media) this.emit({ is: "media", ...media })
  }

  /** Ink follows the index with `N MIN` for a sequence that stops, and `N %` for a cycle. */
  private sequence({ container, index }: Pointer): void {
    const [length, operator] = container.content.slice(index + 1)
    const cell = this.symbols.counter(container)
    const steps = (length as IntValue).value ?? 0
    const name = (operator as NativeFunctionCall).name
    if (name === "%") cell.cycle = steps
    const enough = name === "%" ? steps : name === "MIN" ? steps + 1 : Infinity
    this.load(cell)
    this.number(1, Kind.Number)
    this.operate("-")
    cell.enough = enough
  }

  private divert(divert: Divert): void {
    const { here } = this
    if (divert.isExternal) return this.refuse("an EXTERNAL function")
    let target = divert.hasVariableTarget ? undefined : (divert.targetPointer as Pointer)
    if (divert.variableDivertName === "$r") {
      target = here.afterSharedText
      here.afterSharedText = undefined
    }
    if (!target) return this.refuse("a divert to a variable")
    const visits = visitsByDivert(divert, target)

    // A sequence tests for its last element too, though by then no other is left.
    const isCertain = divert.isConditional && isLastOfSequence(divert, target)
    if (isCertain) this.drop()
    if (divert.isConditional && !isCertain) {
      const condition = this.pop(1)
      const label = this.defer({ ...here, pointer: target, previous: divert }, visits)
      this.emit({ is: "branch", target: label, condition })
    } else if (divert.pushesToStack) {
      const kind = divert.stackPushType === PushPopType.Tunnel ? "tunnel" : "function"
      this.call(kind, divert, target, visits)
    } else {
      const parameters = this.passArguments(target, here.frame)
      if (parameters.length) this.emit({ is: "enter", passage: target.container })
      here.stack.push(...parameters)
      visits.forEach((visit) => this.visit(visit))
      here.pointer = target
    }
  }

  private call(kind: Frame["kind"], divert: Divert, pointer: Pointer, visits: Visit[]): void {
    if (kind === "tunnel" && this.here.inChoiceText) this.refuse("a tunnel in a choice's text")
    const name = pointer.container.name ?? ""
    const callee = this.symbols.frame(
      kind,
      `${this.symbols.id(pointer.container)} ${pointer.index}`,
      name,
    )
    const stack = this.passArguments(pointer, callee)
    if (!this.pending.some(({ label }) => label === callee.entry) && callee.entry.at < 0) {
      const position = { pointer, previous: divert, frame: callee, stack }
      this.pending.push({ label: callee.entry, position, visits: [] })
    }
    visits.forEach((visit) => this.visit(visit))
    this.emit({ is: "call", callee })
    if (kind === "function") this.here.stack.push(callee.result)
  }

  /** A knot starts by storing its arguments. Returns its parameters, which now stand for them. */
  private passArguments({ container, index }: Pointer, frame: Frame): Value[] {
    const parameters: Value[] = []
    for (const object of index ? [] : container.content) {
      if (!(object instanceof VariableAssignment)) break
      const parameter = this.symbols.variable(object.variableName, frame)
      parameter.sources.push(this.pop())
      parameters.unshift(parameter)
    }
    return parameters
  }

  private leave(kind: Frame["kind"]): boolean {
    const { frame } = this.here
    if (frame.kind !== kind) return this.stop(Op.RunOut)
    frame.result.sources.push(this.pop())
    if (kind === "tunnel") this.emit({ is: "drop" })
    return this.emitLast({ is: "return" })
  }

  private runOut(): boolean {
    if (this.here.frame.kind !== "function") return this.stop(Op.RunOut)
    this.number(0, Kind.Nothing)
    return this.leave("function")
  }

  private stop(op: Op.Done | Op.RunOut | Op.End): boolean {
    if (this.here.inChoiceText) this.refuse("a divert in a choice's text")
    return this.emitLast({ is: "stop", op })
  }

  private beginChoice(): void {
    if (!this.here.choiceBegun) this.emit({ is: "plain", op: Op.StartChoice })
    this.here.choiceBegun = true
  }

  private choice(choice: ChoicePoint): void {
    const { here } = this
    const container = choice.choiceTarget as Container
    if (!choice.isInvisibleDefault) this.beginChoice()
    here.choiceBegun = false
    if (choice.onceOnly) {
      this.load(this.symbols.counter(container))
      this.operate("!")
      if (choice.hasCondition) this.operate("&&")
    } else if (!choice.hasCondition) this.number(1, Kind.Truth)

    const pointer = { container, index: 0 }
    const position = { pointer, previous: choice, frame: here.frame, stack: [] }
    const target = this.defer(position, visitsByDivert(here.previous, pointer))
    this.emit({
      is: choice.isInvisibleDefault ? "fallback" : "offer",
      target,
      condition: this.pop(1),
    })
  }

  private visit({ container, atStart }: Visit): void {
    if (container.countingAtStartOnly && !atStart) return
    if (isPassage(container)) this.emit({ is: "enter", passage: container })
    if (container.visitsShouldBeCounted)
      this.emit({ is: "count", cell: this.symbols.counter(container) })
  }

  private operate(name: string): void {
    const operator = OPERATORS[name] ?? this.refuse(describeFeature(name))
    const operands = this.here.stack.splice(-operator.arity)
    for (const op of operator.ops) {
      this.emit(typeof op === "object" ? { is: "number", ...op } : { is: "plain", op, operands })
    }
    this.here.stack.push(resultOf(name, operands))
  }

  private literal(object: IntValue | BoolValue): void {
    const value = Number(object.value)
    if (value !== (value | 0)) this.refuse("a number beyond ±2,147,483,647")
    this.number(value, object instanceof BoolValue ? Kind.Truth : Kind.Number)
  }

  private number(value: number, kind: Kind): void {
    this.emit({ is: "number", value })
    this.here.stack.push({ ...newValue(kind, value < 0 ? Infinity : value), literal: value })
  }

  private load(cell: Cell): void {
    this.emit({ is: "load", cell })
    this.here.stack.push(cell)
  }

  private store(cell: Cell): void {
    if (cell.kinds === Kind.Name) this.refuse(`changing the name in "${PLAYER}"`)
    cell.sources.push(this.pop())
    this.emit({ is: "store", cell })
  }

  private drop(): void {
    this.pop(0)
    this.emit({ is: "drop" })
  }

  /** Takes a value off the stack for a use that cannot tell `enough` from anything higher. */
  private pop(enough = Infinity): Value {
    const value =
      this.here.stack.pop() ?? this.refuse("a knot that is entered without its arguments")
    value.enough = Math.max(value.enough, enough)
    return value
  }

  private defer(position: Position, visits: Visit[]): Label {
    const label = { at: -1 }
    this.pending.push({ label, position: { ...position, stack: [...position.stack] }, visits })
    return label
  }

  /** Emits an instruction after which the flow does not go straight on. */
  private emitLast(action: Action): false {
    this.emit(action)
    return false
  }

  private emit(action: Action): void {
    if (this.instructions.length > 2 * STORY_LIMITS.flash) {
      throw new UserError(`${this.place()}: the story is too large for the handheld. Shorten it.`)
    }
    const { frame } = this.here
    this.instructions.push({ ...action, frame, place: this.place(), knot: knotOf(this.object) })
  }

  private place(): string {
    return this.ink.placeOf(this.object)
  }

  private refuse(feature: string): never {
    throw unsupported(this.place(), feature)
  }
}
