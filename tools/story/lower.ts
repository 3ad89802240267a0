// Follows ink's runtime through every path of a story, and writes down what it would do there.
import { quote } from "../../lib/errors"
import { Op } from "../../src/games/story/table-rules"
import { Builder } from "./builder"
import { Expressions } from "./expressions"
import type { Ink } from "./ink"
import {
  ChoicePoint,
  Container,
  ControlCommand,
  Divert,
  DivertTargetValue,
  Glue,
  type InkObject,
  PushPopType,
  StringValue,
  VariableAssignment,
  Void,
} from "./inkjs"
import { hushSilentFunctions, settleKinds } from "./kinds"
import { type Cell, Kind, type Label, type Listing, type Value } from "./listing"
import type { Lists } from "./lists"
import { isCommand, isSequence, isWayBack, startsWithChoice, takerOf, textAfter } from "./patterns"
import type { Pointer, Visit } from "./pointers"
import { advance, ancestors, isPassage, objectAt, visitsByDivert } from "./pointers"
import { Sequences } from "./sequences"
import { passageOf, type Survey, survey } from "./survey"
import { type Draft, Wording } from "./wording"

const Command = ControlCommand.CommandType

/** The variable that starts as the player's name. */
const PLAYER = "player"

/** A point in the story, with all that decides what the ink there means. */
interface Cursor {
  /** Undefined where the content has run out. */
  pointer?: Pointer
  previous?: InkObject
  inExpression?: boolean
  drafts: Draft[]
  /** Where to go after the words that a choice shares with its outcome. */
  afterSharedText?: Pointer
}

export function lower(ink: Ink, lists: Lists): Listing {
  const listing = new Lowering(ink, lists).run()
  settleKinds(listing)
  hushSilentFunctions(listing)
  return listing
}

const startOf = (container: Container): Pointer => ({ container, index: 0 })

class Lowering {
  private readonly builder: Builder
  private readonly expressions: Expressions
  private readonly wording: Wording
  private readonly sequences: Sequences
  private readonly survey: Survey
  private readonly ids = new Map<object | undefined, number>()
  /** The code of each cursor that has been compiled, and the way into each that is called. */
  private readonly labels = new Map<string, Label>()
  private readonly entries = new Map<string, Label>()
  private readonly results = new Map<Container | undefined, Value>()
  private here: Cursor = { drafts: [] }

  constructor(
    private readonly ink: Ink,
    private readonly lists: Lists,
  ) {
    this.builder = new Builder(ink)
    this.expressions = new Expressions(this.builder, lists)
    this.wording = new Wording(this.builder)
    this.sequences = new Sequences(this.builder)
    this.survey = survey(ink)
  }

  run(): Listing {
    const { builder } = this
    const root = this.ink.story.mainContentContainer
    const declarations = root.namedContent.get("global decl") as Container | undefined
    for (const object of declarations?.content ?? []) {
      if (object instanceof VariableAssignment) builder.declareGlobal(object.variableName ?? "")
    }
    builder.place(builder.here(), root)
    builder.emit({ is: "frame" })
    this.follow({ pointer: startOf(declarations ?? root), drafts: [] })
    builder.writePending()
    return builder.listing
  }

  private follow(cursor: Cursor, visits: Visit[] = []): void {
    this.here = { ...cursor }
    visits.forEach((visit) => this.visit(visit))
    while (this.step());
  }

  private later(cursor: Cursor, visits: Visit[] = []): Label {
    return this.builder.later(() => this.follow(cursor, visits))
  }

  /** Lowers one object. Returns whether the flow goes straight on. */
  private step(): boolean {
    const { here, builder } = this
    const { pointer } = here
    const object = pointer && objectAt(pointer)
    if (!pointer || !object) return this.runOut()

    const key = this.keyOf(here)
    const known = this.labels.get(key)
    if (known) {
      builder.emit({ is: "jump", target: known })
      return false
    }
    this.labels.set(key, builder.here())
    if (object.debugMetadata || pointer.container.name === "global decl") builder.source = object

    if (object instanceof Container) {
      this.visit({ container: object, atStart: true })
      here.pointer = object.content.length ? startOf(object) : advance(startOf(object))
      return true
    }
    here.pointer = advance(pointer)
    const goesOn = this.lowerObject(object, pointer)
    here.previous = object
    return goesOn
  }

