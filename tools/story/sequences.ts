import { DECK_BITS } from "../../src/games/story/features/chance-rules"
import { Op } from "../../src/games/story/table-rules"
import type { Builder } from "./builder"
import { type Container, ControlCommand, type IntValue, type NativeFunctionCall } from "./inkjs"
import { type Cell, Kind, type Label } from "./listing"
import { isCommand } from "./patterns"

/** Compiles the choice of element in `{a|b}`, `{&a|b}`, `{!a|b}` and the shuffles. */
export class Sequences {
  private readonly decks = new Map<Container, Cell[]>()

  constructor(private readonly builder: Builder) {}

  /** Ink follows the visit's index with `N MIN` for a sequence that stops, and `N %` for a cycle. */
  pick(sequence: Container, labelOf: (element: Container) => Label): void {
    const { builder } = this
    const { content, namedContent } = sequence
    const elements = [...namedContent].filter(([name]) => /^s\d+$/.test(name))
    const targets = elements.map(([, element]) => labelOf(element as Container))
    const last = targets.length - 1
    const { name } = content[3] as NativeFunctionCall
    const shuffle = content.findIndex((object) =>
      isCommand(object, ControlCommand.CommandType.SequenceShuffleIndex),
    )
    const draw = (): void => this.draw(sequence, (content[shuffle - 1] as IntValue).value ?? 0)
    const goTo = (): void => builder.emit({ is: "switch", targets, condition: builder.pop(last) })

    if (name === "%") this.cycle(sequence, targets.length)
    else if (name !== "MIN") draw()
    else {
      const cell = builder.counter(sequence)
      builder.load(cell)
      builder.emit({ is: "count", cell })
      if (shuffle >= 0) {
        builder.number(last)
        builder.operate(">=")
        builder.emit({ is: "branch", target: targets[last], condition: builder.pop(1) })
        draw()
      }
    }
    goTo()
  }

  private cycle(sequence: Container, length: number): void {
    const { builder } = this
    const cell = builder.counter(sequence, () => builder.cell("aid", "", length))
    builder.load(cell)
    builder.number(length)
    builder.operate("%")
    builder.duplicate()
    builder.number(1)
    builder.operate("+")
    builder.store(cell)
  }

  private draw(sequence: Container, size: number): void {
    const { builder } = this
    const deck =
      this.decks.get(sequence) ??
      Array.from({ length: Math.ceil(size / DECK_BITS) }, (_, part) =>
        builder.cell("aid", "", 2 ** Math.min(DECK_BITS, size - part * DECK_BITS) - 1),
      )
    this.decks.set(sequence, deck)
    builder.push({ is: "number", value: 0 }, builder.value(Kind.Number, size, { operands: deck }))
    for (const cell of deck) builder.load(cell)
    builder.emit({ is: "op", op: Op.Shuffle, operand: size })
    for (const cell of [...deck].reverse()) builder.store(cell)
  }
}
