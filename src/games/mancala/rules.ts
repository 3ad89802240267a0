// Kalah. A board is a list: the first side's six pits in sowing order and its store, the same for
// the second side, and then whose turn it is.
//
//         12 11 10  9  8  7
//     13                      6
//          0  1  2  3  4  5

export const PITS = 6
/** From a side's first pit to the other side's. */
export const SIDE = PITS + 1
export const HOLES = 2 * SIDE
/** The place in a board of the side that is to move: 0 or 1. */
export const TURN = HOLES
export const SEEDS = 48
export const FIRST_STORE = PITS
export const SECOND_STORE = SIDE + PITS
export const NO_PIT = -1

/** Pits that face each other add up to this. */
export const FACING = 2 * PITS

export function newBoard(turn: number): number[] {
  return [4, 4, 4, 4, 4, 4, 0, 4, 4, 4, 4, 4, 4, 0, turn]
}

/** The last move puts every seed in a store. */
export function isOver(board: number[]): boolean {
  return board[FIRST_STORE] + board[SECOND_STORE] === SEEDS
}

/** Plays the mover's pit 0 to 5, which must hold seeds. Returns the pit that it captured, or NO_PIT. */
export function sow(board: number[], pit: number): number {
  const first = board[TURN] * SIDE
  const store = first + PITS
  const rivalStore = FIRST_STORE + SECOND_STORE - store
  let hole = first + pit
  let seeds = board[hole]
  board[hole] = 0
  while (seeds) {
    hole = (hole + 1) % HOLES
    if (hole !== rivalStore) {
      board[hole] += 1
      seeds -= 1
    }
  }

  let captured = NO_PIT
  if (hole !== store) {
    board[TURN] ^= 1
    if (board[hole] === 1 && hole >= first && hole < store && board[FACING - hole]) {
      captured = FACING - hole
      board[store] += 1 + board[captured]
      board[hole] = board[captured] = 0
    }
  }
  gatherIfOver(board)
  return captured
}

/** Once either side's pits are empty, each side's seeds go to its own store. */
export function gatherIfOver(board: number[]): void {
  // Spelt out, because the computer asks this after every move that it tries.
  const firstHasSeeds = board[0] || board[1] || board[2] || board[3] || board[4] || board[5]
  if (firstHasSeeds && (board[7] || board[8] || board[9] || board[10] || board[11] || board[12]))
    return
  for (let pit = 0; pit < PITS; pit += 1) {
    board[FIRST_STORE] += board[pit]
    board[SECOND_STORE] += board[SIDE + pit]
    board[pit] = board[SIDE + pit] = 0
  }
}
