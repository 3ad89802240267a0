import { Random } from "../../../src/core/random"
import { choosePit } from "../../../src/games/mancala/computer-rules"
import { isOver, newBoard, sow, TURN } from "../../../src/games/mancala/rules"
import { choices, play, type Seen } from "./oracle"

export type Player = (board: number[], random: Random) => number | Promise<number>

/** A board of the game's, from the chair of `side`. */
export function seenFrom(board: number[], side = board[TURN]): Seen {
  const row = (first: number) => ({ pits: board.slice(first, first + 6), store: board[first + 6] })
  return { mover: row(7 * side), rival: row(7 - 7 * side) }
}

/** Plays one of the pits that `worth` likes best: any, or the one at `tie`. */
function preferring(worth: (seen: Seen, pit: number) => number, tie?: number): Player {
  return (board, random) => {
    const seen = seenFrom(board)
    const most = Math.max(...choices(seen).map((pit) => worth(seen, pit)))
    const best = choices(seen).filter((pit) => worth(seen, pit) === most)
    return best.at(tie ?? random.below(best.length))
  }
}

const storeAfter = (seen: Seen, pit: number) => play(seen, pit).mover.store

export const anyPit = preferring(() => 0)
/** Knows one thing: that ending in the store gives another move. */
export const newcomer = preferring((seen, pit) => +play(seen, pit).again)

/** The ways to read "always takes the most seeds". */
export const GREEDY = {
  "the fullest pit": preferring((seen, pit) => seen.mover.pits[pit]),
  "the most for the store, by any pit": preferring(storeAfter),
  "the most for the store, by the first pit": preferring(storeAfter, 0),
  "the most for the store, by the last pit": preferring(storeAfter, -1),
}

/** `level` is from 1 to 5. */
export function computer(level: number): Player {
  return (board, random) => choosePit(board, level - 1, random.below(1 << 30), async () => {})
}

/** The share of `games` that `player` wins from `side`. The first side starts. */
export async function shareWon(player: Player, rival: Player, side: number, games: number) {
  let wins = 0
  for (let seed = 0; seed < games; seed++) {
    const [board, random] = [newBoard(0), new Random(seed)]
    while (!isOver(board)) sow(board, await (board[TURN] === side ? player : rival)(board, random))
    if (seenFrom(board, side).mover.store > 24) wins++
  }
  return wins / games
}
