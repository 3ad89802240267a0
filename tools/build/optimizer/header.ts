// A function's 16-byte header in the image. Numbers are little-endian.
//
//     0      4       8      10          11     12    14
//     start  length  slots  parameters  flags  name  try depth
import { Op } from "./ops"

export const HEADER = {
  size: 16,
  length: 4,
  slots: 8,
  parameters: 10,
  flags: 11,
  name: 12,
  tryDepth: 14,
}

export const FLAGS = { takesThis: 1, isConstructor: 2, hasRest: 4 }

/** A name is a string's index, under two bits that say which table it is in. */
export const NAME = {
  indexBits: 14,
  tables: [Op.Buffer, Op.BuiltinString, Op.AsciiString, Op.Utf8String],
}