  private keyOf({ pointer, previous, drafts, afterSharedText }: Cursor): string {
    const object = pointer && objectAt(pointer)
    // What a choice counts as visited depends on what was done just before it was offered.
    const entered = startsWithChoice(object) ? ancestors(object) : []
    const left = entered.length ? ancestors(previous) : []
    const counted = entered.filter((one) => !left.includes(one) && this.isCounted(one))
    const parts = [pointer?.container, afterSharedText?.container, ...counted].map((part) => {
      if (!this.ids.has(part)) this.ids.set(part, this.ids.size)
      return this.ids.get(part)
    })
    return [pointer?.index, drafts.length, ...parts].join()
  }

  private lowerObject(object: InkObject, pointer: Pointer): boolean {
    const { builder, here } = this
    if (object instanceof ControlCommand) return this.command(object, pointer)
    if (isWayBack(object)) this.wayBack(object)
    else if (object instanceof Divert) return this.divert(object)
    else if (object instanceof ChoicePoint) this.choice(object)
    else if (object instanceof DivertTargetValue) this.divertValue(object, pointer)
    else if (object instanceof Glue) builder.emit({ is: "layout", op: Op.Glue })
    else if (object instanceof Void && takerOf(pointer) === Command.PopTunnel) {
      builder.emit({ is: "return" })
      return false
    } else if (!(object instanceof StringValue)) this.expressions.lower(object)
    // The only bare string in an expression is the name of the LIST in `colours(2)`.
    else if (here.inExpression) builder.number(this.lists.originOf(object.value ?? ""))
    else this.wording.text(object.value ?? "", here.drafts)
    return true
  }

  private command(command: ControlCommand, pointer: Pointer): boolean {
    const { here, builder } = this
    const type = command.commandType
    switch (type) {
      case Command.EvalStart:
      case Command.EvalEnd:
        here.inExpression = type === Command.EvalStart
        return true
      case Command.BeginString:
        this.beginString(command, pointer)
        return true
      case Command.EndString:
        this.endString(command)
        return true
      case Command.BeginTag:
        this.beginTag(pointer)
        return true
      case Command.EndTag:
        if (here.drafts.at(-1) === "tag") this.endDraft()
        return true
      case Command.StartThread:
        this.fork(command)
        return true
      case Command.ReadCount:
      case Command.TurnsSince:
        this.countOfVariable(type)
        return true
      case Command.VisitIndex:
        // Each element starts by dropping the index, which a switch has done already.
        this.sequences.pick(pointer.container, (container) => {
          const previous = container.content[0]
          const start = advance(startOf(container))
          return this.later({ ...here, inExpression: false, pointer: start, previous })
        })
        return false
      case Command.PopFunction:
        return this.leaveFunction()
      case Command.PopTunnel:
        builder.emit({ is: "leave" })
        return this.goToVariable(builder.stack.length - 1, false)
      case Command.Done:
        return this.stop(Op.Done)
      case Command.End:
        if (pointer.container.name !== "global decl") return this.stop(Op.End)
        here.pointer = startOf(this.ink.story.mainContentContainer)
        return true
      default:
        this.expressions.lower(command)
        return true
    }
  }

  // Strings, tags and choices

  private beginString(command: ControlCommand, pointer: Pointer): void {
    const { here, builder, wording } = this
    const choice = this.survey.choiceTexts.get(command)
    const { text, end } = textAfter(pointer)
    if (choice?.fixed !== undefined) {
      Object.assign(here, { pointer: advance(choice.end), afterSharedText: undefined })
    } else if (choice || !isCommand(objectAt(end), Command.EndString)) {
      if (!choice || command === choice.bounds[0]) this.beginDraft(choice ? "choice" : "string")
      here.inExpression = false
    } else {
      const next = end.container.content[end.index + 1]
      const value = builder.value(Kind.Name, 0)
      if (next instanceof VariableAssignment && next.isGlobal && next.variableName === PLAYER) {
        builder.push({ is: "name", value }, value)
      } else wording.literal(command, text)
      here.pointer = advance(end)
    }
  }

