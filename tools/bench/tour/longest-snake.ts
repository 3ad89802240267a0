import type { Saves } from "../../../lib/saves/flash-store"
import { sealRecord } from "../../../lib/saves/records"
import { GUEST_SLOT, progressKey } from "../../../src/core/keys"
import { packNumbers } from "../../../src/core/numbers"
import { COLUMNS, ROWS } from "../../../src/games/snake/shared/field"
import { pausedAt } from "../positions"

/** Down one column and up the next. */
function cellAt(index: number): number[] {
  const x = Math.floor(index / ROWS)
  return [x, x % 2 ? ROWS - 1 - (index % ROWS) : index % ROWS]
}

/** Adds the guest's paused Snake II, with a snake that leaves only two cells free. */
export function withLongestSnake(saves: Saves): Saves {
  const cells = COLUMNS * ROWS
  const body = Array.from({ length: cells - 2 }, (_, index) => cellAt(index)).reverse()
  const position = { body, heading: "up", level: 1, food: cellAt(cells - 1), score: 171 }
  const options = [0, 0]
  const { state } = pausedAt("snake", options, position)
  const key = progressKey(GUEST_SLOT, "snake")
  return saves.set(
    key,
    sealRecord(key, packNumbers([0, 0, 0, position.score, ...options, ...state])),
  )
}
