import { Image } from "@devicescript/graphics"
import { screen } from "./screen"

/** One frame of a sprite from assets/sprites. Its pixels stay in flash. */
export function frameOf(sprite: Buffer, index: number): Image {
  const width = sprite[0]
  const height = sprite[1]
  return Image.alloc(width, height, 1, sprite, 2 + index * width * ((height + 7) >> 3))
}

/** A sprite's first `count` frames, for a view that draws them too often to look each one up. */
export function framesOf(sprite: Buffer, count: number): Image[] {
  const frames: Image[] = []
  while (frames.length < count) frames.push(frameOf(sprite, frames.length))
  return frames
}

export function drawSprite(sprite: Buffer, x: number, y: number, frame = 0): void {
  screen.drawImage(frameOf(sprite, frame), x, y)
}
