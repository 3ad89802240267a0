import { sleep } from "@devicescript/core"
import { Image } from "@devicescript/graphics"
import { Panel, SCREEN_HEIGHT, SCREEN_WIDTH } from "../core/machine"

const COLUMN_BYTES = SCREEN_HEIGHT / 8
const STRIP_WIDTH = 21
const STRIPS = SCREEN_WIDTH / STRIP_WIDTH

/** Everything is drawn here: 1 is ink, 0 is blank. */
export const screen = Image.alloc(SCREEN_WIDTH, SCREEN_HEIGHT, 1)

/** What the panel holds. It is taken to start full of ink. */
const shown = Buffer.alloc(SCREEN_WIDTH * COLUMN_BYTES)
shown.fillAt(0, shown.length, 255)
/** What a column's mark is reset to: 1 until the first frame, which is so sent whole whatever it shows. */
let restingMark = 1

// Windows onto `screen` and `shown`, which the VM compares natively.
const stripEquals: Image["equals"][] = []
const shownStrips: Image[] = []
for (let strip = 0; strip < STRIPS; strip += 1) {
  const at = strip * (STRIP_WIDTH * COLUMN_BYTES)
  stripEquals[strip] = Image.alloc(STRIP_WIDTH, SCREEN_HEIGHT, 1, screen.buffer, at).equals
  shownStrips[strip] = Image.alloc(STRIP_WIDTH, SCREEN_HEIGHT, 1, shown, at)
}

/**
 * One byte a column. A game that redraws only a little may mark all that it touched, with
 * `changedColumns.fillAt(x, width, 1)`, and spare `show` the search.
 */
export const changedColumns = Buffer.alloc(SCREEN_WIDTH + 1)

// Looked up once, because these run for every frame.
export const allocImage = Image.alloc
const findMark = changedColumns.indexOf
const setMarks = changedColumns.fillAt
const copyToShown = shown.blitAt
const pixels = screen.buffer

let panel: Panel
let contrast: number
let backlight: boolean

export function usePanel(found: Panel): void {
  panel = found
}

/** Sends the panel what has changed, if anything has. */
export async function show(): Promise<void> {
  if (findMark(1) < 0) {
    for (let strip = 0; strip < STRIPS; strip += 1) {
      if (!stripEquals[strip](shownStrips[strip])) setMarks(strip * STRIP_WIDTH, STRIP_WIDTH, 1)
    }
    if (findMark(1) < 0) return
  }
  await panel.show(changedColumns)
  copyToShown(0, pixels, 0, SCREEN_WIDTH * COLUMN_BYTES)
  setMarks(0, SCREEN_WIDTH, 0)
  restingMark = 0
}

export function clearScreen(): void {
  screen.fill(0)
  forgetMarks()
}

/** Has `show` find the changes itself, after drawing that marked only some of them. */
export function forgetMarks(): void {
  setMarks(0, SCREEN_WIDTH, restingMark)
}

export async function adjustPanel(newContrast: number, newBacklight: boolean): Promise<void> {
  contrast = newContrast
  backlight = newBacklight
  await wakePanel(true)
}

export async function wakePanel(awake: boolean): Promise<void> {
  await panel.adjust(contrast, backlight, awake)
}

/** Lets the firmware sample the buttons in the middle of long work. `sleep(0)` would not. */
export let breathe = async (): Promise<void> => await sleep(1)

/** The same for a function that is not async: the VM can yield within any call. */
export function breatheUnawaited(): void {
  const yieldNow = breathe as unknown as () => void
  yieldNow()
}

/** For a chip on which every yield is slow. */
export function useBreath(other: () => Promise<void>): void {
  breathe = other
}
