// Text beyond ASCII. It is built in only if some string has such a letter, and takes twice the ops.
import { BLOCK_SIZE, LETTER_BYTES, LINE_BREAK } from "../core/font-format"

const SPACE = 32
/** UTF-8's bytes: ASCII; those that go on a character; and the first of two, of three and of four. */
const FURTHER_BYTE = 0x80
const FIRST_OF_TWO = 0xc0
const FIRST_OF_THREE = 0xe0
const FIRST_OF_FOUR = 0xf0

/** Where the text goes on after the line that was last set. */
export let restOfText: number

/**
 * Sets characters from `from` on, and returns their width. At `room` it stops: after the character
 * that passes it, or with `wraps` after the last word that does not.
 */
export function setUtf8Line(
  copy: Buffer["blitAt"],
  text: Buffer,
  from: number,
  font: Buffer,
  room: number,
  wraps: boolean,
): number {
  let at = from
  let x = 0
  let lastX = 0
  let wordsEnd = 0
  while (x <= room) {
    const code = text[at]
    lastX = x
    if (code < FURTHER_BYTE) {
      if (code === SPACE) wordsEnd = x
      copy(x, font, code << 3, 8)
      x += font[code]
      at += 1
    } else {
      let block = font[code] * BLOCK_SIZE
      if (code >= FIRST_OF_THREE) {
        block = font[block + text[at + 1] - FURTHER_BYTE] * BLOCK_SIZE
        at += code < FIRST_OF_FOUR ? 1 : 2
      }
      const letter = block + BLOCK_SIZE + font[block + text[at + 1] - FURTHER_BYTE] * LETTER_BYTES
      copy(x, font, letter + 1, 8)
      x += font[letter]
      at += 2
    }
  }
  restOfText = at
  if (x >= LINE_BREAK) return x - LINE_BREAK
  if (!wraps) return x
  if (wordsEnd) {
    // A negative end makes indexOf search backwards.
    restOfText = text.indexOf(SPACE, from, -at) + 1
    return wordsEnd
  }
  // A word too long for any line is cut before its last character.
  restOfText -= 1
  while ((text[restOfText] & FIRST_OF_TWO) === FURTHER_BYTE) restOfText -= 1
  return lastX
}
