import { Key } from "pocket-brick"
import { cellAt, COLUMNS, Ground, NO_CELL, START_ROW } from "../shared/field"
import { Solo, Status } from "../shared/rules"
import { hatch } from "../shared/snake"

export enum Pace {
  Calm,
  Fast,
}

/** The steps that food stays: enough to cross the field with room to spare. */
export const FOOD_STEPS = 48
const FOOD_POINTS = 10
const FAST_FIRST_MS = 100
const FAST_FLOOR_MS = 60
/** Calm takes 2.8 times as long as Fast. */
const CALM_TENTHS = 28

export class TailBite extends Solo {
  begin(seed: number, pace: Pace): void {
    this.random.state = seed
    this.speed = pace
    this.status = Status.Waiting
    this.snake = hatch(this.field, cellAt(COLUMNS / 2, START_ROW), Key.Right, 1)
    this.placeFood()
    this.countdown = FOOD_STEPS
  }

  stepMs(): number {
    const fast = Math.max(FAST_FLOOR_MS, FAST_FIRST_MS + 1 - this.snake.length)
    return this.speed === Pace.Fast ? fast : ((fast * CALM_TENTHS) / 10) | 0
  }

  afterStep(ate: boolean): void {
    this.countdown -= 1
    if (ate) this.score += FOOD_POINTS
    else if (this.countdown) return
    else this.moveFood()
    this.countdown = FOOD_STEPS
  }

  private moveFood(): void {
    this.field.setGround(this.food, Ground.Wall)
    const elsewhere = this.field.randomFreeCell(this.random)
    this.field.setGround(this.food, Ground.Free)
    if (elsewhere !== NO_CELL) this.food = elsewhere
  }
}
