import { Image, Key, NEVER, Outcome, playing, playTune, screen, Wait } from "pocket-brick"
import { BONUS_TUNE, CRASH_TUNE, EAT_TUNE } from "../assets"
import { HESITATION_MS, Solo, Status } from "./rules"
import { drawField, drawStep, drawWhole, dropView } from "./view"

// The part of the game contract that Tail Bite and Snake II meet in the same way.

const BLINK_MS = 270
const BLINKS = 4

let rules: Solo
/** `rules.step`, bound once. */
let step: () => void
let blinks: number
// These change only with the score, so they are not worked out on every step.
let length: number
let stepMs: number
/** The screen as the game ended, kept so that a blink need not redraw a long snake. */
let lastScreen: Image

/** Makes `next` the game in progress, and returns the time to its first tick. */
export function playSolo(next: Solo): number {
  rules = next
  step = next.step
  blinks = 0
  lastScreen = undefined
  playing.score = rules.score
  length = rules.snake.length
  stepMs = rules.stepMs()
  return rules.status === Status.Waiting ? NEVER : stepMs
}

export function press(key: Key): Wait {
  const wasWaiting = rules.status === Status.Waiting
  if (rules.status < Status.Crashed) rules.steer(key)
  return wasWaiting ? stepMs : undefined
}

export function tick(): number {
  if (rules.status >= Status.Crashed) return blink()
  step()
  if (playing.score !== rules.score) {
    playing.score = rules.score
    playTune(rules.snake.length > length ? EAT_TUNE : BONUS_TUNE)
    length = rules.snake.length
    stepMs = rules.stepMs()
  }
  if (rules.status === Status.Moving) return stepMs
  if (rules.status === Status.Crashed) playTune(CRASH_TUNE)
  return rules.status === Status.Hesitating ? HESITATION_MS : BLINK_MS
}

function blink(): number {
  blinks += 1
  if (blinks === BLINKS) playing.outcome = rules.status === Status.Won ? Outcome.Won : Outcome.Lost
  return BLINK_MS
}

export async function draw(whole: boolean): Promise<void> {
  if (whole) await drawWhole(rules)
  else if (!blinks) drawStep(rules)
  else if (blinks & 1) {
    lastScreen = lastScreen ?? screen.clone()
    drawField(rules)
  } else screen.drawImage(lastScreen, 0, 0)
}

export function save(): number[] {
  return rules.save()
}

export function leave(): void {
  rules = step = lastScreen = undefined
  dropView()
}
