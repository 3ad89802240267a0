import { Image } from "@devicescript/graphics"
import { Key, SCREEN_HEIGHT, SCREEN_WIDTH } from "../core/machine"
import {
  BODY_HEIGHT,
  BODY_TOP,
  CENTRE,
  drawFooter,
  drawFrame,
  drawScrollBar,
  FOOTER_TOP,
} from "../ui/frame"
import { Input, isScrolling, nextMenuInput, unreadPresses } from "../ui/input"
import { BACK, scroll } from "../ui/menu"
import { animate } from "../ui/motion"
import { screen, show } from "../ui/screen"
import { drawSprite, frameCount } from "../ui/sprite"
import { drawBattery } from "./upkeep/battery"

export interface HomeItem {
  title: string
  icon: Buffer
}

/** How far an icon has still to go in each frame of a slide. It slows as it arrives. */
const SLIDE = hex`14 0a 03`
const SLIDE_MS = 30
const ICON_MS = 110
/** What an icon with no frames of its own does on arriving: it hops this high. */
const HOP = hex`00 02 01 00`

/** The screen but for its icon, so that a frame of an animation draws no text. */
let surround: Image

/**
 * The home menu, one item to a screen. Returns the index of the item chosen, or BACK. `readAhead` is
 * told of an item once it has slid into place.
 */
export async function chooseFromHome(
  items: HomeItem[],
  index: number,
  readAhead: (index: number) => Promise<void>,
): Promise<number> {
  let input: Input = Key.Right
  let leaving: Buffer
  while (true) {
    const { title, icon } = items[index]
    drawFrame(title, "", "")
    drawFooter("BACK", "SELECT", true)
    drawScrollBar(index, items.length - 1)
    drawBattery?.()
    surround = screen.clone()
    // After a press that cuts the arrival short, another frame would only hold up its answer.
    if (input > Key.Left) drawIcon(icon, 0, 0)
    else if (await slideIn(icon, leaving, input - Key.Right)) {
      drawGreeting(icon, 0)
      await show()
      if (!isScrolling() && !unreadPresses().length) await readAhead(index)
      if (await greet(icon)) drawIcon(icon, 0, 0)
    }
    surround = undefined

    input = await nextMenuInput()
    if (input === Key.Right) return index
    if (input === Key.Left) return BACK
    leaving = icon
    index = scroll(index, input, items.length)
  }
}

/**
 * `from` is 1 for an icon that comes from below, -1 from above, and 0 for one that is just there.
 * Returns false if a press ends it.
 */
async function slideIn(icon: Buffer, leaving: Buffer, from: number): Promise<boolean> {
  const slide = (frame: number): void => drawIcon(icon, 0, from * SLIDE[frame], leaving, from)
  return await animate(from ? SLIDE.length : 0, SLIDE_MS, slide)
}

/** Plays an icon's further frames, or has it hop. Returns false if a press ends that. */
async function greet(icon: Buffer): Promise<boolean> {
  const draw = (frame: number): void => drawGreeting(icon, frame)
  return await animate(frameCount(icon) - 1 || HOP.length, ICON_MS, draw)
}

function drawGreeting(icon: Buffer, frame: number): void {
  if (frameCount(icon) > 1) drawIcon(icon, frame + 1, 0)
  else drawIcon(icon, 0, -HOP[frame])
}

function drawIcon(icon: Buffer, frame: number, down: number, leaving?: Buffer, from = 0): void {
  screen.fill(0)
  if (leaving) place(leaving, 0, down - from * BODY_HEIGHT)
  place(icon, frame, down)
  screen.fillRect(0, 0, SCREEN_WIDTH, BODY_TOP, 0)
  screen.fillRect(0, FOOTER_TOP - 1, SCREEN_WIDTH, SCREEN_HEIGHT, 0)
  screen.drawTransparentImage(surround, 0, 0)
}

function place(icon: Buffer, frame: number, down: number): void {
  const top = BODY_TOP + ((BODY_HEIGHT - 1 - (icon[1] & 63)) >> 1)
  drawSprite(icon, CENTRE - 1 - (icon[0] >> 1), top + down, frame)
}
