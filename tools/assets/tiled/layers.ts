import { gunzipSync, inflateSync } from "node:zlib"
import { decompress } from "fzstd"
import { quote } from "../../../lib/errors"
import { HIGHEST_TILE, LONGEST_SIDE } from "../maps"
import type { Cells, Layer, TiledMap } from "./files"

export type Fail = (problem: string) => never

/** A cell's top four bits say how its tile is flipped or turned. */
export const FIRST_FLAG = 2 ** 28
const CELL_BYTES = 4

/** The part of Tiled's grid that becomes the map. */
export interface Bounds {
  left: number
  top: number
  columns: number
  rows: number
}

export interface PlacedTile {
  column: number
  row: number
  tile: number
}

/** All but the groups, from the bottom up, each with its groups' offset and visibility. */
export function flatLayers(layers: Layer[]): Layer[] {
  return layers.flatMap((layer) =>
    layer.type !== "group"
      ? layer
      : flatLayers(layer.layers ?? []).map((inner) => ({
          ...inner,
          visible: inner.visible && layer.visible,
          offsetx: inner.offsetx + layer.offsetx,
          offsety: inner.offsety + layer.offsety,
        })),
  )
}

/** The cells of a tile layer that are not empty. The first tile set's first tile is tile 1. */
export function tilesOf(layer: Layer, map: TiledMap, fail: Fail): PlacedTile[] {
  const failHere: Fail = (problem) => fail(`the layer ${quote(layer.name)} ${problem}`)
  const firstId = map.tilesets[0]?.firstgid ?? 1
  return (layer.chunks ?? (map.infinite ? [] : [layer])).flatMap((cells) =>
    idsOf(cells, layer, failHere).flatMap((id, at) => {
      if (!id) return []
      const column = cells.x + (at % cells.width)
      const row = cells.y + Math.floor(at / cells.width)
      const tile = id - firstId + 1
      const where = `at column ${column}, row ${row}`
      if (id >= FIRST_FLAG) {
        failHere(
          `has a flipped or rotated tile ${where}. Draw it that way round in the tile set, and use that tile.`,
        )
      }
      if (tile < 1 || tile > HIGHEST_TILE) {
        failHere(
          `has tile ${tile} ${where}. A map's tiles go from 1 to ${HIGHEST_TILE}: use a smaller tile set.`,
        )
      }
      return { column, row, tile }
    }),
  )
}

/** An endless map is cut to its tiles, but keeps Tiled's own origin if none is left of it or above it. */
export function boundsOf(map: TiledMap, tiles: PlacedTile[]): Bounds {
  if (!map.infinite) return { left: 0, top: 0, columns: map.width, rows: map.height }
  const extent = (values: number[]): [first: number, count: number] => {
    const first = values.reduce((a, b) => Math.min(a, b), 0)
    return [first, values.reduce((a, b) => Math.max(a, b), first) - first + 1]
  }
  const [left, columns] = extent(tiles.map(({ column }) => column))
  const [top, rows] = extent(tiles.map(({ row }) => row))
  return { left, top, columns, rows }
}

export function checkSides(columns: number, rows: number, fail: Fail): void {
  if (Math.min(columns, rows) > 0 && Math.max(columns, rows) <= LONGEST_SIDE) return
  fail(`the map is ${columns}×${rows}. Keep each side from 1 to ${LONGEST_SIDE} tiles.`)
}

/** Row by row. Of two tiles in one cell, the later is kept. */
export function gridOf(tiles: PlacedTile[], { left, top, columns, rows }: Bounds): number[][] {
  const grid = Array.from({ length: rows }, () => new Array<number>(columns).fill(0))
  for (const { column, row, tile } of tiles) {
    if (grid[row - top]?.[column - left] !== undefined) grid[row - top][column - left] = tile
  }
  return grid
}

function idsOf({ width, height, data = [] }: Cells, layer: Layer, fail: Fail): number[] {
  const ids = typeof data === "string" ? decode(data.trim(), layer, fail) : data
  if (ids.length === width * height && ids.every((id) => Number.isInteger(id) && id >= 0))
    return ids
  return fail(`is damaged: it does not hold ${width}×${height} tiles. Save it from Tiled again.`)
}

function decode(data: string, { encoding, compression = "" }: Layer, fail: Fail): number[] {
  if (encoding !== "base64") return data.replace(/,$/, "").split(",").map(Number)
  const limit = { maxOutputLength: CELL_BYTES * LONGEST_SIDE ** 2 }
  const unpack = new Map<string, (bytes: Buffer) => Uint8Array>([
    ["", (bytes): Uint8Array => bytes],
    ["zlib", (bytes): Uint8Array => inflateSync(bytes, limit)],
    ["gzip", (bytes): Uint8Array => gunzipSync(bytes, limit)],
    ["zstd", decompress],
  ]).get(compression)
  if (!unpack)
    return fail(`is compressed with ${quote(compression)}. Choose zlib, gzip or Zstandard.`)
  try {
    const bytes = Buffer.from(unpack(Buffer.from(data, "base64")))
    const length = Math.ceil(bytes.length / CELL_BYTES)
    return Array.from({ length }, (_, at) => bytes.readUInt32LE(at * CELL_BYTES))
  } catch {
    return []
  }
}
