import { Key } from "pocket-brick"
import { Field, Ground, neighbour } from "./field"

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
  tailGround: Ground

  constructor(
    public field: Field,
    saved: number[],
  ) {
    this.head = saved[0]
    this.tail = saved[1]
    this.tailGround = field.groundAt(this.tail)
    this.length = saved[2]
    const headings = saved[3]
    this.heading = headings & 3
    this.tailHeading = (headings >> 2) & 3
    this.turn = (headings >> 4) & 3
    this.nextTurn = headings >> 6
  }

  save(): number[] {
    const headings =
      this.heading | (this.tailHeading << 2) | (this.turn << 4) | (this.nextTurn << 6)
    return [this.head, this.tail, this.length, headings]
  }

  /** Points the head, and forgets any turns. */
  face(heading: Key): void {
    this.heading = this.turn = this.nextTurn = heading
    if (this.length === 1) this.tailHeading = heading
  }

  /** Queues a quarter turn. Straight on, straight back and a third turn are ignored. */
  steer(key: Key): void {
    if (this.nextTurn !== this.turn || !((key ^ this.turn) & 1)) return
    if (this.turn === this.heading) this.turn = key
    this.nextTurn = key
  }
}

/**
 * Moves the head into `cell`: its neighbour in the direction of `turn`, free or its own tail. It is no
 * method, because the VM finds a method only after comparing its name with that of every field.
 */
export function advance(snake: Snake, cell: number, grows: boolean): void {
  const field = snake.field
  if (snake.turn !== snake.heading) bend(snake)
  field.add(cell, Ground.Straight)
  snake.head = cell
  if (grows) {
    snake.length += 1
    return
  }
  field.add(snake.tail, -snake.tailGround)
  const tail = neighbour(snake.tail, snake.tailHeading)
  const ground = field.groundAt(tail)
  snake.tail = tail
  snake.tailGround = ground
  // `wayOut`, written out: here its call would be a fiftieth of a step.
  if (ground !== Ground.Straight) snake.tailHeading = (snake.tailHeading + (ground >> 1) + 2) & 3
}

function bend(snake: Snake): void {
  const ground = snake.turn === ((snake.heading + 1) & 3) ? Ground.BendsRight : Ground.BendsLeft
  if (snake.length > 1) snake.field.add(snake.head, ground - Ground.Straight)
  else snake.tailHeading = snake.turn
  snake.heading = snake.turn
  snake.turn = snake.nextTurn
}

/** Lays a straight snake on the field, from its tail. */
export function hatch(field: Field, tail: number, heading: Key, length: number): Snake {
  field.setGround(tail, Ground.Straight)
  const snake = new Snake(field, [tail, tail, 1, 0])
  snake.face(heading)
  while (snake.length < length) advance(snake, neighbour(snake.head, heading), true)
  return snake
}
