import { SCREEN_WIDTH } from "../../core/machine"
import { TEXT_FONT } from "../../generated/fonts"
import { LOGO, LOGO_FACE } from "../../generated/sprites"
import { WELCOME_TUNE } from "../../generated/tunes"
import { CENTRE } from "../../ui/frame"
import { Input, nextInput } from "../../ui/input"
import { animate } from "../../ui/motion"
import { clearScreen, screen } from "../../ui/screen"
import { playTune } from "../../ui/sound"
import { drawSprite, frameCount } from "../../ui/sprite"
import { Align, drawText } from "../../ui/text"

const FRAME_MS = 90
// Where the phone's screen and the name are in the logo.
const FACE_LEFT = 9
const FACE_TOP = 8
const NAME_LEFT = 33
const LETTER_WIDTH = 7
const GREETING_TOP = 39

/** The phone wakes while its name is spelt out. Returns the press, or the signal, that ended it. */
export async function showLogo(greeting: string, until: number): Promise<Input> {
  clearScreen()
  drawText(greeting, CENTRE, GREETING_TOP, TEXT_FONT, Align.Centre)
  playTune(WELCOME_TUNE)
  if (await animate(frameCount(LOGO_FACE), FRAME_MS, drawOpening)) drawSprite(LOGO, 0, 1)
  return await nextInput(until)
}

function drawOpening(frame: number): void {
  drawSprite(LOGO, 0, 1)
  drawSprite(LOGO_FACE, FACE_LEFT, FACE_TOP, frame)
  screen.fillRect(NAME_LEFT + frame * LETTER_WIDTH, 0, SCREEN_WIDTH, GREETING_TOP, 0)
}
