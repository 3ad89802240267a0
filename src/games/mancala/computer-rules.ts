import { Random } from "pocket-brick"
import { DEPTHS_TABLE } from "./assets"
import { FIRST_STORE, isOver, PITS, SECOND_STORE, SEEDS, SIDE, sow, TURN } from "./rules"

// A search is cut off by a count and not by a clock, so that every chip finds the same move. Sowing a
// seed counts 1, and trying a move takes as long as sowing eight more.
const WORK_OF_A_TRY = 8
export const MOST_WORK = 22_000
export const WORK_A_BREATH = 40
/** More than any lead. */
const UNBEATABLE = SEEDS + 1

/** The pit, 0 to 5, that the computer plays. It awaits `breathe` between small parts of its work. */
export async function choosePit(
  start: number[],
  level: number,
  seed: number,
  breathe: () => Promise<void>,
): Promise<number> {
  let work = 0
  let breathAt = WORK_A_BREATH
  /** The best pit of the search that returned last. */
  let choice = new Random(seed).below(PITS)
  while (!start[start[TURN] * SIDE + choice]) choice = (choice + 1) % PITS

  /** The mover's lead after `depth` moves, by alpha-beta. Of equal pits, the first tried is kept. */
  async function search(
    board: number[],
    depth: number,
    least: number,
    most: number,
    pit: number,
  ): Promise<number> {
    const side = board[TURN]
    let best = pit
    for (let left = PITS; left && least < most && work < MOST_WORK; left -= 1) {
      const seeds = board[side * SIDE + pit]
      if (seeds) {
        work += WORK_OF_A_TRY + seeds
        if (work > breathAt) {
          breathAt += WORK_A_BREATH
          await breathe()
        }
        const next = board.slice()
        sow(next, pit)
        let lead = next[FIRST_STORE] - next[SECOND_STORE]
        if (side) lead = -lead
        if (depth > 1 && !isOver(next)) {
          // The pits nearest the store are most often best, and trying them first prunes most.
          if (next[TURN] === side) lead = await search(next, depth - 1, least, most, PITS - 1)
          else lead = -(await search(next, depth - 1, -most, -least, PITS - 1))
        }
        // What a search found as it was cut off is not to be trusted.
        if (lead > least && work < MOST_WORK) {
          least = lead
          best = pit
        }
      }
      pit = (pit + PITS - 1) % PITS
    }
    choice = best
    return least
  }

  // Each search starts with the choice of the one before, which so stands unless it is bettered.
  for (let depth = 1; depth <= DEPTHS_TABLE[level]; depth += 1) {
    await search(start, depth, -UNBEATABLE, UNBEATABLE, choice)
  }
  return choice
}
