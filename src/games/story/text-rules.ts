/** Copies bytes. The device and Node each have a native way of their own. */
export type Copy = (to: Buffer, at: number, from: Buffer, start: number, count: number) => void

/** A paragraph is a zero, the addresses of its picture and its tune, its words and a line break. */
export enum Paragraph {
  Picture = 1,
  Tune = 3,
  Words = 5,
}

export const LINE_BREAK = 10
/** The most bytes of paragraphs between one choice and the next. */
export const MAX_TEXT = 8000

const SPACE = 32
const SPARE_BYTES = 256
const BLANK_HEADER = Buffer.alloc(Paragraph.Words)

/** Glue holds back line breaks until the next word. Once a tag has followed it, ink never stops. */
enum Glue {
  None,
  UntilWord,
  Lasting,
}

/** Text as a story gives it out, joined into paragraphs by ink's rules for spaces and glue. */
export class Manuscript {
  bytes = Buffer.alloc(SPARE_BYTES)
  /** Where the last line break is, or -1. */
  end = -1
  /** Where the last paragraph begins. */
  paragraph = 0
  /** How much was left out for want of room. */
  lost = 0
  private broken = true
  private spaces = 0
  private glue = Glue.None

  /** Ink runs spaces together in prose, and keeps them in choices. */
  constructor(
    private copy: Copy,
    private keepsSpaces: boolean,
  ) {}

  addSpace(): void {
    if (!this.broken) this.spaces = this.keepsSpaces ? this.spaces + 1 : 1
  }

  addLineBreak(): void {
    if (!this.glue) this.broken = true
  }

  addGlue(): void {
    this.broken = this.end < 0
    this.glue |= Glue.UntilWord
  }

  addTag(): void {
    if (this.broken) this.startParagraph()
    if (this.glue) this.glue = Glue.Lasting
  }

  addWords(from: Buffer, start: number, count: number): void {
    if (this.broken) this.startParagraph()
    const spaces = this.end > this.paragraph + Paragraph.Words ? this.spaces : 0
    this.append(spaces, SPACE, from, start, count)
    this.spaces = 0
    this.glue &= Glue.Lasting
  }

  addString(ascii: string): void {
    this.addWords(Buffer.from(ascii), 0, ascii.length)
  }

  startParagraph(): void {
    this.broken = false
    this.paragraph = this.end + 1
    this.append(1, LINE_BREAK, BLANK_HEADER, 0, Paragraph.Words)
  }

  /** Gives the last paragraph a picture or a tune, whose address is at `start` in `from`. */
  attach(part: Paragraph, from: Buffer, start: number): void {
    this.copy(this.bytes, this.paragraph + part, from, start, 2)
  }

  private append(gap: number, filler: number, from: Buffer, start: number, count: number): void {
    const at = this.end + gap
    const end = at + count
    if (end > MAX_TEXT) {
      this.lost += count
      return
    }
    let bytes = this.bytes
    if (end + Paragraph.Words >= bytes.length) {
      bytes = Buffer.alloc(end + SPARE_BYTES)
      this.copy(bytes, 0, this.bytes, 0, this.bytes.length)
      this.bytes = bytes
    }
    for (let i = this.end; i < at; i += 1) if (i >= 0) bytes[i] = filler
    this.copy(bytes, at, from, start, count)
    bytes[end] = LINE_BREAK
    this.end = end
  }
}
