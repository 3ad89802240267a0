import { Image } from "@devicescript/graphics"
import { Game, Wait } from "../core/contract"
import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../core/machine"
import { allocImage } from "./screen"
import { areSmall, drawSmallTiles, pictureFor } from "./small-tiles"
import { Draw, imagesOf, TILE_BITS, TileSet, tileSetOf } from "./tile-set"

// A scrolled screen shows up to 12×7 tiles of 8×8, and has 1,000 ops for them. The call that draws
// a tile takes 9, which leaves none for a loop, a sum or a test of its own. So a native copies a
// block of the map into `view`, and the block's top row is drawn from fixed indexes.

const BLOCK_COLUMNS = 12
const BLOCK_ROWS = 13

// The last three sets are kept, newest first, which is enough for a game that draws in layers.
// Searching a list would take more ops than a screen of tiles leaves.
let firstSprite: Buffer
let secondSprite: Buffer
let thirdSprite: Buffer
let firstSet: TileSet
let secondSet: TileSet
let thirdSet: TileSet

// These are made at first use, so that a handheld without maps pays nothing for them.
/** The tiles of a block, column by column. Natives are bound to it, since finding one is slow. */
let view: Buffer
let clearView: Image["fill"]
let copyToView: Draw
let rotateView: Buffer["rotate"]

/** Draws what is in view of a map whose top left is at `x`, `y`. Tile 1 is the first frame. */
export function drawMap(map: Buffer, tiles: Buffer, x: number, y: number): void {
  const set = setFor(tiles)
  const height = set.height
  const mapImage = allocImage(map[0], map[1] * TILE_BITS, 1, map, 2)
  let bottom = y + map[1] * height
  if (bottom > SCREEN_HEIGHT) bottom = SCREEN_HEIGHT
  if (!set.isOneBlock) return drawNarrowTiles(set, mapImage, x | 0, y | 0, bottom)
  const width = set.width
  clearView(0)
  copyToView(mapImage, x / width, (y / height) << 3)
  drawBlock(set.draw, set.images, width, height, x % width, y % height, bottom)
}

/** Has a game's tiles made ready when it starts or loads, so that no frame pays for that. */
export function prepareAtStart(game: Game, tileSets: Buffer[]): void {
  const { start, load } = game
  const prepare = (): void => {
    for (const tiles of tileSets) setFor(tiles)
  }
  game.start = (seed: number, options: number[]): Wait => {
    prepare()
    return start(seed, options)
  }
  game.load = (state: number[]): Wait => {
    prepare()
    return load(state)
  }
}

function setFor(tiles: Buffer): TileSet {
  if (tiles === firstSprite) return firstSet
  if (tiles === secondSprite) return secondSet
  return tiles === thirdSprite ? thirdSet : addSet(tiles)
}

function addSet(tiles: Buffer): TileSet {
  if (!view) allocate()
  thirdSprite = secondSprite
  thirdSet = secondSet
  secondSprite = firstSprite
  secondSet = firstSet
  const set = tileSetOf(tiles)
  if (areSmall(set)) set.picture = pictureFor(set)
  else set.images = imagesOf(set)
  firstSprite = tiles
  return (firstSet = set)
}

function drawNarrowTiles(
  set: TileSet,
  mapImage: Image,
  x: number,
  y: number,
  bottom: number,
): void {
  if (set.picture && drawSmallTiles(set, mapImage, x, y)) return
  if (!set.images) set.images = imagesOf(set)
  const { width, height } = set
  const right = Math.min(x + mapImage.width * width, SCREEN_WIDTH)
  for (let top = y < 0 ? y % height : y; top < bottom; top += BLOCK_ROWS * height) {
    const end = Math.min(top + BLOCK_ROWS * height, bottom)
    for (let left = x < 0 ? x % width : x; left < right; left += BLOCK_COLUMNS * width) {
      clearView(0)
      copyToView(mapImage, (x - left) / width, ((y - top) / height) * TILE_BITS)
      drawBlock(set.draw, set.images, width, height, left, top, end)
    }
  }
}

function drawBlock(
  draw: Draw,
  images: Image[],
  width: number,
  height: number,
  x0: number,
  y: number,
  bottom: number,
): void {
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
    draw(images[view[10 * BLOCK_ROWS]], x10, y)
    draw(images[view[11 * BLOCK_ROWS]], x11, y)
    rotateView(1)
  }
}

function allocate(): void {
  const viewImage = allocImage(BLOCK_COLUMNS, BLOCK_ROWS * TILE_BITS, 1)
  view = viewImage.buffer
  clearView = viewImage.fill
  copyToView = viewImage.drawTransparentImage
  rotateView = view.rotate
}
