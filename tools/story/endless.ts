import { type Story, Turn } from "../../src/games/story/rules"
import { type Position, savePosition } from "../../src/games/story/value-rules"
import { GUEST } from "./turns"

export const ENDLESS = "it goes round and round without offering a choice"

/**
 * Whether a turn comes back to a state that it has been in, and so would not end however much work
 * were allowed. The handheld has no time for this test, and only names its limit.
 */
export function isEndless(story: Story, position: Position): boolean {
  const turn = new Turn(story, position, GUEST)
  const seen = new Set<string>()
  const tables: Buffer[] = []
  for (turn.playOn(); turn.running; turn.playOn()) {
    const { table, address, memory, locals, base, dice, places, fallback, depth, thread } = turn
    // The stack and the waiting threads hold what cannot be saved, and so cannot be compared.
    if (depth || thread) continue
    if (!tables.includes(table)) tables.push(table)
    const values = savePosition(story, { memory, locals })
    const state = [
      tables.indexOf(table),
      address,
      base,
      dice.state,
      places.length,
      fallback?.count,
      values,
    ].join()
    if (seen.has(state)) return true
    seen.add(state)
  }
  return false
}
