import { millis } from "@devicescript/core"
import { CONTRAST_LEVELS, Key, SCREEN_HEIGHT, SCREEN_WIDTH } from "../../core/machine"
import { TINY_FONT } from "../../generated/fonts"
import { CORNER_ARROW } from "../../generated/sprites"
import { BUTTONS_TUNE } from "../../generated/tunes"
import { CENTRE } from "../../ui/frame"
import { Input, nextInput, Signal } from "../../ui/input"
import { adjustPanel, clearScreen, screen } from "../../ui/screen"
import { playTune, setSound } from "../../ui/sound"
import { drawSprite } from "../../ui/sprite"
import { Align, drawText } from "../../ui/text"
import { applyPreferences, Preference, preferences } from "../preferences"

const SWEEP_MS = 400
const NOTE_BYTES = 4
const NAMES = ["Up", "Right", "Down", "Left", "Pause"]
/** Where each Key's arrow is: across, then down. */
const ARROWS = hex`26 0a  2f 11  26 18  1d 11`

/**
 * Shows what works without needing the screen: each button sounds its own note and is logged, and
 * the contrast goes round and round. Pausing ends it, and so does a minute without a press.
 */
export async function runSelfTest(): Promise<void> {
  console.log("Self-test")
  setSound(true)
  let contrast = preferences[Preference.Contrast]
  let pressed: Input
  let due = millis() + SWEEP_MS
  while (true) {
    drawPattern(contrast, pressed)
    const input = await nextInput(due)
    if (input === Signal.Due) {
      contrast = (contrast + 1) % CONTRAST_LEVELS
      await adjustPanel(contrast, true)
      due = millis() + SWEEP_MS
    } else if (input <= Signal.PausePair) {
      pressed = Math.min(input, Signal.Pause)
      console.log("Button " + NAMES[pressed])
      playTune(BUTTONS_TUNE.slice(pressed * NOTE_BYTES, (pressed + 1) * NOTE_BYTES))
    }
    if (pressed === Signal.Pause || input === Signal.Idle) return await applyPreferences()
  }
}

/** A line round every edge, and an arrow for each button, with a box round the last one pressed. */
function drawPattern(contrast: number, pressed: Input): void {
  clearScreen()
  drawBox(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT)
  for (let key = Key.Up; key <= Key.Left; key += 1) {
    const x = ARROWS[2 * key]
    const y = ARROWS[2 * key + 1]
    if (key === pressed) drawBox(x - 2, y - 2, 11, 11)
    drawSprite(CORNER_ARROW, x, y, key)
  }
  drawText("THIS SIDE UP", CENTRE, 2, TINY_FONT, Align.Centre)
  drawText("CONTRAST " + (contrast + 1), CENTRE, 34, TINY_FONT, Align.Centre)
  drawText("<+> TO LEAVE", CENTRE, 41, TINY_FONT, Align.Centre)
}

function drawBox(x: number, y: number, width: number, height: number): void {
  screen.fillRect(x, y, width, height, 1)
  screen.fillRect(x + 1, y + 1, width - 2, height - 2, 0)
}
