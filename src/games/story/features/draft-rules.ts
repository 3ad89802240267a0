import { Story, Turn } from "../rules"
import { Op } from "../table-rules"
import { Manuscript } from "../text-rules"
import { Value } from "../value-rules"

/** Sends what is printed to a manuscript of its own, for a choice, a string or a tag. */
export function beginDraft(turn: Turn): Manuscript {
  const draft = new Manuscript(turn.story.host.blitter)
  draft.outer = turn.out
  draft.isOneLine = true
  turn.out = draft
  return draft
}

function endDraft(turn: Turn): void {
  const draft = turn.out
  turn.out = draft.outer as Manuscript
  turn.pushValue(draft as unknown as Value)
}

function offerDraft(turn: Turn, place: number): void {
  const isShown = turn.popValue()
  const draft = turn.popValue() as unknown as Manuscript
  if (isShown) turn.offer(place, draft.bytes, 0, Math.max(0, draft.end))
}

export function withDrafts(story: Story): Story {
  story.extras[Op.BeginDraft] = beginDraft
  story.extras[Op.EndDraft] = endDraft
  story.extras[Op.OfferDraft] = offerDraft
  return story
}

export function withRepeats(story: Story): Story {
  story.extras[Op.Repeat] = (turn: Turn, run: number): void =>
    turn.out.addWords(turn.table, run + 1, turn.table[run], Op.Words)
  return story
}
