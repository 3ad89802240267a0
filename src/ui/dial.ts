import { Key, SCREEN_WIDTH } from "../core/machine"
import { drawFooter, drawTitle } from "./frame"
import { nextMenuInput } from "./input"
import { scroll } from "./menu"
import { breathe, clearScreen, screen } from "./screen"

const BARS_BOTTOM = 39
const BARS_RISE = 22
const LOWEST_BAR = 5

/**
 * Lets the player pick a value that is shown as a picture. `draw` draws one, and returns its title.
 * On a scale, Up is more and the ends stop; otherwise the values go round like a list's.
 */
export async function chooseOnDial(
  count: number,
  current: number,
  isScale: boolean,
  draw: (value: number) => string,
): Promise<number> {
  let value = current
  while (true) {
    clearScreen()
    const title = draw(value)
    await breathe()
    drawTitle(title)
    drawFooter("BACK", "SAVE", true)
    const input = await nextMenuInput()
    if (input === Key.Right) return value
    if (input === Key.Left) return current
    if (!isScale) value = scroll(value, input, count)
    else if (input === Key.Up) value = Math.min(value + 1, count - 1)
    else if (input === Key.Down) value = Math.max(value - 1, 0)
  }
}

/** Rising bars, of which those up to `level` stand and the rest lie flat. */
export function drawBars(level: number, count: number): void {
  const pitch = Math.min(Math.idiv(SCREEN_WIDTH - 2, count), 10)
  const left = (SCREEN_WIDTH + 1 - pitch * count) >> 1
  for (let bar = 0; bar < count; bar += 1) {
    const height = bar > level ? 1 : LOWEST_BAR + Math.idiv(BARS_RISE * (bar + 1), count)
    screen.fillRect(left + bar * pitch, BARS_BOTTOM - height, pitch - 1 - (pitch >> 3), height, 1)
  }
}
