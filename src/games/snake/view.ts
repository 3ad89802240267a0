import { SCREEN_WIDTH } from "../../core/machine"
import { round } from "../../core/game"
import { TINY_FONT } from "../../generated/fonts"
import { MAZE_PICTURES } from "../../generated/mazes"
import { BONUS_CREATURE, FIELD_WALL, FOOD, SNAKE_SKIN } from "../../generated/sprites"
import { changedColumns, screen } from "../../ui/screen"
import { drawSprite, frameOf } from "../../ui/sprite"
import { Align, drawText } from "../../ui/text"
import { Ground, neighbour, NEXT_COLUMN, NO_CELL } from "./field"
import { Solo } from "./rules"
import { BLANK, drawCell, FRAME_TOP, SnakeView } from "./snake-view"

const TIMER_ROW = 6
const PRAISE_STEPS = 6
const BONUS_TIMER_LEFT = SCREEN_WIDTH - 18

// What is on the screen, so that only what differs is drawn.
let snakeView: SnakeView
let food: number
let bonus: number
let score: number
let countdown: number
let praiseUntil: number

export function drawField(rules: Solo): void {
  if (rules.wraps) drawSprite(MAZE_PICTURES, 0, FRAME_TOP, rules.maze)
  else drawSprite(FIELD_WALL, 0, FRAME_TOP)
}

export async function drawWhole(rules: Solo): Promise<void> {
  snakeView = snakeView ?? new SnakeView(SNAKE_SKIN)
  food = bonus = NO_CELL
  score = rules.score
  praiseUntil = -1
  drawField(rules)
  drawTreats(rules)
  await snakeView.drawWhole(rules.snake, isMouthOpen(rules))
  drawHeader(rules, "")
}

export function drawStep(rules: Solo): void {
  snakeView.eraseTrail(rules.snake)
  if (food !== rules.food) drawTreats(rules)
  else if (bonus !== rules.bonus) drawTreats(rules)
  snakeView.drawStep(rules.snake, isMouthOpen(rules))

  if (score !== rules.score) {
    score = rules.score
    praiseUntil = rules.wraps ? -1 : rules.countdown - PRAISE_STEPS
    drawHeader(rules, rules.wraps ? "" : rules.snake.length & 1 ? "TASTY!" : "YUMMY!")
  } else if (countdown !== rules.countdown) {
    if (rules.countdown === praiseUntil) {
      praiseUntil = -1
      drawHeader(rules, "")
    } else drawTimer(rules)
  }
}

function isMouthOpen(rules: Solo): boolean {
  const ahead = neighbour(rules.snake.head, rules.snake.heading)
  if (bonus === NO_CELL) return ahead === food
  return ahead === food || ahead === bonus || ahead === bonus + NEXT_COLUMN
}

/** Redraws the food and the bonus creature. Each takes its shape from the cell that it is in. */
function drawTreats(rules: Solo): void {
  erase(rules, food)
  if (bonus !== NO_CELL) {
    erase(rules, bonus)
    erase(rules, bonus + NEXT_COLUMN)
  }
  food = rules.food
  bonus = rules.bonus
  if (food !== NO_CELL) drawCell(frameOf(FOOD, rules.wraps ? 0 : (food + (food >> 4)) & 3), food)
  if (bonus === NO_CELL) return
  drawCell(frameOf(BONUS_CREATURE, (bonus & 3) * 2), bonus)
  drawCell(frameOf(BONUS_CREATURE, (bonus & 3) * 2 + 1), bonus + NEXT_COLUMN)
}

function erase(rules: Solo, cell: number): void {
  if (cell !== NO_CELL && rules.field.get(cell) === Ground.Free)
    drawCell(snakeView.frames[BLANK], cell)
}

function drawHeader(rules: Solo, praise: string): void {
  screen.fillRect(0, 0, SCREEN_WIDTH, FRAME_TOP, 0)
  changedColumns.fillAt(0, SCREEN_WIDTH, 1)
  drawText("" + score, 0, 0, TINY_FONT)
  if (!rules.wraps) {
    drawText(praise, 20, 0, TINY_FONT)
    drawText("TOP " + Math.max(round.best, score), SCREEN_WIDTH + 1, 0, TINY_FONT, Align.Right)
  }
  drawTimer(rules, true)
}

/** Tail Bite's food timer is a bar that shrinks every fourth step; Snake II's counts the steps. */
function drawTimer(rules: Solo, whole = false): void {
  const rose = rules.countdown > countdown
  countdown = rules.countdown
  if (rules.wraps) {
    screen.fillRect(BONUS_TIMER_LEFT, 0, SCREEN_WIDTH, FRAME_TOP, 0)
    changedColumns.fillAt(BONUS_TIMER_LEFT, SCREEN_WIDTH - BONUS_TIMER_LEFT, 1)
    if (bonus === NO_CELL) return
    drawSprite(BONUS_CREATURE, BONUS_TIMER_LEFT, 1, (bonus & 3) * 2)
    drawSprite(BONUS_CREATURE, BONUS_TIMER_LEFT + 4, 1, (bonus & 3) * 2 + 1)
    drawText("" + countdown, SCREEN_WIDTH + 1, 0, TINY_FONT, Align.Right)
  } else if (whole || rose) {
    screen.fillRect(0, TIMER_ROW, ((countdown + 3) >> 2) * 7, 1, 1)
    changedColumns.fillAt(0, SCREEN_WIDTH, 1)
  } else if (!(countdown & 3)) {
    screen.fillRect((countdown >> 2) * 7, TIMER_ROW, 7, 1, 0)
    changedColumns.fillAt((countdown >> 2) * 7, 7, 1)
  }
}
