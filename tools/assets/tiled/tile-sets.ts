import { existsSync } from "node:fs"
import { dirname, resolve } from "node:path"
import { quote, UserError } from "../../../lib/errors"
import { displayPath } from "../../files"
import { HIGHEST_TILE } from "../maps"
import { openPng } from "../png"
import { type Drawing, drawingOf } from "../sheet"
import { readTileSet, type TiledMap, type TileSet } from "./files"
import type { Fail } from "./layers"

type Warn = (warning: string) => void

/** A map's tile sets, read from their own files if they have any, with their pictures' whole paths. */
export function tileSetsOf(tilesets: TileSet[], mapFile: string, fail: Fail): TileSet[] {
  return tilesets.map((entry) => {
    const file = entry.source ? resolve(dirname(mapFile), entry.source) : mapFile
    if (!existsSync(file)) fail(`its tile set ${quote(displayPath(file))} does not exist.`)
    const set = entry.source ? readTileSet(file) : entry
    const pathOf = (image?: string): string | undefined => image && resolve(dirname(file), image)
    const tiles = set.tiles.map((tile) => ({ ...tile, image: pathOf(tile.image) }))
    return { ...set, firstgid: entry.firstgid, image: pathOf(set.image), tiles }
  })
}

/** None if any cannot be read, which stops only a game that draws with them. */
export function readableTileSets(tilesets: TileSet[], file: string, fail: Fail): TileSet[] {
  try {
    return tileSetsOf(tilesets, file, fail)
  } catch (error) {
    if (error instanceof UserError) return []
    throw error
  }
}

export function picturesOf({ image, tiles }: TileSet): string[] {
  return [image, ...tiles.map((tile) => tile.image)].filter((path) => path !== undefined)
}

/** The tiles of some sets as frames, the first being tile 1. Empty ones at the end are left out. */
export function framesOf(sets: TileSet[], map: TiledMap, warn: Warn, fail: Fail): Drawing[] {
  const [width, height] = [map.tilewidth, map.tileheight]
  const frames = new Array<Drawing | undefined>(HIGHEST_TILE).fill(undefined)
  for (const set of sets) {
    for (const [id, frame] of cut(set, warn, fail)) {
      if (frame[0].length !== width || frame.length !== height) {
        fail(
          `it has a tile of ${frame[0].length}×${frame.length} on a grid of ${width}×${height}. Make them agree.`,
        )
      }
      const index = set.firstgid - sets[0].firstgid + id
      if (index < HIGHEST_TILE && frame.join("").match(/[#.]/)) frames[index] = frame
    }
  }
  const drawn = frames.slice(0, frames.findLastIndex(Boolean) + 1)
  if (!drawn.length) fail("it has no tile set with a picture. Add one in Tiled.")
  // One see-through pixel would make all of a solid set see-through.
  const nothing = drawn.flat().some((row) => row?.includes("-")) ? "-" : "."
  return drawn.map((frame) => frame ?? drawingOf(width, height, () => nothing))
}

function cut(set: TileSet, warn: Warn, fail: Fail): [id: number, frame: Drawing][] {
  const missing = picturesOf(set).find((path) => !existsSync(path))
  if (missing) fail(`its tile set's picture ${quote(displayPath(missing))} does not exist.`)
  const { image, tilewidth, tileheight, margin, spacing } = set
  if (!image) {
    return set.tiles.flatMap(({ id, image }): [number, Drawing][] => {
      const picture = image && openPng(image, warn)
      return picture ? [[id, picture.cut(0, 0, picture.width, picture.height)]] : []
    })
  }
  if (!tilewidth || !tileheight) fail("its tile set has no tile size. Save it from Tiled again.")
  const picture = openPng(image, warn, set.transparentcolor)
  const frames: [number, Drawing][] = []
  for (let top = margin; top + tileheight <= picture.height; top += tileheight + spacing) {
    for (let left = margin; left + tilewidth <= picture.width; left += tilewidth + spacing) {
      if (frames.length === HIGHEST_TILE) return frames
      frames.push([frames.length, picture.cut(left, top, tilewidth, tileheight)])
    }
  }
  return frames
}
