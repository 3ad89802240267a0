import {
  Align,
  changedColumns,
  drawSprite,
  drawText,
  Image,
  playing,
  screen,
  SCREEN_WIDTH,
  TINY_FONT,
} from "pocket-brick"
import { BONUS_CREATURE } from "../assets"
import { NO_CELL } from "./field"
import { Solo } from "./rules"
import { FOOD_STEPS } from "../tail-bite/rules"

// The line above the field. Each part clears and sends only its own columns.

const ZERO = 48
const DIGIT_WIDTH = 4
const BONUS_LEFT = SCREEN_WIDTH - 18
const PRAISE_LEFT = 20
const PRAISE_WIDTH = 28
const BAR_ROW = 6
/** Tail Bite's bar loses one segment every fourth step. */
const SEGMENT_WIDTH = SCREEN_WIDTH / (FOOD_STEPS / 4)

let isPraising: boolean

function clear(x: number, width: number): void {
  screen.fillRect(x, 0, width, BAR_ROW, 0)
  changedColumns.fillAt(x, width, 1)
}

/** A number's last digits, ending at `right`. In a step's time, this is half the cost of text. */
function drawDigits(value: number, count: number, right: number): void {
  const left = right - count * DIGIT_WIDTH
  changedColumns.fillAt(left, right - left, 1)
  for (let x = right - DIGIT_WIDTH; x >= left; x -= DIGIT_WIDTH) {
    const tens = (value / 10) | 0
    const glyph = (ZERO + value - tens * 10) << 3
    screen.drawImage(Image.alloc(DIGIT_WIDTH, 5, 1, TINY_FONT, glyph), x, 0)
    value = tens
  }
}

/** `praises` is for a score that has just gone up. */
export function drawScore(rules: Solo, praises: boolean): void {
  const score = rules.score
  const digits = ("" + score).length
  drawDigits(score, digits, digits * DIGIT_WIDTH)
  if (rules.wraps) return
  clear(PRAISE_LEFT, SCREEN_WIDTH - PRAISE_LEFT)
  drawText(
    "TOP " + Math.max(playing.best, rules.score),
    SCREEN_WIDTH + 1,
    0,
    TINY_FONT,
    Align.Right,
  )
  if (praises) drawText(rules.snake.length & 1 ? "TASTY!" : "YUMMY!", PRAISE_LEFT, 0, TINY_FONT)
  isPraising = praises
}

/** Snake II: the bonus creature beside its timer, or neither. */
export function drawBonusSign(rules: Solo): void {
  clear(BONUS_LEFT, SCREEN_WIDTH - BONUS_LEFT)
  if (rules.bonus === NO_CELL) return
  const frame = (rules.bonus & 3) * 2
  drawSprite(BONUS_CREATURE, BONUS_LEFT, 1, frame)
  drawSprite(BONUS_CREATURE, BONUS_LEFT + 4, 1, frame + 1)
  drawBonusTimer(rules.countdown)
}

export function drawBonusTimer(countdown: number): void {
  drawDigits(countdown, 2, SCREEN_WIDTH)
}

/** Tail Bite: the time that the food has left. */
export function drawFoodBar(countdown: number): void {
  screen.fillRect(0, BAR_ROW, ((countdown + 3) >> 2) * SEGMENT_WIDTH, 1, 1)
  changedColumns.fillAt(0, SCREEN_WIDTH, 1)
}

export function shortenFoodBar(countdown: number): void {
  // Food that has no other cell to go to gets its time again.
  if (countdown === FOOD_STEPS) return drawFoodBar(countdown)
  const x = (countdown >> 2) * SEGMENT_WIDTH
  screen.fillRect(x, BAR_ROW, SEGMENT_WIDTH, 1, 0)
  changedColumns.fillAt(x, SEGMENT_WIDTH, 1)
  // Praise lasts as long as the first segment.
  if (!isPraising) return
  isPraising = false
  clear(PRAISE_LEFT, PRAISE_WIDTH)
}
