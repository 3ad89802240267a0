import { countWork } from "./pauses"
import { Edge, Step } from "./regexp-code"

export const FAILED = -1
/** A game cannot pause in the middle of a search, so this counts its own work, every few steps. */
const STEPS_A_COUNT = 8
const OPS_A_STEP = 80
const LINE_BREAKS = "\n\r\u2028\u2029"
const WORD_LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

/**
 * Runs a regular expression's code from `place`, on the text from `at`. Returns where the match ends,
 * which must be `end` if that is given. It leaves `marks` as they were if it fails.
 */
export function run(
  code: Buffer,
  place: number,
  text: string,
  at: number,
  marks: number[],
  end?: number,
): number {
  // Pairs to go back to: a place and a position, or `~slot` and the mark that it had.
  const trail: number[] = []
  let depth = 0
  for (let steps = 0; ; steps++) {
    // The cast hides the promise, which no caller here could await.
    if ((steps & (STEPS_A_COUNT - 1)) === 0)
      (countWork as unknown as (ops: number) => void)(STEPS_A_COUNT * OPS_A_STEP)
    const step = code[place]
    const operand = code.getAt(place + 2, "u16")
    place += 4
    let holds = true
    if (step === Step.Letter) {
      const letter = at < text.length ? Math.min(text.charCodeAt(at++), 0xffff) : -1
      let range = place
      place += 4 * operand
      while (range < place && letter > code.getAt(range + 2, "u16")) range += 4
      holds = range < place && letter >= code.getAt(range, "u16")
    } else if (step <= Step.OrFirst) {
      trail[depth++] = step === Step.OrElse ? operand : place
      trail[depth++] = at
      if (step === Step.OrFirst) place = operand
    } else if (step === Step.Jump) place = operand
    else if (step <= Step.Unmark) {
      trail[depth++] = ~operand
      trail[depth++] = marks[operand]
      marks[operand] = step === Step.Mark ? at : undefined
    } else if (step === Step.Done) {
      if (end === undefined || at === end) return at
      holds = false
    } else if (step === Step.HasMoved) holds = marks[operand] !== at
    else if (step === Step.AtEdge) holds = isAtEdge(operand, text, at)
    else if (step === Step.Again) {
      const group = groupOf(text, marks, operand) ?? ""
      holds = text.slice(at, (at += group.length)) === group
    } else {
      const inner = marks.slice()
      const looksBehind = step >= Step.Behind
      holds = false
      for (let from = looksBehind ? 0 : at; from <= at && !holds; from++) {
        holds = run(code, place, text, from, inner, looksBehind ? at : undefined) !== FAILED
      }
      if (step === Step.NotAhead || step === Step.NotBehind) holds = !holds
      for (let slot = 0; slot < inner.length; slot++) {
        if (inner[slot] === marks[slot]) continue
        trail[depth++] = ~slot
        trail[depth++] = marks[slot]
        marks[slot] = inner[slot]
      }
      place = operand
    }

    while (!holds) {
      if (depth === 0) return FAILED
      at = trail[--depth]
      place = trail[--depth]
      if (place < 0) marks[~place] = at
      else holds = true
    }
  }
}

export function groupOf(text: string, marks: number[], group: number): string {
  const end = marks[2 * group + 1]
  return end === undefined ? undefined : text.slice(marks[2 * group], end)
}

function isAtEdge(edge: Edge, text: string, at: number): boolean {
  if (edge >= Edge.Word) {
    const isBorder = WORD_LETTERS.indexOf(text[at - 1]) < 0 !== WORD_LETTERS.indexOf(text[at]) < 0
    return isBorder === (edge === Edge.Word)
  }
  const beyond = text[edge === Edge.TextStart || edge === Edge.LineStart ? at - 1 : at]
  return beyond === undefined || (edge >= Edge.LineStart && LINE_BREAKS.indexOf(beyond) >= 0)
}
