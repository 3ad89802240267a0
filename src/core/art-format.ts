/**
 * A sprite is its width, its height plus its Cover, then each frame's ink as a one-bit image.
 * In a sprite with a mask, each frame's ink is followed by an image of its solid pixels.
 */
export enum Cover {
  /** No pixel is see-through. */
  Whole = 0,
  /** All but the ink is see-through. */
  Ink = 64,
  Mask = 128,
}

/** A tile map is its columns, its rows, then a byte a tile, column by column. */
export function tileAt(map: Buffer, column: number, row: number): number {
  if (column < 0 || row < 0 || column >= map[0] || row >= map[1]) return 0
  return map[2 + (column | 0) * map[1] + (row | 0)]
}
