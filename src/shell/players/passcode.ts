import { Key } from "../../core/machine"
import { PASSCODE_DOT } from "../../generated/sprites"
import { CLICK_TUNE, REFUSED_TUNE } from "../../generated/tunes"
import { CENTRE, drawFrame } from "../../ui/frame"
import { nextInput, Signal } from "../../ui/input"
import { showText } from "../../ui/pager"
import { playTune } from "../../ui/sound"
import { drawSprite } from "../../ui/sprite"
import { Align, drawText } from "../../ui/text"
import { TEXT_FONT } from "../../generated/fonts"

const PASSCODE_PRESSES = 4

/** Takes presses of any button until there are four. Returns "" if the player pauses instead. */
export async function enterPasscode(title: string, passcode = "", isNew = false): Promise<string> {
  while (passcode.length < PASSCODE_PRESSES) {
    drawFrame(title, "", "")
    drawText(isNew ? "Press any four" : "Enter your code", CENTRE, 36, TEXT_FONT, Align.Centre)
    for (let i = 0; i < PASSCODE_PRESSES; i += 1) {
      drawSprite(PASSCODE_DOT, 16 + i * 14, 17, +(i < passcode.length))
    }
    const input = await nextInput(Infinity)
    if (input === Signal.Pause || input === Signal.PausePair) return ""
    // Whoever wakes the screen may be somebody else.
    if (input === Signal.Woke) passcode = ""
    if (input > Key.Left) continue
    playTune(CLICK_TUNE)
    passcode += input
  }
  return passcode
}

export async function refuse(reason: string): Promise<void> {
  playTune(REFUSED_TUNE)
  await showText("Sorry", reason)
}
