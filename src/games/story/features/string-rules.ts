import { Story, TOO_LONG, Turn } from "../rules"
import { Op } from "../table-rules"
import { END_PADDING, ENTRY_LETTERS, LINE_BREAK, Manuscript, SPACE, unpack } from "../text-rules"
import { Box, Tag, Value } from "../value-rules"
import { beginDraft } from "./draft-rules"
import { fromShelf } from "./mixed-rules"
import { addLoader } from "./saving-rules"

export const MAX_STRING = 1000
/** Less this, an ASCII letter packs into one byte of a save. */
const SAVED_LETTER_BIAS = 64
const LETTERS_A_STEP = 32
const OPS_A_LETTER = 30

/** A string. Its letters are in the font's codes, written in hex, which the VM joins and compares natively. */
class Text implements Box {
  tag = Tag.Text

  /** One that the story spells out is saved as its number there, and so follows a change of wording. */
  constructor(
    private story: Story,
    readonly codes: string,
    private literal = -1,
  ) {}

  save(to: number[]): void {
    if (this.literal >= 0) {
      to.push(~this.literal)
      return
    }
    const letters = Buffer.from(this.codes, "hex")
    to.push(letters.length)
    for (let at = 0; at < letters.length; at += 1) {
      this.story.host.spend(2 * OPS_A_LETTER)
      to.push(letters[at] - SAVED_LETTER_BIAS)
    }
  }

  isTrue(): boolean {
    return this.codes !== ""
  }

  print(out: Manuscript): void {
    const letters = Buffer.from(this.codes, "hex")
    const isOneRun = this.codes.indexOf("2020") < 0 && this.codes.indexOf("0a") < 0
    let hasWords = false
    for (let at = 0; at < letters.length;) {
      this.story.host.spend(6 * OPS_A_LETTER)
      let end = at + 1
      if (letters[at] === SPACE) out.addSpace()
      else if (letters[at] === LINE_BREAK) out.addLineBreak()
      else {
        if (isOneRun) end = letters.length - +(letters[letters.length - 1] === SPACE)
        out.addWords(letters, at, end - at, Op.Words)
        hasWords = true
      }
      at = end
    }
    if (hasWords) out.firmSpaces = out.spaces
  }

  operate(op: Op, a: Value, b: Value): Value {
    const left = hexOf(a)
    const right = hexOf(b)
    if (op === Op.Equal || op === Op.NotEqual) return (left === right) === (op === Op.Equal)
    if (op === Op.Has || op === Op.HasNot) return contains(left, right) === (op === Op.Has)
    if (op !== Op.Add) return undefined
    return left.length + right.length > 2 * MAX_STRING ? NaN : new Text(this.story, left + right)
  }
}

function hexOf(value: Value): string {
  if (value instanceof Text) return value.codes
  const spelt = typeof value === "object" && value.spell ? value.spell() : "" + (value as number)
  return Buffer.from(spelt).toString("hex")
}

function contains(codes: string, part: string): boolean {
  if (part === "") return true
  let at = codes.indexOf(part)
  // A match that starts in the middle of a letter is none.
  while (at > 0 && at & 1) at = codes.indexOf(part, at + 1)
  return at >= 0
}

/** Turns the draft that is on the stack into a string. */
function toText(turn: Turn): void {
  const { story } = turn
  const draft = turn.popValue() as unknown as Manuscript
  // This writes the spaces that wait.
  draft.addString("")
  const room = Math.min(MAX_STRING, draft.end * ENTRY_LETTERS) + END_PADDING
  const letters = Buffer.alloc(room)
  const unpacker = { at: 0, end: 0, letters, blit: story.host.blitter(letters) }
  while (unpacker.at <= draft.end && unpacker.end <= MAX_STRING) {
    story.host.spend(LETTERS_A_STEP * OPS_A_LETTER)
    unpack(unpacker, draft, story.dictionary, unpacker.end + LETTERS_A_STEP)
  }
  // The draft's last line break is no part of the string.
  const length = unpacker.end - 1 - (unpacker.at > draft.end + 1 ? END_PADDING : 0)
  if (unpacker.at <= draft.end || length > MAX_STRING) turn.finish(TOO_LONG)
  else turn.pushValue(new Text(story, letters.toString("hex").slice(0, 2 * length)))
}

/** Unlike a choice, a string keeps its line breaks and the spaces that it starts with. */
function beginString(turn: Turn): void {
  const draft = beginDraft(turn)
  draft.isOneLine = false
  draft.addString("")
  draft.start = -1
}

/** `literals` is a shelf of the strings that the story spells out. */
export function withStrings(story: Story, literals: Buffer): Story {
  const literal = (index: number): Text =>
    new Text(story, fromShelf(literals, index).toString("hex"), index)
  story.extras[Op.Literal] = (turn: Turn, index: number): void => turn.pushValue(literal(index))
  story.extras[Op.Name] = (turn: Turn): void =>
    turn.pushValue(new Text(story, Buffer.from(turn.player).toString("hex")))
  story.extras[Op.BeginString] = beginString
  story.extras[Op.ToString] = toText
  return addLoader(story, Tag.Text, (next: () => number): Box => {
    const length = next()
    if (length < 0) return literal(~length)
    const letters = Buffer.alloc(length)
    for (let at = 0; at < length; at += 1) letters[at] = next() + SAVED_LETTER_BIAS
    return new Text(story, letters.toString("hex"))
  })
}
