import { Key } from "../../core/machine"
import { Field, Ground, neighbour, wayOut } from "./field"

/** How many numbers `Snake.save` gives. */
export const SNAKE_NUMBERS = 4

/** One snake. Its body is in the field; only its two ends are here. */
export class Snake {
  head: number
  tail: number
  length: number
  /** The way the head last moved, and the way the tail moves next. */
  heading: Key
  tailHeading: Key
  /** The headings of the next two steps, so that two quick turns both happen. */
  turn: Key
  nextTurn: Key
  /** 1 if the head has just swallowed something, which leaves a bump behind it. */
  swallowed: number

  constructor(
    public field: Field,
    saved: number[],
  ) {
    this.head = saved[0]
    this.tail = saved[1]
    this.length = saved[2]
    const headings = saved[3]
    this.heading = headings & 3
    this.tailHeading = (headings >> 2) & 3
    this.turn = (headings >> 4) & 3
    this.nextTurn = (headings >> 6) & 3
    this.swallowed = headings >> 8
  }

  save(): number[] {
    const turns = this.turn | (this.nextTurn << 2) | (this.swallowed << 4)
    return [
      this.head,
      this.tail,
      this.length,
      this.heading | (this.tailHeading << 2) | (turns << 4),
    ]
  }

  /** Points the head, and forgets any turns. */
  face(heading: Key): void {
    this.heading = this.turn = this.nextTurn = heading
  }

  /** Queues a quarter turn. Straight on, straight back and a third turn are ignored. */
  steer(key: Key): void {
    if (this.nextTurn !== this.turn || !((key ^ this.turn) & 1)) return
    if (this.turn === this.heading) this.turn = key
    this.nextTurn = key
  }

  /** Moves the head into `cell`, which is its neighbour in the direction of `turn`. */
  advance(cell: number, grows: boolean): void {
    const { field, turn } = this
    const bend = (turn - this.heading + 1) & 3
    field.set(this.head, Ground.BendsLeft + 2 * bend + this.swallowed)
    if (this.length === 1) this.tailHeading = turn
    if (grows) this.length += 1
    else {
      field.set(this.tail, Ground.Free)
      this.tail = neighbour(this.tail, this.tailHeading)
    }
    field.set(cell, Ground.Straight)
    if (!grows) this.tailHeading = wayOut(this.tailHeading, field.get(this.tail))
    this.head = cell
    this.heading = turn
    this.turn = this.nextTurn
    this.swallowed = +grows
  }
}

/** Lays a straight snake on the field, from its tail. */
export function hatch(field: Field, tail: number, heading: Key, length: number): Snake {
  const snake = new Snake(field, [tail, tail, 1, 0])
  snake.face(heading)
  field.set(tail, Ground.Straight)
  while (snake.length < length) {
    snake.advance(neighbour(snake.head, heading), true)
    snake.swallowed = 0
  }
  return snake
}
