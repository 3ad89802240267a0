import { quote, UserError } from "../../lib/errors"
import { SCREEN_HEIGHT } from "../../src/core/machine"
import { readSections, type Section, splitHeading } from "./lines"
import { type Drawing, drawingOf } from "./sheet"
import { type Sprite, WIDEST_BACKDROP } from "./sprites"

/** Each side of a map is one byte. */
export const LONGEST_SIDE = 255
/** So is each tile. */
export const HIGHEST_TILE = 255

export interface TileMap {
  name: string
  /** Row by row. 0 is no tile, and any other number is that frame of a sprite, counted from 1. */
  tiles: number[][]
  place: string
}

/** A `picture NAME: SPRITE` line, which asks for the file's maps ready drawn, one to a frame. */
export interface PictureOrder {
  name: string
  sprite: string
  outlined: boolean
  place: string
}

export function readMaps(file: string): { maps: TileMap[]; pictures: PictureOrder[] } {
  const { heading, sections } = readSections(file)
  let characters = [".", "#"]
  const pictures: PictureOrder[] = []
  for (const line of heading) {
    const { place } = line
    const [label, words] = splitHeading(line, "tiles: . # o")
    const [, name] = /^picture (\S+)$/i.exec(label) ?? []
    const style = words.slice(1).join(" ").toLowerCase()
    if (label.toLowerCase() === "tiles") {
      characters = [...words.join("")]
      const twice = characters.find((character, index) => characters.indexOf(character) < index)
      if (twice) throw new UserError(`${place}: ${quote(twice)} stands for two tiles. Change one.`)
      const taken = characters.find((character) => "=/".includes(character))
      if (taken) throw new UserError(`${place}: ${quote(taken)} cannot be a tile. Choose another.`)
    } else if (name && ["", "outlined"].includes(style)) {
      pictures.push({ name, sprite: words[0], outlined: style !== "", place })
    } else {
      throw new UserError(`${place}: write "tiles: . # o" or "picture NAME: SPRITE [outlined]".`)
    }
  }
  return { maps: sections.map((section) => mapOf(section, characters)), pictures }
}

function mapOf({ words, rows, place }: Section, characters: string[]): TileMap {
  if (!rows.length) throw new UserError(`${place}: the map is empty. Add rows of tiles.`)
  const width = [...rows[0].words.join("")].length
  if (Math.max(width, rows.length) > LONGEST_SIDE) {
    throw new UserError(
      `${place}: the map is ${width}×${rows.length}. Keep each side within ${LONGEST_SIDE} tiles.`,
    )
  }
  const tiles = rows.map(({ words, place }) => {
    const row = [...words.join("")]
    const stray = row.find((character) => !characters.includes(character))
    if (stray) {
      throw new UserError(
        `${place}: ${quote(stray)} is no tile. List it at the top: ` +
          quote(`tiles: ${[...characters, stray].join(" ")}`),
      )
    }
    if (row.length !== width) {
      throw new UserError(`${place}: the row is ${row.length} wide. Make it ${width}, as above.`)
    }
    return row.map((character) => characters.indexOf(character))
  })
  return { name: words.join(" "), tiles, place }
}

export function checkTileNumbers({ name, tiles, place }: TileMap): void {
  const tile = tiles.flat().find((number) => number > HIGHEST_TILE)
  if (tile === undefined) return
  throw new UserError(
    `${place}: the map ${quote(name)} has tile ${tile}, over the limit of ${HIGHEST_TILE}. ` +
      `List at most ${HIGHEST_TILE + 1} characters after "tiles:".`,
  )
}

/** A map in the form that src/core/art-format.ts describes. */
export function packMap({ tiles }: TileMap): Uint8Array {
  const columns = tiles[0].flatMap((_, column) => tiles.map((row) => row[column]))
  return Uint8Array.from([tiles[0].length, tiles.length, ...columns])
}

/** Draws maps of one size with a sprite's frames as their tiles. */
export function drawMaps(maps: TileMap[], sprite: Sprite, outlined: boolean): Drawing[] {
  const [tileWidth, tileHeight] = [sprite.frames[0][0].length, sprite.frames[0].length]
  const nothing = sprite.frames.flat().some((row) => row.includes("-")) ? "-" : "."
  return maps.map(({ tiles, place }) => {
    const [width, height] = [tiles[0].length * tileWidth, tiles.length * tileHeight]
    const fail = (problem: string): never => {
      throw new UserError(
        `${place}: the map cannot be drawn with ${quote(sprite.name)}: ${problem}`,
      )
    }
    if (tiles.length !== maps[0].tiles.length || tiles[0].length !== maps[0].tiles[0].length) {
      fail("the maps of one picture must be of one size.")
    }
    if (width > WIDEST_BACKDROP || height > SCREEN_HEIGHT) {
      fail(`it would be ${width}×${height}. Keep it within ${WIDEST_BACKDROP}×${SCREEN_HEIGHT}.`)
    }
    const tileUnder = (x: number, y: number): number =>
      tiles[Math.floor(y / tileHeight)]?.[Math.floor(x / tileWidth)] ?? 0
    const isEdge = (x: number, y: number): boolean =>
      [-1, 0, 1].some((dx) => [-1, 0, 1].some((dy) => !tileUnder(x + dx, y + dy)))
    return drawingOf(width, height, (x, y) => {
      const tile = tileUnder(x, y)
      if (!tile) return nothing
      const frame = sprite.frames[tile - 1] ?? fail(`the sprite needs a frame for tile ${tile}.`)
      return outlined && isEdge(x, y) ? "#" : frame[y % tileHeight][x % tileWidth]
    })
  })
}
