import { Cover } from "../core/art-format"
import { SCREEN_WIDTH } from "../core/machine"
import { screen } from "./screen"
import { drawSprite, frameOf } from "./sprite"

export { drawMap } from "./tile-map"

/** Repeats a sprite from side to side of the screen, moved `scroll` pixels to the left. */
export function drawBackdrop(sprite: Buffer, scroll: number, y: number, frame = 0): void {
  const width = sprite[0]
  let x = -((scroll | 0) % width)
  if (x > 0) x -= width
  if (sprite[1] > Cover.Mask) for (; x < SCREEN_WIDTH; x += width) drawSprite(sprite, x, y, frame)
  else {
    const ink = frameOf(sprite, frame)
    const draw = sprite[1] < Cover.Ink ? screen.drawImage : screen.drawTransparentImage
    for (; x < SCREEN_WIDTH; x += width) draw(ink, x, y)
  }
}
