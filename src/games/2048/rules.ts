import { Key } from "../../core/machine"
import { Random } from "../../core/random"

export const SIZE = 4
export const CELLS = SIZE * SIZE
/** Tiles are held as powers of two, with 0 for a blank; this is 2048. */
export const WINNING_TILE = 11

export enum RuleSet {
  Classic,
  Plain,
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
  /** Where each tile of `before` ends up. */
  targets: number[]
  /** The cells of `after` that two tiles merged in. */
  merges: number[]
  /** The sum of the tiles that the merges made. */
  gained: number
  moved: boolean
}

const BLANK_BOARD: number[] = []
while (BLANK_BOARD.length < CELLS) BLANK_BOARD.push(0)

/** Slides the tiles as far as they go. Merges start from the wall, and a tile merges only once. */
export function slide(before: number[], key: Key): Slide {
  const after = BLANK_BOARD.slice()
  const targets = BLANK_BOARD.slice()
  const merges: number[] = []
  const inward = INWARD[key]
  let gained = 0
  let moved = false
  for (let line = 0; line < SIZE; line += 1) {
    const wall = FIRST_CELL[key] + line * ALONG[key]
    const end = wall + SIZE * inward
    let target = wall - inward
    let mergeable = 0
    for (let cell = wall; cell !== end; cell += inward) {
      const tile = before[cell]
      if (!tile) continue
      if (tile === mergeable) {
        after[target] = tile + 1
        gained += 2 << tile
        merges.push(target)
        mergeable = 0
      } else {
        target += inward
        after[target] = mergeable = tile
      }
      targets[cell] = target
      if (target !== cell) moved = true
    }
  }
  return { before, after, targets, merges, gained, moved }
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
  won = false
  random = new Random(0)
  /** The position before the last move, or an empty list. */
  private previous: number[] = []

  begin(seed: number, ruleSet: RuleSet): void {
    this.random.state = seed
    this.ruleSet = ruleSet
    this.addTile()
    this.addTile()
  }

  isOver(): boolean {
    for (const tile of this.tiles) if (!tile) return false
    return this.ruleSet === RuleSet.Plain || !canMerge(this.tiles)
  }

  /** Makes a move, and returns how the tiles slid; or undefined if nothing changed. */
  move(key: Key): Slide | undefined {
    const slid = slide(this.tiles, key)
    const isPlain = this.ruleSet === RuleSet.Plain
    if (isPlain ? this.isOver() : !slid.moved) return undefined
    this.previous = this.position()
    this.tiles = slid.after.slice()
    if (!isPlain) this.score += slid.gained
    for (const cell of slid.merges) if (slid.after[cell] >= WINNING_TILE) this.won = true
    this.addTile()
    return slid
  }

  private addTile(): void {
    const tiles = this.tiles
    const blanks: number[] = []
    for (let cell = 0; cell < CELLS; cell += 1) if (!tiles[cell]) blanks.push(cell)
    const isPlain = this.ruleSet === RuleSet.Plain
    const tile = isPlain || this.random.below(10) ? 1 : 2
    tiles[blanks[this.random.below(blanks.length)]] = tile
    // Merges keep the sum of the tiles, which is Plain's score.
    if (isPlain) this.score += 1 << tile
  }

  private position(): number[] {
    return [this.score, +this.won, this.random.state, ...this.tiles]
  }

  save(): number[] {
    return [this.ruleSet, ...this.position(), ...this.previous]
  }

  /** The saved game of a move ago. Its dice come back too, so a move made again gives the same tile. */
  undone(): number[] | undefined {
    return this.previous.length ? [this.ruleSet, ...this.previous] : undefined
  }

  load(saved: number[]): void {
    this.ruleSet = saved[0]
    this.score = saved[1]
    this.won = !!saved[2]
    this.random.state = saved[3]
    this.tiles = saved.slice(4, 1 + POSITION_NUMBERS)
    this.previous = saved.slice(1 + POSITION_NUMBERS)
  }
}
