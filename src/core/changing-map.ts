import { tileAt } from "./art-format"

/** The copy is in the heap, and for a moment there may be two. */
const MOST_TILES = 12_000
/** A map's tiles follow its two sizes. */
const FIRST_CELL = 2
/** A number of so many bits, sign included, takes four bytes of a save. */
const WORD_BITS = 28
const BITS_A_BYTE = 7
/** For fewer changes, bits would save next to nothing. */
const FEW_CHANGES = 6
const STEPS_BETWEEN_RESTS = 16

/**
 * A map whose tiles can be changed. Its save is the number of groups, each being the cells in which
 * one tile became another. A group is the new tile, and then whichever of these is shorter:
 *
 *     how many cells,    the step from each cell to the next
 *     minus how many words,    the old tile,    a bit for each cell that had the old tile
 */
export class ChangingMap {
  /** The map as it now is, for `drawMap`. Change it only through `set`. */
  readonly tiles: Buffer
  readonly columns: number
  readonly rows: number
  /** The cells that differ from the original's. */
  private changed: number[] = []
  private steps = 0

  constructor(private readonly original: Buffer) {
    this.columns = original[0]
    this.rows = original[1]
    const size = this.columns * this.rows
    if (size > MOST_TILES) {
      throw new RangeError(
        `a map of ${size} tiles is too large to change. The limit is ${MOST_TILES}.`,
      )
    }
    this.tiles = Buffer.from(original)
  }

  /** The tile there, or 0 outside the map. */
  at(column: number, row: number): number {
    return tileAt(this.tiles, column, row)
  }

  /** Outside the map this does nothing. */
  set(column: number, row: number, tile: number): void {
    if (tile !== (tile & 255)) throw new RangeError(`${tile} is no tile. Use 0 to 255.`)
    if (column >= 0 && row >= 0 && column < this.columns && row < this.rows) {
      this.setCell(FIRST_CELL + (column | 0) * this.rows + (row | 0), tile)
    }
  }

  /** The changes, as numbers for a game's `save`. */
  save(): number[] {
    const { original, tiles } = this
    const state = [0]
    this.steps = 0
    for (let left = this.changed; left.length > 0; state[0] += 1) {
      const was = original[left[0]]
      const now = tiles[left[0]]
      const group: number[] = []
      const others: number[] = []
      for (const cell of left) {
        if (original[cell] === was && tiles[cell] === now) group.push(cell)
        else others.push(cell)
        this.step()
      }
      left = others
      const words = group.length > FEW_CHANGES ? this.bitsOf(was, now, group.length) : undefined
      if (words) state.push(now, -words.length, was)
      else state.push(now, group.length)
      let last = 0
      for (const number of words ?? group) {
        state.push(number - last)
        if (!words) last = number
        this.step()
      }
    }
    return state
  }

  /** Takes the changes that `save` gave from `state`, at `from` on. Returns the index after them. */
  load(state: number[], from = 0): number {
    const { original, tiles } = this
    this.steps = 0
    for (const cell of this.changed) {
      tiles[cell] = original[cell]
      this.step()
    }
    this.changed = []
    let at = from + 1
    for (let groups = state[from]; groups > 0; groups -= 1) {
      const now = state[at]
      const count = state[at + 1]
      const end = at + (count < 0 ? 3 - count : 2 + count)
      if (count < 0) this.loadBits(state[at + 2], now, state.slice(at + 3, end))
      else this.loadSteps(now, state.slice(at + 2, end))
      at = end
    }
    return at
  }

  /** Where a handheld lets its buttons be read, in the middle of many changes. */
  protected rest(): void {}

  private step(): void {
    this.steps = (this.steps + 1) % STEPS_BETWEEN_RESTS
    if (this.steps === 0) this.rest()
  }

  private setCell(cell: number, tile: number): void {
    const { original, tiles, changed } = this
    if (tiles[cell] === tile) return
    if (tiles[cell] === original[cell]) changed.push(cell)
    else if (tile === original[cell]) {
      // What is changed back was most likely changed lately.
      let at = changed.length - 1
      while (changed[at] !== cell) at -= 1
      changed[at] = changed[changed.length - 1]
      changed.pop()
    }
    tiles[cell] = tile
  }

  /** Undefined where the old tile is so common that this would take over a byte for each change. */
  private bitsOf(was: number, now: number, count: number): number[] | undefined {
    const words: number[] = []
    let cell = FIRST_CELL - 1
    for (let bit = 0, left = count; left > 0; bit += 1) {
      if (bit > BITS_A_BYTE * count) return undefined
      if (bit % WORD_BITS === 0) words.push(0)
      cell = this.original.indexOf(was, cell + 1)
      if (this.tiles[cell] === now) {
        words[words.length - 1] |= bitMask(bit % WORD_BITS)
        left -= 1
      }
      this.step()
    }
    return words
  }

  private loadBits(was: number, now: number, words: number[]): void {
    let cell = FIRST_CELL - 1
    for (const word of words) {
      for (let bit = 0; bit < WORD_BITS; bit += 1) {
        cell = this.original.indexOf(was, cell + 1)
        if (cell < 0) return
        if (((word >> bit) & 1) === 1) this.setCell(cell, now)
        this.step()
      }
    }
  }

  private loadSteps(now: number, steps: number[]): void {
    let cell = 0
    for (const step of steps) {
      cell += step
      // The map may have been made smaller since.
      if (cell < this.tiles.length) this.setCell(cell, now)
      this.step()
    }
  }
}

/** A word's last bit is its sign, and so fills all the bits above it. */
function bitMask(bit: number): number {
  return (bit === WORD_BITS - 1 ? -1 : 1) << bit
}
