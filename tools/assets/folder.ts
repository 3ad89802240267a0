import { join } from "node:path"
import { quote, UserError } from "../../lib/errors"
import { displayPath, listFiles, readText } from "../files"
import {
  DESKTOP_SPELLING,
  DEVICE_SPELLING,
  enumExport,
  type Export,
  exportName,
  mapExports,
  spriteExports,
  type Spelling,
  tableExports,
  tuneExport,
} from "./exports"
import { drawMaps, readMaps } from "./maps"
import { stemOf } from "./names"
import { pngName, readPng } from "./png"
import { readSpriteSheet, type Sprite } from "./sprites"
import { readTables, readWordLists, type WordList } from "./tables"
import { isTuneFile, readTune } from "./tunes"

/** A game's "./assets" module. */
export interface FolderAssets {
  /** For the compiler: only what the game's code names, as tables that stay in flash. */
  device: string
  /** For editors and for tests in Node: every name. */
  desktop: string
  /** The names in `device` that are arrays, which take heap. */
  arrays: Export[]
  warnings: string[]
}

const MAPS = /\.map\.txt$/i
const TABLES = /\.table\.txt$/i
const CODE = /(?<!\.test|\.trace|\.spec|\.d)\.ts$/
/** Files that nobody expects the build to take as art or sound. */
const NO_ASSET =
  /\.([cm]?[jt]s|json|md|snap)$|(^|\/)(node_modules\/|(readme|licen[cs]e|thumbs\.db|desktop\.ini)(\.txt)?$)/i

/** Reads the art, tunes, maps and tables at any depth in a game's folder. */
export function folderAssets(folder: string): FolderAssets {
  const names = listFiles(folder, "").filter((name) => name !== "assets.ts")
  const code = names.filter((name) => CODE.test(name)).map((name) => readText(join(folder, name)))
  const files = names.filter((name) => !NO_ASSET.test(name)).map((name) => join(folder, name))
  const lists = files.filter((file) => TABLES.test(file)).flatMap(readWordLists)
  const reader = new FolderReader(new Set(code.join(" ").match(/\w+/g)), lists)
  // Maps come last, because their pictures are drawn with sprites from other files.
  for (const file of files.filter((file) => !MAPS.test(file))) reader.read(file)
  for (const file of files.filter((file) => MAPS.test(file))) reader.read(file)
  return reader.finish()
}

class FolderReader {
  private readonly exports = new Map<string, Export>()
  private readonly exportsByFile = new Map<string, Export[]>()
  private readonly sprites = new Map<string, Sprite>()
  private readonly warnings: string[] = []

  /** `mentioned` holds every word of the game's code. */
  constructor(
    private readonly mentioned: Set<string>,
    private readonly lists: WordList[],
  ) {}

  read(file: string): void {
    const found = this.exportsOf(file)
    for (const each of found) {
      const other = this.exports.get(each.name)
      if (other) {
        throw new UserError(`${each.place}: ${other.place} is called ${each.name} too. Rename one.`)
      }
      this.exports.set(each.name, each)
    }
    if (found.length) this.exportsByFile.set(file, found)
  }

  finish(): FolderAssets {
    const isUsed = ({ name }: Export): boolean => this.mentioned.has(name)
    for (const [file, found] of this.exportsByFile) {
      if (!found.some(isUsed)) this.passOver(file, `the game's code never names ${found[0].name}.`)
    }
    const all = [...this.exports.values()]
    const used = all.filter(isUsed)
    for (const each of used) each.check?.()
    return {
      device: moduleOf(used, DEVICE_SPELLING),
      desktop: moduleOf(all, DESKTOP_SPELLING),
      arrays: used.filter(({ slots }) => slots),
      warnings: this.warnings,
    }
  }

  private exportsOf(file: string): Export[] {
    const place = displayPath(file)
    if (MAPS.test(file)) return this.maps(file)
    if (TABLES.test(file)) {
      const tables = tableExports(stemOf(stemOf(file)), place, readTables(file, this.lists))
      return [...tables, ...readWordLists(file).map(enumExport)]
    }
    if (/\.png$/i.test(file)) return this.png(file)
    if (isTuneFile(file)) return [tuneExport(stemOf(file), readTune(file), place)]
    if (/\.txt$/i.test(file) && /^\s*(=\s*\w|[#.]+\s*$)/m.test(readText(file))) {
      return readSpriteSheet(file, "#.-").flatMap((sprite) => this.sprite(sprite))
    }
    return this.passOver(file, "it is no PNG, sprite sheet, tune, .map.txt or .table.txt.")
  }

  private sprite(sprite: Sprite): Export[] {
    this.sprites.set(exportName(sprite.name), sprite)
    return spriteExports(sprite)
  }

  private png(file: string): Export[] {
    try {
      return this.sprite(readPng(file, (warning) => this.warnings.push(warning)))
    } catch (error) {
      // A screenshot or a cover picture that lies in the folder must not stop the build.
      const name = exportName(pngName(file))
      const isWanted = ["", "_MIRRORED", "_FLIPPED"].some((end) => this.mentioned.has(name + end))
      if (isWanted || !(error instanceof UserError)) throw error
      this.warnings.push(`${error.message} It is not built in.`)
      return []
    }
  }

  private maps(file: string): Export[] {
    const { maps, pictures } = readMaps(file)
    if (!maps.length) return this.passOver(file, 'it has no map. Start one with "= name".')
    const drawn = pictures.flatMap(({ name, sprite, outlined, place }) => {
      const tiles = this.sprites.get(exportName(sprite))
      if (!tiles) throw new UserError(`${place}: the game has no sprite ${quote(sprite)}.`)
      const found = spriteExports({ name, frames: drawMaps(maps, tiles, outlined), place })
      // The tiles' file is in use, though no code may name it.
      for (const each of this.exportsByFile.values()) {
        if (each.some(({ place }) => place === tiles.place)) each.push(...found)
      }
      return found
    })
    return [...mapExports(stemOf(stemOf(file)), displayPath(file), maps), ...drawn]
  }

  private passOver(file: string, reason: string): Export[] {
    this.warnings.push(`${displayPath(file)} is not built in: ${reason}`)
    return []
  }
}

function moduleOf(exports: Export[], spell: Spelling): string {
  const body = exports.map((each) => each.source(spell)).join("") || "export {}\n"
  return `// Written by the build. Edit the art, tunes, maps and tables in this folder instead.\n${body}`
}
