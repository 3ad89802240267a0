import { Image } from "@devicescript/graphics"
import { Cover } from "../core/art-format"
import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../core/machine"
import { allocImage, screen } from "./screen"
import { frameCount, framesOf } from "./sprite"

// A scrolled screen shows up to 12×7 tiles of 8×8, and has 1,000 ops for them. The call that draws
// a tile takes 9, which leaves none for a loop, a sum or a test of its own. So a native copies a
// block of the map into `view`, and the block's top row is drawn from fixed indexes.

const BLOCK_COLUMNS = 12
/** A screen of 4×4 tiles is two blocks, and the second is narrow. */
const NARROW_COLUMNS = 10
const BLOCK_ROWS = 13
/** Read as a one-bit image, a map has eight pixels down to a tile. */
const TILE_BITS = 8
const TILE_KINDS = 256
/** Enough for a game that draws in layers. */
const SETS_KEPT = 3
/** For each set. */
const PICTURES_KEPT = 4

type Draw = (image: Image, x: number, y: number) => void

/** The ink of a block of small tiles, and what it was drawn from. */
interface Picture {
  ink: Image
  tiles: Image
  isWide: boolean
}

interface TileSet {
  sprite: Buffer
  images: Image[]
  /** By block, in the order of drawing. */
  pictures: Picture[]
}

// The tile set that was last drawn with.
let sprite: Buffer
let images: Image[]
let pictures: Picture[]
let width: number
let height: number
let drawTile: Draw
let isOneBlock: boolean

// These are made at first use, so that a handheld without maps pays nothing for them.
let keptSets: TileSet[]
let blankScreen: Image
/** The tiles of a block, column by column. Natives are bound to it, since finding one is slow. */
let view: Buffer
let viewImage: Image
let clearView: Image["fill"]
let copyToView: Draw
let rotateView: Buffer["rotate"]

/** Draws what is in view of a map whose top left is at `x`, `y`. Tile 1 is the first frame. */
export function drawMap(map: Buffer, tiles: Buffer, x: number, y: number): void {
  if (tiles !== sprite) useTiles(tiles)
  const mapImage = allocImage(map[0], map[1] * TILE_BITS, 1, map, 2)
  x |= 0
  y |= 0
  let bottom = y + map[1] * height
  if (bottom > SCREEN_HEIGHT) bottom = SCREEN_HEIGHT
  if (!isOneBlock) return drawBlocks(mapImage, x, y, bottom)
  clearView(0)
  copyToView(mapImage, x / width, ((y / height) | 0) * TILE_BITS)
  drawBlock(drawTile, x % width, y % height, bottom, true)
}

/**
 * Small tiles are so many that drawing each takes half of a frame. So wherever ink alone will do,
 * a block is drawn as a picture, which serves until it scrolls by a whole tile or its tiles change.
 */
function drawBlocks(mapImage: Image, x: number, y: number, bottom: number): void {
  let right = x + mapImage.width * width
  if (right > SCREEN_WIDTH) right = SCREEN_WIDTH
  const mustCover = sprite[1] < Cover.Ink && !screen.equals(blankScreen)
  let block = 0
  for (let top = y < 0 ? y % height : y; top < bottom; top += BLOCK_ROWS * height) {
    let tall = bottom - top
    if (tall > BLOCK_ROWS * height) tall = BLOCK_ROWS * height
    for (let left = x < 0 ? x % width : x; left < right; left += BLOCK_COLUMNS * width) {
      clearView(0)
      copyToView(mapImage, (x - left) / width, ((y - top) / height) * TILE_BITS)
      const isWide = right - left > NARROW_COLUMNS * width
      if (!mustCover || clearIfFull(left, top, right - left, tall)) {
        screen.drawTransparentImage(inkOfView(block % PICTURES_KEPT, isWide), left, top)
      } else drawBlock(drawTile, left, top, top + tall, isWide)
      block += 1
    }
  }
}

function inkOfView(slot: number, isWide: boolean): Image {
  const kept = pictures[slot]
  if (kept && kept.isWide === isWide && viewImage.equals(kept.tiles)) return kept.ink
  let tall = BLOCK_ROWS * height
  if (tall > SCREEN_HEIGHT + height) tall = SCREEN_HEIGHT + height
  const ink = allocImage(BLOCK_COLUMNS * width, tall, 1)
  pictures[slot] = { ink, tiles: viewImage.clone(), isWide }
  drawBlock(ink.drawTransparentImage, 0, 0, tall, isWide)
  return ink
}

