import { Key } from "pocket-brick"
import {
  BUMP,
  cellAt,
  COLUMNS,
  Field,
  Ground,
  NEXT_COLUMN,
  NO_CELL,
  START_ROW,
} from "../shared/field"
import { Solo } from "../shared/rules"
import { hatch } from "../shared/snake"

const LEVEL_MS = [658, 478, 378, 298, 228, 178, 138, 108, 88]
const START_LENGTH = 7
export const BONUS_STEPS = 20
const FOODS_TO_BONUS = 5
const BONUS_TRIES = 4

export class SnakeTwo extends Solo {
  override wraps = true

  /** `level` runs from 1 to 9. `walls` is the maze, as the columns of a field. */
  begin(seed: number, level: number, maze: number, walls: number[]): void {
    this.random.state = seed
    this.speed = level
    this.maze = maze
    this.foodsToBonus = FOODS_TO_BONUS
    this.field = new Field(walls)
    this.snake = hatch(this.field, cellAt(3, START_ROW), Key.Right, START_LENGTH)
    this.placeFood()
  }

  stepMs(): number {
    return LEVEL_MS[this.speed - 1]
  }

  afterStep(ate: boolean): void {
    if (this.bonus !== NO_CELL) this.chaseBonus()
    if (!ate) return
    this.score += this.speed
    if (this.foodsToBonus) this.foodsToBonus -= 1
    if (!this.foodsToBonus && this.bonus === NO_CELL) this.placeBonus()
  }

  private chaseBonus(): void {
    const head = this.snake.head
    const caught = head === this.bonus || head === this.bonus + NEXT_COLUMN
    if (caught) {
      this.score += 5 * (this.speed + 1) + 2 * this.countdown
      this.field.add(head, BUMP)
    }
    this.countdown = caught ? 0 : this.countdown - 1
    if (!this.countdown) this.bonus = NO_CELL
  }

  /** On a field too crowded for two cells side by side, it waits for the next food. */
  private placeBonus(): void {
    for (let tries = 0; tries < BONUS_TRIES; tries += 1) {
      const left = this.field.randomFreeCell(this.random)
      const right = left + NEXT_COLUMN
      if (left === NO_CELL || right >= COLUMNS * NEXT_COLUMN) continue
      if (left === this.food || right === this.food || this.field.groundAt(right) !== Ground.Free)
        continue
      this.bonus = left
      this.countdown = BONUS_STEPS
      this.foodsToBonus = FOODS_TO_BONUS + this.random.below(3)
      return
    }
  }
}
