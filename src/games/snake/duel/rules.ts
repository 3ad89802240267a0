import { Ending, Key, Random } from "pocket-brick"
import { BUMP, cellAt, COLUMNS, Field, Ground, nextInside, NO_CELL, ROWS } from "../shared/field"
import { advance, hatch, Snake, SNAKE_NUMBERS } from "../shared/snake"

export const DUEL_STEP_MS = 200
/** The step before a crash comes this much later, so that a late turn can still save the snake. */
const HESITATION_MS = 120
const START_LENGTH = 5
const FOOD_POINTS = 10

/** Two snakes in one walled field, which move at the same instant. */
export class Duel {
  ending = Ending.None
  /** A bit for each side whose snake has crashed. */
  crashed = 0
  score = 0
  food: number
  random: Random
  field = new Field([])
  snakes: Snake[]

  constructor(
    seed: number,
    public isTeam: boolean,
  ) {
    this.random = new Random(seed)
    this.snakes = [
      hatch(this.field, cellAt(0, 2), Key.Right, START_LENGTH),
      hatch(this.field, cellAt(COLUMNS - 1, ROWS - 3), Key.Left, START_LENGTH),
    ]
    this.food = this.field.randomFreeCell(this.random)
  }

  save(): number[] {
    const { field, snakes, food, random, score, isTeam } = this
    return [
      ...field.columns,
      ...snakes[0].save(),
      ...snakes[1].save(),
      food,
      random.state,
      score,
      +isTeam,
    ]
  }

  load(state: number[]): void {
    const field = new Field(state.slice(0, COLUMNS))
    const [food, dice, score, isTeam] = state.slice(COLUMNS + 2 * SNAKE_NUMBERS)
    this.field = field
    this.snakes = [
      new Snake(field, state.slice(COLUMNS)),
      new Snake(field, state.slice(COLUMNS + SNAKE_NUMBERS)),
    ]
    this.food = food
    this.random.state = dice
    this.score = score
    this.isTeam = isTeam > 0
  }

  /** Whether a head may enter a cell. A tail moves out of the way as the head moves in. */
  isOpen(cell: number): boolean {
    if (cell === NO_CELL) return false
    if (this.field.groundAt(cell) === Ground.Free) return true
    return cell === this.snakes[0].tail || cell === this.snakes[1].tail
  }

  stepMs(): number {
    for (const snake of this.snakes) {
      if (!this.isOpen(nextInside(snake.head, snake.heading))) return DUEL_STEP_MS + HESITATION_MS
    }
    return DUEL_STEP_MS
  }

  /** Any move but a quarter turn is straight on. */
  step(firstMove: number, secondMove: number): void {
    const [first, second] = this.snakes
    const firstCell = aim(first, firstMove)
    const secondCell = aim(second, secondMove)
    this.crashed =
      +this.crashes(firstCell, second, secondCell) |
      (+this.crashes(secondCell, first, firstCell) << 1)
    if (this.crashed) {
      const isDraw = this.isTeam || this.crashed === 3
      this.ending = isDraw ? Ending.Draw : this.crashed === 1 ? Ending.SecondWon : Ending.FirstWon
      return
    }

    // A cell holds one snake's ground, so a tail that the first is about to enter is lifted out.
    const lifted = firstCell === second.tail ? Ground.Straight : Ground.Free
    this.field.add(firstCell, -lifted)
    advance(first, firstCell, firstCell === this.food)
    advance(second, secondCell, secondCell === this.food)
    this.field.add(firstCell, lifted)
    if (firstCell !== this.food && secondCell !== this.food) return

    this.score += FOOD_POINTS
    this.field.add(this.food, BUMP)
    this.food = this.field.randomFreeCell(this.random)
    if (this.food === NO_CELL) this.ending = Ending.Draw
  }

  private crashes(cell: number, other: Snake, otherCell: number): boolean {
    // The tail of a snake that eats stays where it is.
    if (cell === other.tail && otherCell === this.food) return true
    return cell === otherCell || !this.isOpen(cell)
  }
}

/** Sets a snake's turn, and returns the cell that it leads to. */
function aim(snake: Snake, move: number): number {
  // A snake that makes the turn that it has queued keeps the one after it.
  if (move !== snake.turn) {
    snake.turn = snake.nextTurn = (move ^ snake.heading) & 1 ? move & 3 : snake.heading
  }
  return nextInside(snake.head, snake.turn)
}
