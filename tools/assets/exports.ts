import { constantName, hexLiteral } from "../build/source-text"
import { packMap, type TileMap } from "./maps"
import { plainName } from "./names"
import { packSprite, type Sprite } from "./sprites"
import type { Table, WordList } from "./tables"

/** One name that a game's "./assets" module exports. */
export interface Export {
  name: string
  place: string
  /** Its declaration, given the way that the module spells bytes. */
  source(spell: Spelling): string
}

export type Spelling = (bytes: Uint8Array) => string

export const DEVICE_SPELLING: Spelling = hexLiteral
/** Node has no `hex`. This means the same to both type checkers, but would fill a board's heap. */
export const DESKTOP_SPELLING: Spelling = (bytes) =>
  `Buffer.from("${Buffer.from(bytes).toString("hex")}", "hex")`

type Value = (spell: Spelling) => string

export function exportName(name: string): string {
  return constantName(plainName(name) || "_")
}

function constant(name: string, place: string, value: Value): Export {
  const identifier = exportName(name)
  return {
    name: identifier,
    place,
    source: (spell) => `export const ${identifier} = ${value(spell)}\n`,
  }
}

export function spriteExports({ name, frames, place }: Sprite): Export[] {
  const mirrored = frames.map((frame) => frame.map((row) => [...row].reverse().join("")))
  const flipped = frames.map((frame) => frame.toReversed())
  return [
    constant(name, place, (spell) => spell(packSprite(frames))),
    constant(`${name}-mirrored`, place, (spell) => spell(packSprite(mirrored))),
    constant(`${name}-flipped`, place, (spell) => spell(packSprite(flipped))),
  ]
}

export function tuneExport(name: string, tune: Uint8Array, place: string): Export {
  return constant(`${name}-tune`, place, (spell) => spell(tune))
}

export function mapExports(file: string, place: string, maps: TileMap[]): Export[] {
  return sectionExports(file, place, "map", maps, (map) => (spell) => spell(packMap(map)))
}

/** A table of bytes stays in flash. Any other is an array, which is indexed in the same way. */
export function tableExports(file: string, place: string, tables: Table[]): Export[] {
  return sectionExports(file, place, "table", tables, ({ numbers }) => (spell) => {
    const areBytes = numbers.every((number) => number >= 0 && number <= 255)
    return areBytes ? spell(Uint8Array.from(numbers)) : JSON.stringify(numbers)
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
  return [
    ...sections.map((each) => constant(`${each.name}-${kind}`, each.place, valueOf(each))),
    constant(file, place, (spell) => `[${sections.map((each) => valueOf(each)(spell)).join()}]`),
    constant(`${file}-names`, place, () => JSON.stringify(sections.map(({ name }) => name))),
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
