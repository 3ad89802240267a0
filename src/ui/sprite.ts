import { Image } from "@devicescript/graphics"
import { Cover } from "../core/art-format"
import { allocImage, screen } from "./screen"

/** One frame's ink, as an image whose pixels stay in flash. */
export function frameOf(sprite: Buffer, index: number): Image {
  const width = sprite[0]
  const height = sprite[1] & 63
  // With a mask, which sets the top bit, there are two images to a frame.
  const at = (index << (sprite[1] >> 7)) * width * ((height + 7) >> 3)
  return allocImage(width, height, 1, sprite, 2 + at)
}

export function frameCount(sprite: Buffer): number {
  return ((sprite.length - 2) / sprite[0] / (((sprite[1] & 63) + 7) >> 3)) >> (sprite[1] >> 7)
}

/** A sprite's first `count` frames, for a view that draws them too often to look each one up. */
export function framesOf(sprite: Buffer, count: number): Image[] {
  const frames: Image[] = []
  // Calling frameOf for each would take three times the ops, at the start of a game.
  const width = sprite[0]
  const height = sprite[1] & 63
  const size = (width << (sprite[1] >> 7)) * ((height + 7) >> 3)
  // From the end, so that the array grows once.
  for (let at = count - 1; at >= 0; at -= 1) {
    frames[at] = allocImage(width, height, 1, sprite, 2 + at * size)
  }
  return frames
}

/** Draws a frame with its top left at `x`, `y`. Only see-through pixels leave what was there. */
export function drawSprite(sprite: Buffer, x: number, y: number, frame = 0): void {
  const ink = frameOf(sprite, frame)
  if (sprite[1] < Cover.Ink) screen.drawImage(ink, x, y)
  else {
    if (sprite[1] > Cover.Mask) erase(shapeOf(sprite, frame), x, y)
    screen.drawTransparentImage(ink, x, y)
  }
}

/** Whether two sprites touch, by their solid pixels. The second is `dx`, `dy` from the first. */
export function overlaps(
  first: Buffer,
  second: Buffer,
  dx: number,
  dy: number,
  firstFrame = 0,
  secondFrame = 0,
): boolean {
  return shapeOf(first, firstFrame).overlapsWith(shapeOf(second, secondFrame), dx, dy)
}

/** A frame's mask, which follows its ink, or else its ink. */
function shapeOf(sprite: Buffer, frame: number): Image {
  if (sprite[1] < Cover.Mask) return frameOf(sprite, frame)
  const height = sprite[1] - Cover.Mask
  const at = ((frame << 1) + 1) * sprite[0] * ((height + 7) >> 3)
  return allocImage(sprite[0], height, 1, sprite, 2 + at)
}

/** The VM can erase by a shape only on a four-bit image, so that patch of the screen visits one. */
function erase(shape: Image, x: number, y: number): void {
  const { width, height } = shape
  const patch = Image.alloc(width, height, 4)
  patch.drawTransparentImage(screen, -x, -y, 1)
  patch.drawTransparentImage(shape, 0, 0, 0)
  const back = [x, y, width, height, patch, 0, 0, width, height, false, false] as const
  screen.blit(...back)
}
