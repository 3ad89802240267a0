// Tiled's files, in XML or JSON, read into the shape that its JSON has.
import { DOMParser, type Element } from "@xmldom/xmldom"
import { z } from "zod"
import { UserError } from "../../../lib/errors"
import { displayPath, readText } from "../../files"
import { parseObject } from "../../json-file"

/** XML has only strings. */
const number = z.coerce.number()
const count = number.int().nonnegative()
const flag = z.union([z.boolean(), z.stringbool()])

/** What an object has, and takes from its tile where it has none. */
const Traits = z.object({
  /** Tiled 1.9 calls it `class`, and the other versions `type`. */
  type: z.string().optional(),
  class: z.string().optional(),
  properties: z
    .array(z.object({ name: z.string(), type: z.string().default("string"), value: z.unknown() }))
    .default([]),
})

const TiledObject = Traits.extend({
  name: z.string().optional(),
  x: number.default(0),
  y: number.default(0),
  width: number.optional(),
  height: number.optional(),
  gid: count.optional(),
  template: z.string().optional(),
})

const Cells = z.object({
  x: number.int().default(0),
  y: number.int().default(0),
  width: count.default(0),
  height: count.default(0),
  data: z.union([z.string(), z.array(count)]).optional(),
})

const PlainLayer = z.object({
  ...Cells.shape,
  type: z.enum(["tilelayer", "objectgroup", "imagelayer", "group"]),
  name: z.string().default(""),
  visible: flag.default(true),
  offsetx: number.default(0),
  offsety: number.default(0),
  encoding: z.string().optional(),
  compression: z.string().optional(),
  chunks: z.array(Cells).optional(),
  objects: z.array(TiledObject).default([]),
})

const Layer: z.ZodType<Layer> = PlainLayer.extend({
  layers: z.lazy(() => z.array(Layer).optional()),
})

const TileSet = z.object({
  firstgid: count.default(1),
  source: z.string().optional(),
  tilewidth: count.default(0),
  tileheight: count.default(0),
  margin: count.default(0),
  spacing: count.default(0),
  image: z.string().optional(),
  transparentcolor: z.string().optional(),
  /** The point of a tile object that its `x` and `y` give, such as "topleft". */
  objectalignment: z.string().default("unspecified"),
  /** In a collection of pictures, each tile has its own. */
  tiles: z.array(Traits.extend({ id: count, image: z.string().optional() })).default([]),
})

const Template = z.object({ object: TiledObject, tileset: TileSet.optional() })

const TiledMap = z.object({
  orientation: z.string().default("orthogonal"),
  width: count,
  height: count,
  tilewidth: count.positive(),
  tileheight: count.positive(),
  infinite: flag.default(false),
  layers: z.array(Layer),
  tilesets: z.array(TileSet).default([]),
})

export type TiledObject = z.infer<typeof TiledObject>
export type Cells = z.infer<typeof Cells>
export interface Layer extends z.infer<typeof PlainLayer> {
  /** A group's. */
  layers?: Layer[]
}
export type TileSet = z.infer<typeof TileSet>
export type TiledMap = z.infer<typeof TiledMap>

export function readTiledMap(file: string): TiledMap {
  return read(file, TiledMap, "map")
}

export function readTileSet(file: string): TileSet {
  return read(file, TileSet, "tile set")
}

export function readTemplate(file: string): z.infer<typeof Template> {
  return read(file, Template, "template")
}

function read<T>(file: string, shape: z.ZodType<T>, kind: string): T {
  const text = readText(file).trimStart()
  if (!text)
    throw new UserError(`${displayPath(file)}: the file is empty. Save it from Tiled again.`)
  const found = shape.safeParse(text[0] === "<" ? parseXml(text, file) : parseObject(text, file))
  if (found.success) return found.data
  throw new UserError(
    `${displayPath(file)}: this is no ${kind} of Tiled's: "${found.error.issues[0].path.join(".")}" ` +
      "is missing or wrong. Save it from Tiled again.",
  )
}

function parseXml(text: string, file: string): Json {
  let problem = ""
  try {
    const parser = new DOMParser({
      onError: (_level, message) => {
        problem ||= message.split("\n")[0]
        throw new Error(message)
      },
    })
    return asJson(parser.parseFromString(text, "text/xml").documentElement as Element)
  } catch {
    throw new UserError(
      `${displayPath(file)}: the XML is damaged: ${problem}. Save it from Tiled again.`,
    )
  }
}

type Json = Record<string, unknown>

const LAYER_TAGS = ["layer", "objectgroup", "imagelayer", "group"]

function asJson(element: Element): Json {
  const json: Json = Object.fromEntries([...element.attributes].map((a) => [a.name, a.value]))
  const children = [...element.children]
  const all = (...tags: string[]): Json[] =>
    children.filter(({ tagName }) => tags.includes(tagName)).map(asJson)
  const [image] = all("image")
  const { tagName, textContent } = element
  switch (tagName) {
    case "map":
      return { ...json, layers: all(...LAYER_TAGS), tilesets: all("tileset") }
    case "group":
      return { ...json, type: "group", layers: all(...LAYER_TAGS) }
    case "layer":
      return { ...json, type: "tilelayer", ...all("data")[0] }
    case "objectgroup":
      return { ...json, type: tagName, objects: all("object") }
    case "imagelayer":
      return { ...json, type: tagName }
    case "data":
    case "chunk": {
      const [chunks, tiles] = [all("chunk"), all("tile").map(({ gid }) => gid ?? 0)]
      if (chunks.length) return { ...json, chunks }
      return { ...json, data: tiles.length ? tiles : textContent }
    }
    case "tileset":
      return { ...json, image: image?.source, transparentcolor: image?.trans, tiles: all("tile") }
    case "template":
      return { object: all("object")[0], tileset: all("tileset")[0] }
    case "tile":
    case "object":
      return { ...json, image: image?.source, properties: all("properties")[0]?.list }
    case "properties":
      return { list: all("property") }
    case "property":
      // A value of several lines is the element's text.
      return { value: textContent, ...json }
    default:
      return json
  }
}
