import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../../src/core/machine"

/** The LCD's two greens, as red, green and blue. */
export const LCD_GREENS = { blank: [0xa8, 0xc4, 0x84], ink: [0x1e, 0x2a, 0x1c] }

const COLUMN_BYTES = SCREEN_HEIGHT / 8

/** One picture of the screen. */
export class Frame {
  /** `bytes` are as the VM holds them: column by column, with the top pixel in the lowest bit. */
  constructor(readonly bytes: Uint8Array = new Uint8Array(SCREEN_WIDTH * COLUMN_BYTES)) {}

  isInk(x: number, y: number): boolean {
    return ((this.bytes[x * COLUMN_BYTES + (y >> 3)] >> (y & 7)) & 1) === 1
  }

  /** A part of the picture, as lines of `#` and `.`. */
  crop(left: number, top: number, width: number, height: number): string {
    const row = (y: number): string =>
      Array.from({ length: width }, (_, x) => (this.isInk(left + x, y) ? "#" : ".")).join("")
    return Array.from({ length: height }, (_, y) => row(top + y)).join("\n")
  }

  toString(): string {
    return this.crop(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT)
  }
}

export function isSamePicture(first: Frame, second: Frame): boolean {
  return first.bytes.every((byte, at) => byte === second.bytes[at])
}
