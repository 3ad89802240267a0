import { Op } from "../../src/games/story/table-rules"
import type { Builder } from "./builder"
import {
  BoolValue,
  type Container,
  ControlCommand,
  FloatValue,
  type InkObject,
  IntValue,
  ListValue,
  NativeFunctionCall,
  VariableAssignment,
  VariablePointerValue,
  VariableReference,
  Void,
} from "./inkjs"
import { type Cell, Kind } from "./listing"
import type { Lists } from "./lists"

const Command = ControlCommand.CommandType

const AS_OPERATORS: Partial<Record<ControlCommand.CommandType, string>> = {
  [Command.Random]: "RANDOM",
  [Command.SeedRandom]: "SEED_RANDOM",
  [Command.ListFromInt]: "LIST_ITEM",
  [Command.ListRange]: "LIST_RANGE",
  [Command.ListRandom]: "LIST_RANDOM",
}

const DECIMAL_DIGITS = 9

/** Compiles the ink that only moves values about: literals, variables, operators and counters. */
export class Expressions {
  private readonly turns: Cell
  /** For each passage, one more than the turn of its last visit. */
  private readonly lastVisits = new Map<Container, Cell>()

  constructor(
    private readonly builder: Builder,
    private readonly lists: Lists,
  ) {
    this.turns = builder.cell("count")
  }

  lower(object: InkObject): void {
    const { builder } = this
    if (object instanceof ControlCommand) this.command(object.commandType)
    else if (object instanceof NativeFunctionCall) builder.operate(object.name)
    else if (object instanceof IntValue) this.whole(object.value ?? 0)
    else if (object instanceof FloatValue) this.decimal(object.value ?? 0)
    else if (object instanceof ListValue) this.list(object)
    else if (object instanceof VariableReference) this.read(object)
    else if (object instanceof VariableAssignment) this.assign(object)
    else if (object instanceof Void) this.nothing()
    else if (object instanceof BoolValue) {
      const value = builder.value(Kind.Truth, 1, { literal: Number(object.value) })
      builder.push({ is: "truth", value: !!object.value }, value)
    } else if (object instanceof VariablePointerValue) {
      const cell = Object.assign(this.variable(object.variableName), { isShared: true })
      builder.push({ is: "ref", cell }, builder.value(0, 0, { refersTo: cell }))
    } else throw new Error(`${builder.line()}: inkjs made a ${object.constructor.name}`)
  }

  nothing(): void {
    this.builder.push({ is: "op", op: Op.Void }, this.builder.value(Kind.Void, 0))
  }

  countTurn(): void {
    this.builder.emit({ is: "count", cell: this.turns })
  }

  noteVisit(passage: Container): void {
    const { builder } = this
    builder.load(this.turns)
    builder.number(1)
    builder.operate("+")
    builder.store(this.lastVisit(passage))
  }

  /** That is `(last != 0) * (turns + 2 - last) - 1`, since a passage not yet visited gives -1. */
  turnsSince(passage: Container): void {
    const last = this.lastVisit(passage)
    for (const step of [last, 0, "!=", this.turns, 2, "+", last, "-", "*", 1, "-"]) {
      if (typeof step === "number") this.builder.number(step)
      else if (typeof step === "string") this.builder.operate(step)
      else this.builder.load(step)
    }
  }

  private lastVisit(passage: Container): Cell {
    const cell = this.lastVisits.get(passage) ?? this.builder.cell("aid", "", Infinity)
    this.lastVisits.set(passage, cell)
    return cell
  }

  private command(type: ControlCommand.CommandType): void {
    const { builder } = this
    if (type === Command.EvalOutput) builder.emit({ is: "print", value: builder.pop() })
    else if (type === Command.Duplicate) builder.duplicate()
    else if (type === Command.PopEvaluatedValue) builder.drop()
    else if (type === Command.Turns) builder.load(this.turns)
    else if (type === Command.ChoiceCount) {
      builder.push({ is: "op", op: Op.ChoiceCount }, builder.value(Kind.Number))
    } else if (type !== Command.NoOp) builder.operate(AS_OPERATORS[type] as string)
  }

  private whole(value: number): void {
    if (value !== (value | 0)) {
      this.builder.complain("a whole number must be within ±2,147,483,647. Use a smaller one.")
    }
    this.builder.number(value | 0)
  }

  private decimal(value: number): void {
    const { builder } = this
    const [mantissa, exponent] = Number(value.toPrecision(DECIMAL_DIGITS))
      .toExponential()
      .split("e")
    const fraction = mantissa.split(".")[1] ?? ""
    builder.emit({ is: "number", value: Number(mantissa.replace(".", "")) })
    builder.emit({ is: "number", value: fraction.length - Number(exponent) })
    builder.push({ is: "op", op: Op.Decimal }, builder.value(Kind.Decimal))
  }

  private list(list: ListValue): void {
    const { builder, lists } = this
    const items = lists.itemsOf(list)
    items.forEach((operand, index) =>
      builder.emit({ is: "op", op: index ? Op.Include : Op.Item, operand }),
    )
    if (!items.length) {
      const operand = lists.originOf(list.value?.originNames?.[0])
      builder.emit({ is: "op", op: Op.EmptyList, operand })
    }
    builder.stack.push(
      builder.value(Kind.List, Infinity, items.length ? { literal: Infinity } : {}),
    )
  }

  private read(reference: VariableReference): void {
    const { builder } = this
    const counted = reference.pathForCount && reference.containerForCount
    if (counted) return builder.load(builder.counter(counted))
    const name = reference.name ?? ""
    const item = builder.ink.story.listDefinitions?.FindSingleItemListWithName(name)
    if (item && !builder.global(name)) this.list(item)
    else builder.load(this.variable(name))
  }

  private assign({ variableName, isNewDeclaration, isGlobal }: VariableAssignment): void {
    const name = variableName ?? ""
    const cell = isNewDeclaration && !isGlobal ? this.builder.temp(name) : this.variable(name)
    this.builder.store(cell, isNewDeclaration)
  }

  variable(name: string): Cell {
    return this.builder.global(name) ?? this.builder.temp(name)
  }
}
