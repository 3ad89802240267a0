import { quote } from "../../lib/errors"
import { constantName, hexLiteral } from "../build/source-text"
import { checkTileNumbers, packMap, type TileMap } from "./maps"
import { plainName } from "./names"
import type { Drawing } from "./sheet"
import { checkSize, checkSpriteBytes, packSprite, type Sprite } from "./sprites"
import { checkTableSize, TABLE_LIMITS } from "./table-size"
import type { Table, WordList } from "./tables"
import { checkTuneBytes } from "./tunes"

/** One name that a game's "./assets" module exports. */
export interface Export {
  name: string
  place: string
  /** Its declaration, given the way that the module spells bytes. */
  source(spell: Spelling): string
  /** Refuses what the VM could not read. It is called only for a name that is built in. */
  check?(): void
  /** How many slots of arrays it takes in the heap. */
  slots?: number
  isSprite?: boolean
}

export type Spelling = (bytes: Uint8Array) => string

export const DEVICE_SPELLING: Spelling = hexLiteral
/** Node has no `hex`. This means the same to both type checkers, but would fill a board's heap. */
export const DESKTOP_SPELLING: Spelling = (bytes) =>
  `Buffer.from("${Buffer.from(bytes).toString("hex")}", "hex")`

/** What a name stands for. */
type Value = Pick<Export, "check" | "slots" | "isSprite"> & { spelt(spell: Spelling): string }

export function exportName(name: string): string {
  // Greek and Cyrillic letters stay, or all such names of one length would be the same.
  return constantName(plainName(name) || "_", /[^A-Z0-9\p{Script=Greek}\p{Script=Cyrillic}]/gu)
}

function constant(name: string, place: string, value: Value): Export {
  const identifier = exportName(name)
  return {
    ...value,
    name: identifier,
    place,
    source: (spell) => `export const ${identifier} = ${value.spelt(spell)}\n`,
  }
}

export function spriteExports({ name, frames, place }: Sprite): Export[] {
  const mirrored = frames.map((frame) => frame.map((row) => [...row].reverse().join("")))
  const flipped = frames.map((frame) => frame.toReversed())
  return Object.entries({ "": frames, "-mirrored": mirrored, "-flipped": flipped }).map(
    ([ending, turned]) => {
      const bytes = packSprite(turned)
      return constant(name + ending, place, {
        spelt: (spell) => spell(bytes),
        check: () => checkSpriteBytes(name, bytes, place),
        isSprite: true,
      })
    },
  )
}

export function tuneExport(name: string, tune: Uint8Array, place: string): Export {
  return constant(`${name}-tune`, place, {
    spelt: (spell) => spell(tune),
    check: () => checkTuneBytes(tune, place),
  })
}

export function mapExports(file: string, place: string, maps: TileMap[]): Export[] {
  return sectionExports(file, place, "map", maps, mapValue)
}

export function mapExport(map: TileMap): Export {
  return constant(`${map.name}-map`, map.place, mapValue(map))
}

function mapValue(map: TileMap): Value {
  const bytes = packMap(map)
  const check = (): void => {
    checkTileNumbers(map)
    checkTableSize(
      `${map.place}: the ${bytes[0]}×${bytes[1]} map ${quote(map.name)}`,
      bytes.length,
      TABLE_LIMITS.indexed,
      "Split it into smaller maps.",
    )
  }
  return { spelt: (spell) => spell(bytes), check }
}

export function placesExport(name: string, places: string, place: string): Export {
  const size = Buffer.byteLength(places)
  return constant(`${name}-places`, place, {
    spelt: () => JSON.stringify(places),
    check: () =>
      checkTableSize(`${place}: the list of its objects`, size, TABLE_LIMITS.indexed, "Use fewer."),
  })
}

/** A sprite that is read, and so can be refused, only if it is built in. Until then it has no frame. */
export function lateSpriteExport(name: string, place: string, read: () => Drawing[]): Export {
  let bytes: Uint8Array = new Uint8Array()
  return constant(name, place, {
    spelt: (spell) => spell(bytes),
    isSprite: true,
    check: () => {
      const frames = read()
      checkSize(name, frames[0][0].length, frames[0].length, place)
      checkSpriteBytes(name, (bytes = packSprite(frames)), place)
    },
  })
}

/** A table of bytes stays in flash. Any other is an array, which is indexed in the same way. */
export function tableExports(file: string, place: string, tables: Table[]): Export[] {
  return sectionExports(file, place, "table", tables, ({ name, numbers, place }) => {
    const areBytes = numbers.every((number) => number >= 0 && number <= 255)
    if (!areBytes) return { spelt: () => JSON.stringify(numbers), slots: numbers.length }
    return {
      spelt: (spell) => spell(Uint8Array.from(numbers)),
      check: () =>
        checkTableSize(
          `${place}: the table ${quote(name)}`,
          numbers.length,
          TABLE_LIMITS.indexed,
          "Split it into smaller tables.",
        ),
    }
  })
}

/** Each section by its own name, and under the file's name the lists of all and of their names. */
function sectionExports<Section extends TileMap | Table>(
  file: string,
  place: string,
  kind: string,
  sections: Section[],
  valueOf: (section: Section) => Value,
): Export[] {
  const values = sections.map(valueOf)
  return [
    ...sections.map((each, at) => constant(`${each.name}-${kind}`, each.place, values[at])),
    constant(file, place, {
      spelt: (spell) => `[${values.map((value) => value.spelt(spell)).join()}]`,
      check: () => values.forEach((value) => value.check?.()),
      slots: values.reduce((sum, { slots = 0 }) => sum + slots, values.length),
    }),
    constant(`${file}-names`, place, {
      spelt: () => JSON.stringify(sections.map(({ name }) => name)),
      slots: sections.length,
    }),
  ]
}

export function enumExport({ name, words, place }: WordList): Export {
  const capitalised = (word: string): string =>
    word.replace(/(?:^|-)(.)/g, (_, first: string) => first.toUpperCase())
  return {
    name: capitalised(name),
    place,
    source: () => `export enum ${capitalised(name)} { ${words.map(capitalised).join(", ")} }\n`,
  }
}
