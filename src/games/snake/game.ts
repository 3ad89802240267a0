import { Game } from "../../core/game"
import { MAZE_NAMES, MAZE_WALLS } from "../../generated/mazes"
import { SNAKE_ICON } from "../../generated/sprites"
import { COLUMNS } from "./shared/field"
import { SnakeTwo } from "./snake-two/rules"
import { draw, leave, playSolo, press, save, tick } from "./shared/solo"

function start(seed: number, options: number[]): number {
  const [level, maze] = options
  const walls: number[] = []
  for (let x = 0; x < COLUMNS; x += 1) walls.push(MAZE_WALLS.getAt((maze * COLUMNS + x) * 4, "u32"))
  const rules = new SnakeTwo()
  rules.begin(seed, level + 1, maze, walls)
  return playSolo(rules)
}

function load(state: number[]): number {
  const rules = new SnakeTwo()
  rules.load(state)
  return playSolo(rules)
}

export const game: Game = {
  id: "snake",
  title: "Snake II",
  icon: SNAKE_ICON,
  help:
    "Eat and grow. The edges wrap round, but walls do not give. Higher levels score more. " +
    "Catch a creature early for a big bonus.\nTwo opposite buttons together pause.",
  options: [
    { name: "Level", values: ["1", "2", "3", "4", "5", "6", "7", "8", "9"], initial: 4 },
    { name: "Maze", values: MAZE_NAMES },
  ],
  start,
  load,
  press: press,
  tick: tick,
  draw: draw,
  save: save,
  leave: leave,
}