  private endString(command: ControlCommand): void {
    const choice = this.survey.choiceTexts.get(command)
    if (this.here.drafts.at(-1) === "tag") this.endDraft()
    if (!choice || command === choice.bounds.at(-1)) this.endDraft()
    this.here.inExpression = true
  }

  private beginTag(pointer: Pointer): void {
    const { here, wording } = this
    const { text, end } = textAfter(pointer)
    if (isCommand(objectAt(end), Command.EndTag)) {
      if (!here.drafts.length) wording.tag(text)
      here.pointer = advance(end)
    } else {
      wording.changingTag(text, !here.drafts.length)
      this.beginDraft("tag")
    }
  }

  private beginDraft(draft: Draft): void {
    this.wording.beginDraft(draft)
    this.here.drafts = [...this.here.drafts, draft]
  }

  private endDraft(): void {
    const { drafts } = this.here
    this.wording.endDraft(drafts[drafts.length - 1])
    this.here.drafts = drafts.slice(0, -1)
  }

  /** The shared words are compiled afresh for each use, so the way back is known. */
  private wayBack(object: InkObject): void {
    const { here } = this
    if (object instanceof DivertTargetValue) {
      here.afterSharedText = startOf(passageOf(this.ink, object))
    } else if (object instanceof Divert) {
      Object.assign(here, { pointer: here.afterSharedText, afterSharedText: undefined })
    }
  }

  private choice(choice: ChoicePoint): void {
    const { builder, expressions } = this
    const container = choice.choiceTarget as Container
    if (choice.onceOnly) {
      if (choice.hasCondition) builder.operate("TRUTH")
      builder.load(builder.counter(container))
      builder.operate("!")
      if (choice.hasCondition) builder.operate("&&")
    } else if (!choice.hasCondition) builder.number(1)
    const condition = builder.pop(1)

    const pointer = startOf(container)
    const visits = visitsByDivert(this.here.previous, pointer)
    const label = builder.later(() => {
      if (!choice.isInvisibleDefault) expressions.countTurn()
      this.follow({ pointer, previous: choice, drafts: [] }, visits)
    })
    const place = builder.place(label, choice)
    const { fixed } = this.survey.choiceTexts.get(choice) ?? { fixed: "" }
    const shown = fixed === undefined ? "draft" : this.wording.choiceText(fixed)
    const text = choice.isInvisibleDefault ? "fallback" : shown
    if (text === "fallback" && shown === "draft") builder.complain("this choice has no text.")
    builder.emit({ is: "offer", place, condition, text })
  }

  // Diverts and calls

  private divert(divert: Divert): boolean {
    const { builder, here } = this
    const isFunction = divert.isExternal || divert.stackPushType === PushPopType.Function
    const isCall = divert.isExternal || divert.pushesToStack
    if (divert.hasVariableTarget) {
      const count = isCall && isFunction ? this.ink.argumentCount(divert) : builder.stack.length
      builder.load(this.expressions.variable(divert.variableDivertName ?? ""))
      if (!isCall) return this.goToVariable(count, false)
      const target = builder.later(() => this.goToVariable(count, true))
      builder.stack.splice(-1 - count)
      const passages = this.survey.targets
      this.call(divert, target, isFunction ? passages.map((one) => this.resultOf(one)) : undefined)
      return true
    }

    const pointer = divert.isExternal ? this.fallbackOf(divert) : (divert.targetPointer as Pointer)
    if (!pointer) return true
    const visits = visitsByDivert(divert, pointer)
    if (divert.isConditional) {
      const condition = builder.pop(1)
      const target = this.later({ ...here, pointer, previous: divert }, visits)
      builder.emit({ is: "branch", target, condition })
      return true
    }
    const parameters = this.passArguments(pointer)
    visits.forEach((visit) => this.visit(visit))
    if (isCall) {
      const target = this.entryOf(pointer, divert, parameters)
      this.call(divert, target, isFunction ? [this.resultOf(pointer.container)] : undefined)
    } else {
      builder.stack.push(...parameters)
      here.pointer = pointer
    }
    return true
  }

