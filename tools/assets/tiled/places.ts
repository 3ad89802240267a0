import { dirname, resolve } from "node:path"
import type { Place } from "../../../src/core/places"
import { type Layer, readTemplate, type TiledMap, type TiledObject, type TileSet } from "./files"
import { type Bounds, type Fail, FIRST_FLAG } from "./layers"
import { readableTileSets } from "./tile-sets"

/** The objects of some layers, in the form that src/core/places.ts describes. */
export function packPlaces(
  layers: Layer[],
  map: TiledMap,
  sets: TileSet[],
  bounds: Bounds,
  file: string,
  fail: Fail,
): string {
  const lines = layers.flatMap((layer) =>
    layer.objects.map((own) => {
      const object = withTile(...withTemplate(own, sets, file, fail))
      const { name = "", width = 0, height = 0 } = object
      const place: Place = {
        name,
        x: Math.round(object.x + layer.offsetx) - bounds.left * map.tilewidth,
        y: Math.round(object.y + layer.offsety) - bounds.top * map.tileheight,
        width: Math.round(width),
        height: Math.round(height),
        properties: Object.fromEntries(object.properties.map((each) => [each.name, valueOf(each)])),
      }
      const names = [name, object.type || object.class || "", layer.name]
      const keys = new Set(names.map((each) => each.replace(/\s+/g, " ").trim()).filter(Boolean))
      return `\t${[...keys].join("\t")}\t\r${JSON.stringify(place)}\n`
    }),
  )
  return lines.join("")
}

/** Also gives the tile sets in which the object's tile is counted, since a template has its own. */
function withTemplate(
  own: TiledObject,
  sets: TileSet[],
  mapFile: string,
  fail: Fail,
): [TiledObject, TileSet[]] {
  if (!own.template) return [own, sets]
  const file = resolve(dirname(mapFile), own.template)
  const { object, tileset } = readTemplate(file)
  return [
    { ...object, ...own, properties: [...object.properties, ...own.properties] },
    tileset && !own.gid ? readableTileSets([tileset], file, fail) : sets,
  ]
}

/** A tile object with its tile's class and properties, as Tiled shows it, and placed by its top left. */
function withTile(object: TiledObject, sets: TileSet[]): TiledObject {
  const { gid, width = 0, height = 0 } = object
  if (!gid) return object
  const id = gid % FIRST_FLAG
  const set = sets.findLast(({ firstgid }) => firstgid <= id)
  const tile = set?.tiles.find((each) => set.firstgid + each.id === id)
  const given = set?.objectalignment ?? "unspecified"
  const anchor = given === "unspecified" ? "bottomleft" : given
  const share = (near: string, far: string): number =>
    anchor.includes(near) ? 0 : anchor.includes(far) ? 1 : 0.5
  return {
    ...object,
    x: object.x - width * share("left", "right"),
    y: object.y - height * share("top", "bottom"),
    type: object.type || object.class || tile?.type || tile?.class,
    properties: [...(tile?.properties ?? []), ...object.properties],
  }
}

function valueOf({ type, value }: TiledObject["properties"][number]): number | string | boolean {
  if (["int", "float", "object"].includes(type)) return Number(value)
  if (type === "bool") return value === true || value === "true"
  return type !== "class" && typeof value === "string" ? value : ""
}
