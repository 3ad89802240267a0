import { Key, SCREEN_WIDTH } from "../core/machine"
import { INVERSE_FONT, TEXT_FONT } from "../generated/fonts"
import { SCALE_TUNE } from "../generated/tunes"
import { BODY_TOP, drawFrame } from "./frame"
import { nextMenuInput } from "./input"
import { scroll } from "./menu"
import { breathe, screen } from "./screen"
import { playTune } from "./sound"
import { Align, drawText } from "./text"

/** What the wheel offers, from the bottom up. A step of a tune is one of these, as a byte. */
enum Step {
  Done,
  /** The step before goes on sounding. */
  Hold,
  Rest,
  LowestPitch,
}

/** Two characters each, by Step, as are the notes of SCALE_TUNE. */
const NAMES = "OK> - C5D5E5F5G5A5B5C6D6E6F6G6A6"
const ACTIONS = ["DONE", "HOLD", "REST"]
const CHOICES = 16
const STEP_MS = 180
const TONE_BYTES = 4
const WHEEL_WIDTH = 15
const WHEEL_LEFT = SCREEN_WIDTH - WHEEL_WIDTH
/** The roll has two pixels a step each way. */
const ROLL_BOTTOM = BODY_TOP + 33

/** Lets the player add to a tune, or delete from it, a step at a time. Returns its steps. */
export async function compose(tune: Buffer, limit: number): Promise<Buffer> {
  let choice: number = tune.length ? Step.Done : Step.LowestPitch
  while (true) {
    drawFrame("Tune", tune.length ? "DELETE" : "BACK", ACTIONS[choice] ?? "ADD")
    drawWheel(choice)
    await breathe()
    drawRoll(tune, choice)

    const input = await nextMenuInput()
    if (input === Key.Left) {
      if (!tune.length) return tune
      tune = tune.slice(0, tune.length - 1)
    } else if (input === Key.Right) {
      if (choice === Step.Done) return tune
      const longer = Buffer.alloc(tune.length + 1)
      longer.blitAt(0, tune, 0, limit)
      longer[tune.length] = choice
      tune = longer
    }
    // Up is the higher pitch, which is the other way from a list.
    choice = tune.length < limit ? scroll(choice, input ^ 2, CHOICES) : Step.Done
    if (input > Key.Down) continue
    playSteps(choice === Step.Done ? tune : Buffer.from([choice]))
    await breathe()
  }
}

function drawWheel(choice: Step): void {
  screen.fillRect(WHEEL_LEFT, BODY_TOP + 10, WHEEL_WIDTH, 10, 1)
  for (let row = 0; row < 3; row += 1) {
    const at = 2 * ((choice + 1 - row) & (CHOICES - 1))
    const font = row === 1 ? INVERSE_FONT : TEXT_FONT
    drawText(NAMES.slice(at, at + 2), WHEEL_LEFT + 8, BODY_TOP + 1 + row * 10, font, Align.Centre)
  }
}

/** Each note is a block at its pitch, with a line for as long as it is held. */
function drawRoll(tune: Buffer, choice: Step): void {
  let y = ROLL_BOTTOM - 2 * Step.Rest
  for (let at = 0; at < tune.length; at += 1) {
    const step = tune[at]
    if (step !== Step.Hold) y = ROLL_BOTTOM - 2 * step
    screen.fillRect(2 * at, y, 2, step > Step.Rest ? 2 : 1, 1)
  }
  // The cursor is an upright line, with a notch at the pitch on the wheel.
  const x = 2 * tune.length + 1
  screen.fillRect(x, BODY_TOP, 1, ROLL_BOTTOM - BODY_TOP - 3, 1)
  if (choice > Step.Rest) screen.fillRect(x, ROLL_BOTTOM - 2 * choice, 3, 2, 1)
}

/** Plays the steps of a tune. Any bytes will do. */
export function playSteps(steps: Buffer): void {
  const notes = Buffer.alloc(steps.length * TONE_BYTES)
  let end = 0
  for (let at = 0; at < steps.length; at += 1) {
    const step = steps[at] & (CHOICES - 1)
    if (step !== Step.Hold || !end) {
      notes.blitAt(end, SCALE_TUNE, step * TONE_BYTES, 2)
      end += TONE_BYTES
    }
    notes.setAt(end - 2, "u16", notes.getAt(end - 2, "u16") + STEP_MS)
  }
  if (end) playTune(notes.slice(0, end))
}
