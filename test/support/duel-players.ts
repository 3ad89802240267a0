import type { Duel } from "../../src/games/snake/duel/rules"
import { nextInside, NO_CELL } from "../../src/games/snake/shared/field"
import { distance } from "../../src/games/snake/duel/rival-rules"

function bestMove(duel: Duel, side: number, worth: (cell: number) => number) {
  const { head, heading } = duel.snakes[side]
  const rate = (key: number) => {
    const cell = nextInside(head, key)
    return duel.isOpen(cell) ? worth(cell) : -Infinity
  }
  return [heading, (heading + 1) & 3, (heading + 3) & 3].reduce((best, key) =>
    rate(key) > rate(best) ? key : best,
  )
}

/** Goes straight for the food, and sees only the next cell. */
export function greedyMove(duel: Duel, side: number) {
  return bestMove(duel, side, (cell) => -distance(cell, duel.food))
}

/** Keeps room to move, stays out of the other head's reach, and only then thinks of food. */
export function carefulMove(duel: Duel, side: number) {
  return bestMove(duel, side, (cell) => {
    const room = new Set([cell])
    for (const from of room) {
      for (const key of [0, 1, 2, 3]) {
        const next = nextInside(from, key)
        if (next !== NO_CELL && !duel.field.groundAt(next)) room.add(next)
      }
    }
    const risk = distance(cell, duel.snakes[1 - side].head) === 1 ? 50 : 0
    return 10 * Math.min(room.size, 40) - risk - distance(cell, duel.food)
  })
}
