import { compileFonts } from "../../tools/assets/fonts"
import type { Frame } from "../../sim/frame"

const fonts = [...compileFonts()].map(([name, font]) => ({ name, font }))

/** Each row's columns of eight pixels, for every row that a line of text could start on. */
function columnsOf(frame: Frame) {
  return Array.from({ length: 44 }, (_, y) =>
    Buffer.from(
      Array.from({ length: 85 }, (_, x) => {
        const at = x * 6 + (y >> 3)
        const below = y >> 3 < 5 ? frame.bytes[at + 1] : 0
        return x < 84 ? (frame.bytes[at] | (below << 8)) >> (y & 7) : 0
      }),
    ),
  )
}

/** Whether these very letters are drawn somewhere on the screen, in one font or a named one. */
export function showsText(frame: Frame, text: string, fontName?: string) {
  const rows = columnsOf(frame)
  return fonts.some(({ name, font }) => {
    const codes = [...Buffer.from(text)]
    if ((fontName && name !== fontName) || codes.some((code) => !font[code])) return false
    const mask = (1 << font[0]) - 1
    const wanted = Buffer.from(
      codes.flatMap((code) => [...font.subarray(code * 8, code * 8 + font[code])]),
    )
    return rows.some((row) =>
      Buffer.from(row.map((column) => column & mask)).includes(wanted.subarray(0, -1)),
    )
  })
}
