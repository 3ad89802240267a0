import { drawSprite, frameOf, screen, SCREEN_HEIGHT, SCREEN_WIDTH } from "pocket-brick"
import {
  BONUS_CREATURE,
  FIELD_WALL,
  FOOD,
  MAZE_PICTURES,
  LOOSE_WALL,
  DOTS_ACROSS,
  DOTS_DOWN,
  SNAKE_SKIN,
} from "../assets"
import { cellAt, COLUMNS, Ground, neighbour, NEXT_COLUMN, NO_CELL } from "./field"
import {
  drawBonusSign,
  drawBonusTimer,
  drawFoodBar,
  drawScore,
  shortenFoodBar,
} from "./header-view"
import { NO_MAZE, Solo } from "./rules"
import { BLANK, drawCell, FRAME_TOP, SnakeView } from "./snake-view"

// What is on the screen, so that only what differs is drawn.
let snakeView: SnakeView
let food: number
let bonus: number
let score: number
let countdown: number

export function drawField(rules: Solo): void {
  if (rules.wraps) drawOpenFrame()
  else drawSprite(FIELD_WALL, 0, FRAME_TOP)
  if (rules.maze === NO_MAZE) drawWalls(rules)
  else if (rules.wraps) drawSprite(MAZE_PICTURES, 2, FRAME_TOP + 2, rules.maze)
}

function drawOpenFrame(): void {
  screen.fillRect(0, FRAME_TOP, SCREEN_WIDTH, SCREEN_HEIGHT, 0)
  for (let side = 0; side < 2; side += 1) {
    drawSprite(DOTS_ACROSS, side, side ? SCREEN_HEIGHT - 1 : FRAME_TOP)
    drawSprite(DOTS_DOWN, side * (SCREEN_WIDTH - 1), FRAME_TOP + side)
  }
}

/** Cell by cell, for walls that have no picture. */
function drawWalls(rules: Solo): void {
  const wall = frameOf(LOOSE_WALL, 0)
  for (let x = 0; x < COLUMNS; x += 1) {
    let cell = cellAt(x, 0)
    for (let walls = rules.field.wallsIn(x); walls; walls >>= 3) {
      if (walls & 1) drawCell(wall, cell)
      cell += 1
    }
  }
}

export async function drawWhole(rules: Solo): Promise<void> {
  snakeView = snakeView ?? new SnakeView(SNAKE_SKIN)
  food = bonus = NO_CELL
  score = rules.score
  countdown = rules.countdown
  drawField(rules)
  drawScore(rules, false)
  drawTreats(rules)
  const snake = rules.snake
  await snakeView.drawWhole(snake, isTreat(rules, neighbour(snake.head, snake.heading)))
}

export function dropView(): void {
  snakeView = undefined
}

export function drawStep(rules: Solo): void {
  const snake = rules.snake
  const ahead = neighbour(snake.head, snake.heading)
  snakeView.drawStep(snake, rules.bonus === NO_CELL ? ahead === rules.food : isTreat(rules, ahead))
  if (food !== rules.food) drawTreats(rules)
  else if (countdown !== rules.countdown) {
    // A bonus is caught or goes only as its countdown changes.
    countdown = rules.countdown
    if (rules.wraps) {
      if (bonus === rules.bonus) drawBonusTimer(countdown)
      else drawTreats(rules)
    } else if ((countdown & 3) === 0) shortenFoodBar(countdown)
  }
}

function isTreat(rules: Solo, cell: number): boolean {
  if (cell === rules.food) return true
  return rules.bonus !== NO_CELL && (cell === rules.bonus || cell === rules.bonus + NEXT_COLUMN)
}

/** Redraws the food and the bonus, with the score and timer that change when they do. */
function drawTreats(rules: Solo): void {
  if (score !== rules.score) drawScore(rules, true)
  score = rules.score
  countdown = rules.countdown
  if (!rules.wraps) drawFoodBar(countdown)
  if (bonus !== rules.bonus) drawBonus(rules)
  else if (bonus !== NO_CELL) drawBonusTimer(countdown)

  // Only Tail Bite's food leaves a cell without being eaten.
  if (!rules.wraps) erase(rules, food)
  food = rules.food
  // Food and the bonus each take their shape from the cell that they are in.
  if (food !== NO_CELL) drawCell(frameOf(FOOD, rules.wraps ? 0 : (food + (food >> 4)) & 3), food)
}

function drawBonus(rules: Solo): void {
  drawBonusSign(rules)
  if (bonus !== NO_CELL) {
    erase(rules, bonus)
    erase(rules, bonus + NEXT_COLUMN)
  }
  bonus = rules.bonus
  if (bonus === NO_CELL) return
  drawCell(frameOf(BONUS_CREATURE, (bonus & 3) * 2), bonus)
  drawCell(frameOf(BONUS_CREATURE, (bonus & 3) * 2 + 1), bonus + NEXT_COLUMN)
}

function erase(rules: Solo, cell: number): void {
  if (cell === NO_CELL || rules.field.groundAt(cell) !== Ground.Free) return
  drawCell(snakeView.frames[BLANK], cell)
}