  /** The handheld has nothing to bind an EXTERNAL to, so the ink function of its name is used. */
  private fallbackOf(divert: Divert): Pointer | undefined {
    const { builder } = this
    const name = divert.targetPathString ?? ""
    const fallback = this.ink.story.KnotContainerWithName(name)
    if (fallback) return startOf(fallback)
    builder.complain(
      `the EXTERNAL ${quote(name)} has no ink to stand in for it. Add "=== function ${name}".`,
    )
    builder.stack.length -= divert.externalArgs
    builder.number(0)
    return undefined
  }

  /** A tunnel has no `results`. */
  private call(divert: Divert, target: Label, results?: Value[]): void {
    const { builder } = this
    const place = builder.place({ at: builder.here().at + 1 }, divert)
    builder.emit({ is: "call", place, target, isTunnel: !results })
    if (results) builder.stack.push(builder.value(0, 0, { sources: results }))
    else this.requirePage()
  }

  private entryOf(pointer: Pointer, previous: InkObject | undefined, parameters: Cell[]): Label {
    const { builder } = this
    const cursor = { pointer, previous, drafts: [] }
    const key = this.keyOf(cursor)
    const entry =
      this.entries.get(key) ??
      builder.later(() => {
        builder.scope = this.scopeOf(pointer)
        builder.stack = parameters
        builder.emit({ is: "frame" })
        if (builder.scope) this.trim(Op.BeginTrim)
        this.follow(cursor)
      })
    this.entries.set(key, entry)
    return entry
  }

  private scopeOf({ container }: Pointer): Container | undefined {
    const isKnot = container.parent === this.ink.story.mainContentContainer
    return isKnot && this.ink.functions.has(container.name ?? "") ? container : undefined
  }

  private parametersOf(pointer: Pointer): Cell[] {
    const parameters: Cell[] = []
    for (const object of pointer.index ? [] : pointer.container.content) {
      if (!(object instanceof VariableAssignment)) break
      parameters.unshift(this.builder.tempOf(this.scopeOf(pointer), object.variableName ?? ""))
    }
    return parameters
  }

  /** A knot starts by storing its arguments. Returns its parameters, which now stand for them. */
  private passArguments(pointer: Pointer): Cell[] {
    const parameters = this.parametersOf(pointer)
    for (const parameter of [...parameters].reverse()) {
      const value = this.builder.pop()
      parameter.sources.push(value.refersTo ?? value)
      value.refersTo?.sources.push(parameter)
      parameter.isRef ||= !!value.refersTo
    }
    return parameters
  }

  private resultOf(scope: Container | undefined): Value {
    const result = this.results.get(scope) ?? this.builder.value(0, 0)
    this.results.set(scope, result)
    return result
  }

  private leaveFunction(): boolean {
    const { builder } = this
    this.resultOf(builder.scope).sources.push(builder.pop())
    this.trim(Op.EndTrim)
    builder.emit({ is: "return" })
    return false
  }

  private trim(op: Op.BeginTrim | Op.EndTrim): void {
    const { builder } = this
    const cell = builder.temp("$trim")
    if (op === Op.EndTrim) builder.emit({ is: "load", cell }, true)
    builder.emit({ is: "op", op }, true)
    if (op === Op.BeginTrim) builder.emit({ is: "store", cell, value: cell, declares: true }, true)
  }

  /** The divert to the thread comes next, and the flow that waits goes on after that. */
  private fork(command: ControlCommand): void {
    const { builder, here } = this
    const divert = here.pointer as Pointer
    const target = builder.later(() => {
      builder.stack = []
      this.follow({ pointer: advance(divert), previous: command, drafts: [] })
    })
    builder.emit({ is: "fork", target })
  }

  // Diverts as values

