import { breathe } from "pocket-brick"
import { Story, Turn } from "./rules"
import { Blit, LINE_BREAK } from "./text-rules"
import { Host } from "./value-rules"

/** A slice may have 4,000 ops. What is announced is an estimate, and the panel's share comes on top. */
const OPS_A_SLICE = 3300
const OPS_A_RUN = 680
/** Of more packed text than this before a fault, only the start is kept: it is over a page. */
const FLOOD = 1000
const KEPT_OF_FLOOD = 300

let spent = 0

/** Says how much of the slice has gone on other things. */
export function startSpending(ops: number): void {
  spent = ops
}

/** Yields if so much more work would make the slice too long, and no sooner: on an ESP32 that is slow. */
export async function spend(ops: number): Promise<void> {
  spent += ops
  if (spent < OPS_A_SLICE) return
  spent = ops
  await breathe()
}

const HOST = {
  blitter: (to: Buffer): Blit => to.blitAt,
  // The VM can yield within any call, so the rules need not know that `spend` does.
  spend: spend as unknown as Host["spend"],
}

export function onDevice(table: Buffer, dictionary: Buffer, font: Buffer): Story {
  return { table, dictionary, font, host: HOST, extras: [] }
}

/**
 * Plays a turn until it has more than so many paragraphs and bytes of prose, or has done so much
 * more work. Returns whether it played at all.
 */
export async function playPast(
  turn: Turn,
  paragraphs: number,
  bytes: number,
  work = Infinity,
): Promise<boolean> {
  const prose = turn.prose
  let hasPlayed = false
  work += turn.work
  while (
    turn.running &&
    turn.work < work &&
    (prose.paragraphs <= paragraphs || prose.end <= bytes)
  ) {
    await spend(OPS_A_RUN)
    turn.playOn()
    hasPlayed = true
    if (!turn.fault) continue
    if (prose.end > FLOOD) {
      prose.bytes.fillAt(KEPT_OF_FLOOD, prose.end, 0)
      prose.end = KEPT_OF_FLOOD
      prose.bytes[KEPT_OF_FLOOD] = LINE_BREAK
      prose.paragraphs = 0
    }
    prose.broken = true
    prose.addString("The story stops here: " + turn.fault + ".")
  }
  return hasPlayed
}
