import { dirname, resolve } from "node:path"
import type { Place } from "../../../src/core/places"
import { type Layer, readTemplate, type TiledMap, type TiledObject } from "./files"
import type { Bounds } from "./layers"

/** The objects of some layers, in the form that src/core/places.ts describes. */
export function packPlaces(layers: Layer[], map: TiledMap, bounds: Bounds, file: string): string {
  const lines = layers.flatMap((layer) =>
    layer.objects.map((own) => {
      const object = withTemplate(own, file)
      const { name = "", width = 0, height = 0 } = object
      // Tiled places a tile object by its bottom left corner.
      const top = object.gid ? object.y - height : object.y
      const place: Place = {
        name,
        x: Math.round(object.x + layer.offsetx) - bounds.left * map.tilewidth,
        y: Math.round(top + layer.offsety) - bounds.top * map.tileheight,
        width: Math.round(width),
        height: Math.round(height),
        properties: Object.fromEntries(object.properties.map((each) => [each.name, valueOf(each)])),
      }
      const names = [name, object.type ?? object.class ?? "", layer.name]
      const keys = new Set(names.map((each) => each.replace(/\s+/g, " ").trim()).filter(Boolean))
      return `\t${[...keys].join("\t")}\t\r${JSON.stringify(place)}\n`
    }),
  )
  return lines.join("")
}

function withTemplate(object: TiledObject, file: string): TiledObject {
  if (!object.template) return object
  const template = readTemplate(resolve(dirname(file), object.template))
  return { ...template, ...object, properties: [...template.properties, ...object.properties] }
}

function valueOf({ type, value }: TiledObject["properties"][number]): number | string | boolean {
  if (["int", "float", "object"].includes(type)) return Number(value)
  if (type === "bool") return value === true || value === "true"
  return type !== "class" && typeof value === "string" ? value : ""
}
