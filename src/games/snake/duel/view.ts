import {
  Align,
  breathe,
  drawSprite,
  drawText,
  forgetMarks,
  frameOf,
  SCREEN_WIDTH,
  TINY_FONT,
} from "pocket-brick"
import { CRASH_MARK, DUEL_BADGE, FIELD_WALL, FOOD, RIVAL_SKIN, SNAKE_SKIN } from "../assets"
import { Duel } from "./rules"
import { BUMP, Ground, nextInside, NO_CELL } from "../shared/field"
import { drawCell, FRAME_TOP, SnakeView } from "../shared/snake-view"

const BADGE_WIDTH = 16
const BODY_FRAMES_END = 32

let views: SnakeView[]
/** The food on the screen. */
let food: number

/** The field is the same on both handhelds. Only the line above it says which snake is whose. */
export async function drawWholeDuel(duel: Duel, ownSide: number): Promise<void> {
  views = views ?? []
  drawSprite(FIELD_WALL, 0, FRAME_TOP)
  for (let side = 0; side < 2; side += 1) {
    const x = side ? SCREEN_WIDTH - BADGE_WIDTH : 0
    drawSprite(DUEL_BADGE, x, 1, side)
    if (side === ownSide) drawText(side ? "YOU>" : "<YOU", side ? x - 17 : 18, 0, TINY_FONT)
    await breathe()
    views[side] = views[side] ?? (side ? rivalView() : new SnakeView(SNAKE_SKIN))
    await breathe()
    await views[side].drawWhole(duel.snakes[side], false)
    await breathe()
  }
  food = NO_CELL
  drawFood(duel)
}

export function drawDuelStep(duel: Duel): void {
  // One snake's head may be where the other's tail was.
  views[0].eraseTrail(duel.snakes[0])
  views[1].eraseTrail(duel.snakes[1])
  for (let side = 0; side < 2; side += 1) {
    const snake = duel.snakes[side]
    views[side].drawStep(snake, nextInside(snake.head, snake.heading) === duel.food)
    if ((duel.crashed >> side) & 1) drawCell(frameOf(CRASH_MARK, 0), snake.head)
  }
  if (food !== duel.food) drawFood(duel)
}

/** Frees the skins. */
export function dropDuelView(): void {
  views = undefined
}

/** A bead looks the same whichever way the body runs, so two images stand in for 24. */
function rivalView(): SnakeView {
  const view = new SnakeView(RIVAL_SKIN)
  const frames = view.frames
  for (let at = Ground.Straight; at < BODY_FRAMES_END; at += 1) {
    if (at & Ground.BendsRight) frames[at] = frames[Ground.BendsLeft + (at & BUMP)]
  }
  return view
}

function drawFood(duel: Duel): void {
  food = duel.food
  if (food !== NO_CELL) drawCell(frameOf(FOOD, 0), food)
  if (duel.isTeam) drawText("" + duel.score, SCREEN_WIDTH / 2 + 1, 0, TINY_FONT, Align.Centre)
  forgetMarks()
}
