import { quote, UserError } from "../../../lib/errors"
import { displayPath } from "../../files"
import { type Export, exportName, lateSpriteExport, mapExport, placesExport } from "../exports"
import { stemOf } from "../names"
import { pngName } from "../png"
import { readTiledMap, type TileSet } from "./files"
import { boundsOf, checkSides, type Fail, flatLayers, gridOf, tilesOf } from "./layers"
import { packPlaces } from "./places"
import { framesOf, picturesOf, readableTileSets, tileSetsOf } from "./tile-sets"

export const TILED_MAP = /\.tm[xj]$/i

export interface TiledAssets {
  exports: Export[]
  /** The pictures of its tile sets. One that is a sheet of tiles has a sprite, cut as Tiled cuts it. */
  pictures: Map<string, Export | undefined>
}

/** What a .tmx or .tmj file gives a game: its map, each tile layer, its places and its tiles. */
export function readTiled(file: string, warn: (warning: string) => void): TiledAssets {
  const place = displayPath(file)
  const name = stemOf(file)
  const fail: Fail = (problem) => {
    throw new UserError(`${place}: ${problem}`)
  }
  const map = readTiledMap(file)
  if (map.orientation !== "orthogonal") {
    fail(`the map is ${quote(map.orientation)}. In its properties, set Orientation to Orthogonal.`)
  }
  if (!map.infinite) checkSides(map.width, map.height, fail)

  const layers = flatLayers(map.layers)
  for (const { type, name, offsetx, offsety } of layers) {
    const layer = `${place}: the layer ${quote(name)}`
    if (type === "imagelayer") warn(`${layer} is left out. Draw its picture with drawBackdrop.`)
    if (type === "tilelayer" && (offsetx || offsety))
      warn(`${layer} has an offset, which is ignored.`)
  }
  const tileLayers = layers
    .filter(({ type }) => type === "tilelayer")
    .map((layer) => ({ ...layer, tiles: tilesOf(layer, map, fail) }))
  const bounds = boundsOf(
    map,
    tileLayers.flatMap(({ tiles }) => tiles),
  )
  checkSides(bounds.columns, bounds.rows, fail)

  const shown = tileLayers.flatMap(({ visible, tiles }) => (visible ? tiles : []))
  const exports = [mapExport({ name, tiles: gridOf(shown, bounds), place })]
  for (const layer of tileLayers) {
    // Tiled lets layers share a name.
    const isFree = (stem: string): boolean =>
      exports.every((each) => each.name !== exportName(`${stem}-map`))
    let stem = `${name}-${layer.name}`
    for (let number = 2; !isFree(stem); number += 1) stem = `${name}-${layer.name}-${number}`
    exports.push(mapExport({ name: stem, tiles: gridOf(layer.tiles, bounds), place }))
  }
  const readable = readableTileSets(map.tilesets, file, fail)
  exports.push(placesExport(name, packPlaces(layers, map, readable, bounds, file, fail), place))

  // A game that draws the map with a sprite of its own needs no tile set, so these are read only if named.
  const sprite = (name: string, sets: () => TileSet[], from: string): Export =>
    lateSpriteExport(name, from, () => framesOf(sets(), map, warn, fail))
  exports.push(sprite(`${name}-tiles`, () => tileSetsOf(map.tilesets, file, fail), place))
  const pictures: TiledAssets["pictures"] = new Map()
  for (const set of readable) {
    for (const picture of picturesOf(set)) {
      const isSheet = picture === set.image
      pictures.set(
        picture,
        isSheet ? sprite(pngName(picture), () => [set], displayPath(picture)) : undefined,
      )
    }
  }
  return { exports, pictures }
}
