import { breathe, changedColumns, framesOf, Image, screen } from "pocket-brick"
import { CELL_X_TABLE, CELL_Y_TABLE } from "../assets"
import { Ground, neighbour, NO_CELL, OFF_FIELD, SHIFTS, STEPS, wayOut, WRAPS } from "./field"
import { Snake } from "./snake"

/** The top of the field's frame. */
export const FRAME_TOP = 8

// A skin has eight frames for each heading: head, open mouth, then the body by its Ground.
// Four tails and a blank cell follow.
const TAILS = 32
export const BLANK = 36
/** Even if each is a bend. */
const CELLS_A_SLICE = 34

/** Bound once, which saves a look-up for every cell. */
const drawImage = screen.drawImage
/** Four marks in `changedColumns`, which one store makes without a call. */
const CELL_MARKS = 0x01010101

export function drawCell(image: Image, cell: number): void {
  drawImage(image, CELL_X_TABLE[cell], CELL_Y_TABLE[cell])
  changedColumns.setAt(CELL_X_TABLE[cell], "u32", CELL_MARKS)
}

/** Draws a snake. It remembers the ends that it drew, so that a step redraws four cells at most. */
export class SnakeView {
  frames: Image[]
  private head: number
  /** The first frame for the head's heading. */
  private facing: number
  private tail: number

  constructor(skin: Buffer) {
    this.frames = framesOf(skin, BLANK + 1)
  }

  /** It does not mark all the columns that it changes. */
  async drawWhole(snake: Snake, mouthOpen: boolean): Promise<void> {
    // The walk stops one short of the head, as if the last step were still to be drawn.
    let heading = snake.tailHeading
    let cell = neighbour(snake.tail, heading)
    const frames = this.frames
    const columns = snake.field.columns
    // `Field.groundAt`, `drawCell` and `neighbour`, written out: their calls were two thirds of the time.
    let facing = heading * 8
    let step = STEPS[heading]
    for (let left = snake.length - 3; left > 0; left -= CELLS_A_SLICE) {
      await breathe()
      for (let count = Math.min(left, CELLS_A_SLICE); count; count -= 1) {
        const ground = (columns[cell >> 4] >> SHIFTS[cell]) & 7
        drawImage(frames[facing + ground], CELL_X_TABLE[cell], CELL_Y_TABLE[cell])
        if (ground !== Ground.Straight) {
          heading = wayOut(heading, ground)
          facing = heading * 8
          step = STEPS[heading]
        }
        cell += step
        if (!(SHIFTS[cell] < OFF_FIELD)) cell += WRAPS[heading]
      }
    }
    this.head = snake.length > 2 ? cell : NO_CELL
    this.facing = facing
    this.tail = snake.tail
    this.drawStep(snake, mouthOpen)
  }

  /** Erases the cell that the tail has left before `drawStep` does, for another head to enter. */
  eraseTrail(snake: Snake): void {
    if (this.tail !== snake.tail) drawCell(this.frames[BLANK], this.tail)
    this.tail = snake.tail
  }

  drawStep(snake: Snake, mouthOpen: boolean): void {
    const frames = this.frames
    const neck = this.head
    if (neck === snake.head) return
    if (this.tail !== snake.tail) drawCell(frames[BLANK], this.tail)
    if (snake.length > 2) drawCell(frames[this.facing + snake.field.groundAt(neck)], neck)
    this.head = snake.head
    this.facing = snake.heading * 8
    this.tail = snake.tail
    drawCell(frames[TAILS + snake.tailHeading], snake.tail)
    drawCell(frames[this.facing + +mouthOpen], snake.head)
  }
}
