import { Image } from "@devicescript/graphics"
import { Cover } from "../core/art-format"
import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../core/machine"
import { screen } from "./screen"
import { drawSprite, frameOf } from "./sprite"

/** Repeats a sprite from side to side of the screen, moved `scroll` pixels to the left. */
export function drawBackdrop(sprite: Buffer, scroll: number, y: number, frame = 0): void {
  const width = sprite[0]
  let x = -((scroll | 0) % width)
  if (x > 0) x -= width
  const ink = frameOf(sprite, frame)
  const draw = sprite[1] < Cover.Ink ? screen.drawImage : screen.drawTransparentImage
  for (; x < SCREEN_WIDTH; x += width) {
    if (sprite[1] > Cover.Mask) drawSprite(sprite, x, y, frame)
    else draw(ink, x, y)
  }
}

/** Draws what is in view of a map whose top left is at `x`, `y`. Tile 1 is the first frame. */
export function drawMap(map: Buffer, tiles: Buffer, x: number, y: number): void {
  const width = tiles[0]
  const height = tiles[1] & 63
  const draw = tiles[1] < Cover.Ink ? screen.drawImage : screen.drawTransparentImage
  // Each kind of tile is looked up once, which saves two thirds of the cost of drawing it.
  const images: Image[] = []
  x |= 0
  y |= 0
  const firstRow = Math.max(0, (-y / height) | 0)
  const bottom = Math.min(SCREEN_HEIGHT, y + map[1] * height)
  let column = Math.max(0, (-x / width) | 0)
  for (x += column * width; x < SCREEN_WIDTH && column < map[0]; x += width) {
    let at = 2 + column * map[1] + firstRow
    for (let top = y + firstRow * height; top < bottom; top += height) {
      const tile = map[at]
      if (tile) {
        if (!images[tile]) images[tile] = frameOf(tiles, tile - 1)
        draw(images[tile], x, top)
      }
      at += 1
    }
    column += 1
  }
}