/** Clears the screen under the block, unless it has a tile 0 within `wide` and `tall` pixels. */
function clearIfFull(left: number, top: number, wide: number, tall: number): boolean {
  if (wide > BLOCK_COLUMNS * width) wide = BLOCK_COLUMNS * width
  if (view.indexOf(0) >= 0 && showsGap(wide, tall)) return false
  screen.fillRect(left, top, wide, tall, 0)
  return true
}

/** Past a map's edge the view holds tile 0 too, which must not count. */
function showsGap(wide: number, tall: number): boolean {
  const rows = ((tall + height - 1) / height) | 0
  const columns = ((wide + width - 1) / width) | 0
  const shown = viewImage.clone()
  shown.fillRect(0, rows * TILE_BITS, BLOCK_COLUMNS, BLOCK_ROWS * TILE_BITS, 1)
  return shown.buffer.indexOf(0, 0, columns * BLOCK_ROWS) >= 0
}

function drawBlock(draw: Draw, x0: number, y: number, bottom: number, isWide: boolean): void {
  const x1 = x0 + width
  const x2 = x1 + width
  const x3 = x2 + width
  const x4 = x3 + width
  const x5 = x4 + width
  const x6 = x5 + width
  const x7 = x6 + width
  const x8 = x7 + width
  const x9 = x8 + width
  const x10 = x9 + width
  const x11 = x10 + width
  for (; y < bottom; y += height) {
    draw(images[view[0 * BLOCK_ROWS]], x0, y)
    draw(images[view[1 * BLOCK_ROWS]], x1, y)
    draw(images[view[2 * BLOCK_ROWS]], x2, y)
    draw(images[view[3 * BLOCK_ROWS]], x3, y)
    draw(images[view[4 * BLOCK_ROWS]], x4, y)
    draw(images[view[5 * BLOCK_ROWS]], x5, y)
    draw(images[view[6 * BLOCK_ROWS]], x6, y)
    draw(images[view[7 * BLOCK_ROWS]], x7, y)
    draw(images[view[8 * BLOCK_ROWS]], x8, y)
    draw(images[view[9 * BLOCK_ROWS]], x9, y)
    if (isWide) {
      draw(images[view[10 * BLOCK_ROWS]], x10, y)
      draw(images[view[11 * BLOCK_ROWS]], x11, y)
    }
    rotateView(1)
  }
}

function useTiles(tiles: Buffer): void {
  if (!view) allocate()
  sprite = tiles
  width = tiles[0]
  height = tiles[1] & 63
  drawTile = tiles[1] < Cover.Ink ? screen.drawImage : screen.drawTransparentImage
  isOneBlock = width >= 8 && height >= 4
  let at = 0
  while (at < keptSets.length && keptSets[at].sprite !== tiles) at += 1
  if (at === keptSets.length) keptSets.push({ sprite, images: imagesOf(tiles), pictures: [] })
  images = keptSets[at].images
  pictures = keptSets[at].pictures
  if (at === SETS_KEPT) keptSets.shift()
}

function allocate(): void {
  keptSets = []
  blankScreen = allocImage(SCREEN_WIDTH, SCREEN_HEIGHT, 1)
  viewImage = allocImage(BLOCK_COLUMNS, BLOCK_ROWS * TILE_BITS, 1)
  view = viewImage.buffer
  clearView = viewImage.fill
  copyToView = viewImage.drawTransparentImage
  rotateView = view.rotate
}

/** An image for every tile that a map can hold. One that has no frame has no ink. */
function imagesOf(tiles: Buffer): Image[] {
  // Tile 0 needs an image of no size, which the VM refuses. This size overflows to 0×0 within it.
  const all = [allocImage(1 << 19, 1 << 16, 1, tiles)]
  all.pushRange(framesOf(tiles, Math.min(frameCount(tiles), TILE_KINDS - 1)))
  const blanks = [allocImage(width, height, 1)]
  while (blanks.length < TILE_KINDS) blanks.pushRange(blanks)
  all.pushRange(blanks.slice(all.length))
  // A copy has no room to spare.
  return all.slice(0)
}
