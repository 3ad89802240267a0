// A screen of 4×4 tiles is 286, and a call to draw each takes over half of a frame. But a column of a
// small tile fits in an ASCII character, and the VM joins strings natively. So a row of tiles is
// joined into one string, and drawn as one image. The picture serves until the tiles in view change.
import { Image } from "@devicescript/graphics"
import { Cover } from "../core/art-format"
import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../core/machine"
import { allocImage, screen } from "./screen"
import { byTile, Draw, Picture, TILE_BITS, tileCount, TileSet } from "./tile-set"

const COLUMNS = 22
const ROWS = 13
const VIEW_BYTES = COLUMNS * ROWS

// These are made at first use, so that a handheld without small tiles pays nothing for them.
// Natives are bound once, since finding one is slow.
let blankScreen: Image
/** The tiles in view, column by column. */
let viewImage: Image
let view: Buffer
let fillView: Buffer["fillAt"]
let drawInView: Draw
let copyToView: Buffer["blitAt"]
/** Those of an array that holds a row's strings. */
let push: string[]["push"]
let join: string[]["join"]
let insert: string[]["insert"]

export function areSmall({ width, height }: TileSet): boolean {
  return width >= 4 && width < 8 && height >= 4 && height < 8
}

export function pictureFor({ sprite, width, height }: TileSet): Picture {
  if (!view) allocate()
  const frames: string[] = []
  // With a mask, which sets the top bit, there are two images to a frame.
  const size = width << (sprite[1] >> 7)
  for (let frame = tileCount(sprite) - 1; frame >= 0; frame -= 1) {
    const at = 2 + frame * size
    frames[frame] = sprite.slice(at, at + width).toString()
  }
  const blank = Buffer.alloc(width).toString()
  return {
    ink: allocImage(SCREEN_WIDTH + width, SCREEN_HEIGHT + height, 1),
    row: allocImage(COLUMNS * width, height, 1),
    tiles: allocImage(COLUMNS, ROWS * TILE_BITS, 1),
    columns: byTile(blank, frames, blank),
  }
}

/** Draws nothing, and returns false, if solid tiles with gaps would have to hide what is there. */
export function drawSmallTiles(set: TileSet, mapImage: Image, x: number, y: number): boolean {
  const { width, height, picture } = set
  const left = x < 0 ? x % width : x
  const top = y < 0 ? y % height : y
  const viewX = (x - left) / width
  const viewY = ((y - top) / height) * TILE_BITS
  if (set.sprite[1] < Cover.Ink && !screen.equals(blankScreen)) {
    // What is past the map's edge must not count as a gap.
    fillView(0, VIEW_BYTES, 1)
    viewImage.drawImage(mapImage, viewX, viewY)
    if (view.indexOf(0) >= 0) return false
    screen.fillRect(x, y, mapImage.width * width, (mapImage.height / TILE_BITS) * height, 0)
  }
  fillView(0, VIEW_BYTES, 0)
  drawInView(mapImage, viewX, viewY)
  if (!viewImage.equals(picture.tiles)) drawPicture(picture)
  screen.drawTransparentImage(picture.ink, left, top)
  return true
}

function drawPicture({ ink, row, tiles, columns }: Picture): void {
  const drawn = tiles.buffer
  drawn.blitAt(0, view, 0, VIEW_BYTES)
  // An image fills pixel by pixel if its height is no multiple of eight.
  ink.buffer.fillAt(0, ink.buffer.length, 0)
  const { width, height } = row
  const bottom = SCREEN_HEIGHT + height
  const copyToRow = row.buffer.blitAt
  const drawRow = ink.drawTransparentImage
  // A call takes eight arguments, and a loop would take more ops than the tiles do.
  // prettier-ignore
  for (let y = 0, next = 1; y < bottom; y += height, next += 1) {
    push(columns[view[0 * ROWS]], columns[view[1 * ROWS]], columns[view[2 * ROWS]], columns[view[3 * ROWS]],
      columns[view[4 * ROWS]], columns[view[5 * ROWS]], columns[view[6 * ROWS]], columns[view[7 * ROWS]])
    push(columns[view[8 * ROWS]], columns[view[9 * ROWS]], columns[view[10 * ROWS]], columns[view[11 * ROWS]],
      columns[view[12 * ROWS]], columns[view[13 * ROWS]], columns[view[14 * ROWS]], columns[view[15 * ROWS]])
    push(columns[view[16 * ROWS]], columns[view[17 * ROWS]], columns[view[18 * ROWS]], columns[view[19 * ROWS]],
      columns[view[20 * ROWS]], columns[view[21 * ROWS]])
    copyToRow(0, join(""), 0, width)
    drawRow(row, 0, y)
    insert(0, -COLUMNS)
    copyToView(0, drawn, next, VIEW_BYTES)
  }
}

function allocate(): void {
  blankScreen = allocImage(SCREEN_WIDTH, SCREEN_HEIGHT, 1)
  viewImage = allocImage(COLUMNS, ROWS * TILE_BITS, 1)
  view = viewImage.buffer
  fillView = view.fillAt
  drawInView = viewImage.drawTransparentImage
  copyToView = view.blitAt
  const parts: string[] = []
  push = parts.push
  join = parts.join
  insert = parts.insert
}