  private divertValue(value: DivertTargetValue, pointer: Pointer): void {
    const { builder, here } = this
    const passage = passageOf(this.ink, value)
    const taker = takerOf(pointer)
    if (taker === undefined) {
      const operand = this.survey.targets.indexOf(passage)
      builder.push({ is: "op", op: Op.Target, operand }, builder.value(Kind.Target))
    } else if (taker === Command.PopTunnel) {
      builder.emit({ is: "leave" })
      builder.stack.push(...this.passArguments(startOf(passage)))
      this.visitByValue(passage)
      Object.assign(here, { pointer: startOf(passage), inExpression: false })
    } else {
      this.countOf(passage, taker)
      here.pointer = advance(here.pointer as Pointer)
    }
  }

  /** Unlike a plain divert, one to a value counts its passage and none around it. */
  private visitByValue(container: Container): void {
    if (container.content.length) this.visit({ container, atStart: true })
  }

  /** Takes a divert off the stack, and goes on with what `write` emits for its passage. */
  private switchOnTarget(write: (passage: Container) => void): void {
    const { builder } = this
    const condition = builder.pop()
    const targets = this.survey.targets.map((passage) => builder.later(() => write(passage)))
    builder.emit({ is: "op", op: Op.Aim })
    builder.emit(targets.length ? { is: "switch", targets, condition } : { is: "stop", op: Op.End })
  }

  private goToVariable(argumentCount: number, isCall: boolean): false {
    const { builder } = this
    const { previous } = this.here
    this.switchOnTarget((passage) => {
      const pointer = startOf(passage)
      const fits = this.parametersOf(pointer).length === argumentCount
      if (!fits || (!isCall && this.scopeOf(pointer))) {
        // Aiming at nothing stops the story, and says why.
        builder.emit({ is: "op", op: Op.Void })
        builder.emit({ is: "op", op: Op.Aim })
        return builder.emit({ is: "stop", op: Op.End })
      }
      const parameters = this.passArguments(pointer)
      this.visitByValue(passage)
      builder.stack = [...parameters]
      if (isCall) builder.emit({ is: "jump", target: this.entryOf(pointer, previous, parameters) })
      else this.follow({ pointer, previous, drafts: [] })
    })
    return false
  }

  private countOf(passage: Container, type: ControlCommand.CommandType): void {
    if (type === Command.TurnsSince) this.expressions.turnsSince(passage)
    else this.builder.load(this.builder.counter(passage))
  }

  private countOfVariable(type: ControlCommand.CommandType): void {
    const { builder } = this
    const result = builder.value(Kind.Number, Infinity, { operands: builder.stack.slice(-1) })
    const after = { at: -1 }
    this.switchOnTarget((passage) => {
      this.countOf(passage, type)
      result.sources.push(builder.pop())
      builder.emit({ is: "jump", target: after })
    })
    after.at = builder.here().at
    builder.stack.push(result)
  }

  // Visits and stops

  private isCounted(container: Container): boolean {
    return container.visitsShouldBeCounted || container.turnIndexShouldBeCounted
  }

  private visit({ container, atStart }: Visit): void {
    const { builder } = this
    if ((container.countingAtStartOnly && !atStart) || isSequence(container)) return
    if (isPassage(container)) builder.emit({ is: "enter", passage: container })
    if (container.visitsShouldBeCounted) {
      builder.emit({ is: "count", cell: builder.counter(container) })
    }
    if (container.turnIndexShouldBeCounted && this.survey.countsTurnsSince) {
      this.expressions.noteVisit(container)
    }
  }

  private runOut(): boolean {
    if (!this.builder.scope) return this.stop(Op.RunOut)
    this.expressions.nothing()
    return this.leaveFunction()
  }

  private stop(op: Op.Done | Op.RunOut | Op.End): false {
    this.requirePage()
    const { builder, survey } = this
    if (op !== Op.End && survey.hasThreads) builder.emit({ is: "op", op: Op.Join })
    if (op !== Op.End && survey.hasFallbacks) builder.emit({ is: "op", op: Op.TakeFallback })
    builder.emit({ is: "stop", op })
    return false
  }

  private requirePage(): void {
    if (!this.here.drafts.length) return
    this.builder.complain(
      "a divert within a choice's text, a string or a tag leads here. Move it after them.",
    )
  }
}
