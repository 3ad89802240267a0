import { Key } from "pocket-brick"
import { Duel } from "./rules"
import { nextInside } from "../shared/field"

// The computer goes for the food and looks two cells ahead. It never crashes while a cell is open,
// but it daydreams and cannot see a trap coming, so a player who cuts it off can beat it.

/** What a cell is worth, beside 2 for each step that it is nearer the food. */
const DEAD_END = -60
const WITHIN_PLAYERS_REACH = -20
/** Each choice is blurred by up to this much, so that it wanders now and then. */
const WHIM = 6
/** At one step in this many it just carries on, if it can. */
const DAYDREAM_ODDS = 4

/** The move of the second snake. */
export function rivalMove(duel: Duel): Key {
  const [player, rival] = duel.snakes
  if (!duel.random.below(DAYDREAM_ODDS) && duel.isOpen(nextInside(rival.head, rival.heading))) {
    return rival.heading
  }
  let best = rival.heading
  let bestWorth = -Infinity
  for (let bend = -1; bend <= 1; bend += 1) {
    const move = (rival.heading + bend) & 3
    const cell = nextInside(rival.head, move)
    if (!duel.isOpen(cell)) continue
    let exits = 0
    for (let onward = move - 1; onward <= move + 1; onward += 1) {
      exits += +duel.isOpen(nextInside(cell, onward & 3))
    }
    let worth = duel.random.below(WHIM) - 2 * distance(cell, duel.food)
    if (!exits) worth += DEAD_END
    if (distance(cell, player.head) === 1) worth += WITHIN_PLAYERS_REACH
    if (worth <= bestWorth) continue
    best = move
    bestWorth = worth
  }
  return best
}

export function distance(from: number, to: number): number {
  return Math.abs((from >> 4) - (to >> 4)) + Math.abs((from & 15) - (to & 15))
}
