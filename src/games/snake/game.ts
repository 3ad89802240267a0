import { Game } from "pocket-brick"
import { MAZES_NAMES, SNAKE_ICON } from "./assets"
import { NO_MAZE } from "./shared/rules"
import { drawPreview, hasWallsOf, wallsOf } from "./snake-two/mazes"
import { SnakeTwo } from "./snake-two/rules"
import { draw, leave, playSolo, press, save, tick } from "./shared/solo"

function start(seed: number, options: number[]): number {
  const [level, maze] = options
  const rules = new SnakeTwo()
  rules.begin(seed, level + 1, maze, wallsOf(maze))
  return playSolo(rules)
}

function load(state: number[]): number {
  const rules = new SnakeTwo()
  rules.load(state)
  if (!hasWallsOf(rules.field, rules.maze)) rules.maze = NO_MAZE
  return playSolo(rules)
}

export const game: Game = {
  id: "snake",
  title: "Snake II",
  icon: SNAKE_ICON,
  help:
    "Steer to the food, and grow. The edges wrap round. A wall or your own body ends the game.\n" +
    "Food scores the level. Catch a creature early for a big bonus.\n" +
    "Two opposite buttons together pause.",
  options: [
    {
      name: "Level",
      values: ["1", "2", "3", "4", "5", "6", "7", "8", "9"],
      initial: 4,
      isLevel: true,
    },
    { name: "Maze", values: MAZES_NAMES, draw: drawPreview },
  ],
  loadsAhead: true,
  start,
  load,
  press: press,
  tick: tick,
  draw: draw,
  save: save,
  leave: leave,
}
