import { Key, Random } from "pocket-brick"

export const SIZE = 4
export const CELLS = SIZE * SIZE
/** Tiles are held as powers of two, with 0 for a blank; this is 2048. */
export const WINNING_TILE = 11

/** Under Classic rules, one new tile in this many is a 4. */
const FOUR_ODDS = 10

export enum RuleSet {
  Classic,
  Plain,
}

export enum Win {
  NotYet,
  /** The player has yet to be told. */
  Fresh,
  Celebrated,
}

/** A board with its score, its win and its dice: all that Undo puts back. */
const POSITION_NUMBERS = 3 + CELLS

/** By Key: the first cell against the wall, the step away from it, and the step along it. */
const FIRST_CELL = [0, SIZE - 1, CELLS - SIZE, 0]
const INWARD = [SIZE, -1, -SIZE, 1]
const ALONG = [1, SIZE, 1, SIZE]

export interface Slide {
  before: number[]
  after: number[]
  /** For each tile of `before`, its new cell less its old one. */
  shifts: number[]
  /** The cells of `after` that two tiles merged in. */
  merges: number[]
  blanks: number[]
  /** The sum of the tiles that the merges made. */
  gained: number
  moved: boolean
}

const BLANK_BOARD: number[] = []
while (BLANK_BOARD.length < CELLS) BLANK_BOARD.push(0)

/** Slides the tiles as far as they go. Merges start from the wall, and a tile merges only once. */
export function slide(before: number[], key: Key): Slide {
  const after = BLANK_BOARD.slice()
  const shifts = BLANK_BOARD.slice()
  const merges: number[] = []
  const blanks: number[] = []
  const inward = INWARD[key]
  let gained = 0
  let moved = 0
  let wall = FIRST_CELL[key]
  for (let line = 0; line < SIZE; line += 1) {
    const end = wall + SIZE * inward
    let target = wall - inward
    let mergeable = 0
    let shift = 0
    for (let cell = wall; cell !== end; cell += inward) {
      const tile = before[cell]
      if (tile) {
        if (tile === mergeable) {
          after[target] = tile + 1
          gained += 2 << tile
          merges.push(target)
          mergeable = 0
        } else {
          target += inward
          after[target] = tile
          mergeable = tile
        }
        shift = target - cell
        shifts[cell] = shift
      }
    }
    // A line has moved exactly when its last tile has.
    moved |= shift
    for (target += inward; target !== end; target += inward) blanks.push(target)
    wall += ALONG[key]
  }
  return { before, after, shifts, merges, blanks, gained, moved: moved !== 0 }
}

/** Whether a board with no blank has equal neighbours. */
function canMerge(tiles: number[]): boolean {
  for (let cell = 0; cell < CELLS; cell += 1) {
    if (tiles[cell] === tiles[cell + SIZE]) return true
    if (tiles[cell] === tiles[cell + 1]) {
      if ((cell + 1) & (SIZE - 1)) return true
    }
  }
  return false
}

export class Puzzle {
  ruleSet = RuleSet.Classic
  /** Row by row. */
  tiles = BLANK_BOARD.slice()
  score = 0
  win = Win.NotYet
  random = new Random(0)
  /** The position before the last move, or an empty list. */
  private previous: number[] = []

  begin(seed: number, ruleSet: RuleSet): void {
    this.random.state = seed
    this.ruleSet = ruleSet
    const blanks = slide(BLANK_BOARD, Key.Up).blanks
    const taken = this.addTile(blanks)
    this.addTile(blanks.filter((cell: number): boolean => cell !== taken))
  }

  isOver(): boolean {
    for (const tile of this.tiles) if (!tile) return false
    return this.ruleSet === RuleSet.Plain || !canMerge(this.tiles)
  }

  /** Makes a move, and returns how the tiles slid; or undefined if nothing changed. */
  move(key: Key): Slide | undefined {
    const slid = slide(this.tiles, key)
    const isPlain = this.ruleSet === RuleSet.Plain
    const wasFull = slid.blanks.length === slid.merges.length
    if (isPlain ? wasFull : !slid.moved) return undefined
    this.previous = this.position()
    this.tiles = slid.after.slice()
    if (!isPlain) this.score += slid.gained
    if (this.win === Win.NotYet && slid.gained >= 1 << WINNING_TILE) {
      for (const cell of slid.merges) if (slid.after[cell] >= WINNING_TILE) this.win = Win.Fresh
    }
    this.addTile(slid.blanks)
    return slid
  }

  /** Puts a new tile in one of the blanks, and returns its cell. */
  private addTile(blanks: number[]): number {
    const roll = this.random.below(blanks.length * FOUR_ODDS)
    const cell = blanks[(roll / FOUR_ODDS) | 0]
    if (this.ruleSet === RuleSet.Classic) this.tiles[cell] = roll % FOUR_ODDS ? 1 : 2
    else {
      this.tiles[cell] = 1
      // Merges keep the sum of the tiles, which is Plain's score.
      this.score += 2
    }
    return cell
  }

  private position(): number[] {
    return [this.score, this.win, this.random.state, ...this.tiles]
  }

  save(): number[] {
    return [this.ruleSet, ...this.position(), ...this.previous]
  }

  /** The saved game of a move ago. Its dice come back too, so a move made again gives the same tile. */
  undone(): number[] | undefined {
    if (!this.previous.length) return undefined
    const saved = [this.ruleSet, ...this.previous]
    // A win that has been shown is not shown again.
    if (saved[2] === Win.Fresh) saved[2] = this.win
    return saved
  }

  load(saved: number[]): void {
    this.ruleSet = saved[0]
    this.score = saved[1]
    this.win = saved[2]
    this.random.state = saved[3]
    this.tiles = saved.slice(4, 1 + POSITION_NUMBERS)
    this.previous = saved.slice(1 + POSITION_NUMBERS)
  }
}
