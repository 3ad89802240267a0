/**
 * In a font, byte `code` is a character's advance, and its columns start at `code * 8`, a byte each.
 * The control characters' bytes are free, and so hold these.
 */
export enum FontByte {
  Height,
  IsUtf8,
}

/** The advance of "\n" in every font: wide enough to end a line without a test of its own. */
export const LINE_BREAK = 255

/**
 * In a font for UTF-8, the place of a character's first byte holds the number of a block, which
 * starts at `number * BLOCK_SIZE`. Each further byte picks one of a block's entries. The last entry
 * picked is the index of a letter among those that follow the block; any before it is another block.
 */
export const BLOCK_SIZE = 64
/** Such a letter is its advance, then its columns. */
export const LETTER_BYTES = 9
