import { Key, Random } from "pocket-brick"
import { BUMP, Field, Ground, neighbour, NEXT_COLUMN, nextInside, NO_CELL } from "./field"
import { advance, Snake, SNAKE_NUMBERS } from "./snake"

/** How long the snake holds back from a crash, so that a late turn still saves it. */
export const HESITATION_MS = 120

export enum Status {
  Waiting,
  Moving,
  Hesitating,
  Crashed,
  Won,
}

/** The maze of a game that was paused in one that has since been changed or taken out. */
export const NO_MAZE = -1

const OWN_NUMBERS = 9

/** The rules that Tail Bite and Snake II share: one snake, and food. */
export abstract class Solo {
  // The VM searches fields in order, so those that every step reads come first.
  field = new Field([])
  snake = new Snake(this.field, [0, 0, 0, 0])
  status = Status.Moving
  wraps = false
  score = 0
  food = NO_CELL
  /** The steps until Tail Bite's food, or Snake II's bonus, goes away. */
  countdown = 0
  /** The left of the bonus creature's two cells. */
  bonus = NO_CELL
  foodsToBonus = 0
  /** Tail Bite's pace, or Snake II's level. */
  speed = 0
  maze = 0
  random = new Random(0)

  abstract stepMs(): number
  /** Scores what the head has reached, and counts down. It is skipped when there is neither to do. */
  abstract afterStep(ate: boolean): void

  steer(key: Key): void {
    const snake = this.snake
    if (this.status === Status.Waiting) {
      snake.face(key)
      this.status = Status.Moving
    }
    // A late turn takes the place of the one that would crash.
    if (this.status === Status.Hesitating && cellAhead(this) === NO_CELL) snake.face(snake.heading)
    snake.steer(key)
  }

  step(): void {
    const cell = cellAhead(this)
    if (cell === NO_CELL) {
      this.status = this.status === Status.Hesitating ? Status.Crashed : Status.Hesitating
      return
    }
    this.status = Status.Moving
    if (cell === this.food) {
      advance(this.snake, cell, true)
      this.field.add(cell, BUMP)
      this.placeFood()
      this.afterStep(true)
    } else {
      advance(this.snake, cell, false)
      if (this.countdown) this.afterStep(false)
    }
  }

  /** Puts the food on a free cell. The game is won when there is none. */
  placeFood(): void {
    if (this.bonus !== NO_CELL) this.fenceBonus(Ground.Free, Ground.Wall)
    this.food = this.field.randomFreeCell(this.random)
    if (this.bonus !== NO_CELL) this.fenceBonus(Ground.Wall, Ground.Free)
    if (this.food !== NO_CELL) return
    if (this.bonus === NO_CELL) this.status = Status.Won
    else {
      // The creature has the last free cells, and makes way.
      this.bonus = NO_CELL
      this.countdown = 0
      this.placeFood()
    }
  }

  private fenceBonus(from: Ground, to: Ground): void {
    for (let cell = this.bonus; cell <= this.bonus + NEXT_COLUMN; cell += NEXT_COLUMN) {
      if (this.field.groundAt(cell) === from) this.field.setGround(cell, to)
    }
  }

  save(): number[] {
    return [
      this.status,
      this.score,
      this.food,
      this.speed,
      this.maze,
      this.countdown,
      this.bonus,
      this.foodsToBonus,
      this.random.state,
      ...this.snake.save(),
      ...this.field.columns,
    ]
  }

  load(saved: number[]): void {
    this.status = saved[0]
    this.score = saved[1]
    this.food = saved[2]
    this.speed = saved[3]
    this.maze = saved[4]
    this.countdown = saved[5]
    this.bonus = saved[6]
    this.foodsToBonus = saved[7]
    this.random.state = saved[8]
    this.field = new Field(saved.slice(OWN_NUMBERS + SNAKE_NUMBERS))
    this.snake = new Snake(this.field, saved.slice(OWN_NUMBERS))
  }
}

/** The cell that the next step enters, or NO_CELL if that step is a crash. */
function cellAhead(rules: Solo): number {
  const snake = rules.snake
  const cell = rules.wraps ? neighbour(snake.head, snake.turn) : nextInside(snake.head, snake.turn)
  if (cell === NO_CELL) return NO_CELL
  // The tail moves out of the way as the head moves in.
  if (snake.field.groundAt(cell)) return cell === snake.tail ? cell : NO_CELL
  return cell
}
