import type { Handheld } from "../../sim/host/handheld"
import { Random } from "../../src/core/random"
import { HEADINGS, type Point } from "../../src/games/snake/shared/positions.trace"
import { PACKAGE_ROOT } from "../paths"
import { loadProject } from "../project"
import type { Position } from "../run/position"
import { traceGames } from "../run/trace"
import { goHome, pick, press } from "../testing/navigate"
import { showsText } from "../testing/read-screen"

export const GAMES_OF_THE_HOUR = ["tail-bite", "snake", "2048"]

const MINUTE = 60_000
/** An hour: five games of twelve minutes, each of which ends in a pause. */
const GAMES_PLAYED = ["Tail Bite", "2048", "Snake II", "2048", "Tail Bite"]
/** How people play 2048: into one corner, and out of it only now and then. */
const TOWARDS_A_CORNER = "left left left left down down down down down right right up".split(" ")
/** Their labels show only once the bot has stopped pressing. */
const RESULTS = ["Game over", "You win!"]
const PAUSE_EVERY = 3 * MINUTE

export interface Wear {
  writes: number
  /** Writes that came with a move or a step, and not with a pause or the end of a game. */
  writesInPlay: number
}

/** Plays for an hour on a traced handheld, pausing every three minutes, and counts flash writes. */
export function anHourOfPlay(handheld: Handheld): Wear {
  const random = new Random(1)
  const wear = { writes: 0, writesInPlay: 0 }
  let position: Position = {}
  let isPlaying = false
  traceGames(handheld, loadProject(PACKAGE_ROOT), (latest) => (position = latest))
  handheld.on("saved", () => {
    wear.writes++
    if (isPlaying && !position.over) wear.writesInPlay++
  })

  for (const title of GAMES_PLAYED) {
    goHome(handheld)
    pick(handheld, title)
    press(handheld, "right wait:300")
    const start = handheld.clock.now
    for (let pauseAt = start + PAUSE_EVERY; handheld.clock.now < start + 12 * MINUTE;) {
      if (RESULTS.some((result) => showsText(handheld.frame, result, "bold")))
        press(handheld, "wait:3000 right wait:300")
      else if (handheld.clock.now >= pauseAt) {
        press(handheld, "left+right wait:5000 left")
        pauseAt += PAUSE_EVERY
      } else {
        isPlaying = true
        press(
          handheld,
          position.body
            ? `${towardsFood(position)} wait:60`
            : `${TOWARDS_A_CORNER[random.below(TOWARDS_A_CORNER.length)]} wait:900`,
        )
        isPlaying = false
      }
    }
  }
  goHome(handheld)
  return { ...wear }
}

/** The way that gets nearest the food without a crash on the next step. */
export function towardsFood(position: Position): string {
  const { body, food } = position as { body: Point[]; food: Point }
  const [headX, headY] = body[0]
  const cost = (key: number): number => {
    const [x, y] = [headX + [0, 1, 0, -1][key], headY + [-1, 0, 1, 0][key]]
    const isBack = HEADINGS[key ^ 2] === position.heading
    const crashes =
      x < 0 || x > 19 || y < 0 || y > 8 || body.some((cell) => cell[0] === x && cell[1] === y)
    return isBack || crashes ? Infinity : Math.abs(x - food[0]) + Math.abs(y - food[1])
  }
  return HEADINGS[[0, 1, 2, 3].reduce((best, key) => (cost(key) < cost(best) ? key : best))]
}
