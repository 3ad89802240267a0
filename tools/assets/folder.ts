import { join, resolve } from "node:path"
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
import { hasFrameSize, pngName, readPng } from "./png"
import { readSpriteSheet, type Sprite } from "./sprites"
import { readTables, readWordLists, type WordList } from "./tables"
import { tileSetsSource } from "./tile-sets"
import { readTiled, TILED_MAP, type TiledAssets } from "./tiled"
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
  /\.([cm]?[jt]s|json|md|snap|ts[xj]|t[xj]|world|tiled-\w+)$|(^|\/)(node_modules\/|(readme|licen[cs]e|thumbs\.db|desktop\.ini)(\.txt)?$)/i

/** Reads the art, tunes, maps and tables at any depth in a game's folder. */
export function folderAssets(folder: string): FolderAssets {
  const names = listFiles(folder, "").filter((name) => name !== "assets.ts")
  const code = names.filter((name) => CODE.test(name)).map((name) => readText(join(folder, name)))
  const files = names.filter((name) => !NO_ASSET.test(name)).map((name) => join(folder, name))
  const lists = files.filter((file) => TABLES.test(file)).flatMap(readWordLists)
  const reader = new FolderReader(code.join("\n"), lists)
  const tiled = files.filter((file) => TILED_MAP.test(file))
  for (const file of tiled) reader.openTiled(file)
  // Maps come last, because their pictures are drawn with sprites from other files.
  for (const file of files.filter((file) => !MAPS.test(file) && !tiled.includes(file)))
    reader.read(file)
  for (const file of files.filter((file) => MAPS.test(file))) reader.read(file)
  for (const file of tiled) reader.read(file)
  return reader.finish()
}

class FolderReader {
  private readonly exports = new Map<string, Export>()
  private readonly exportsByFile = new Map<string, Export[]>()
  private readonly sprites = new Map<string, Sprite>()
  private readonly tiled = new Map<string, Export[]>()
  private readonly tilePictures: TiledAssets["pictures"] = new Map()
  private readonly warnings: string[] = []

  /** Every word of the game's code. */
  private readonly mentioned: Set<string>

  constructor(
    private readonly code: string,
    private readonly lists: WordList[],
  ) {
    this.mentioned = new Set(code.match(/[\p{Letter}\w]+/gu))
  }

  /** Tiled's maps are opened first, because they say how their pictures are to be cut. */
  openTiled(file: string): void {
    try {
      const { exports, pictures } = readTiled(file, (warning) => this.warnings.push(warning))
      this.tiled.set(file, exports)
      for (const [picture, sprite] of pictures) this.tilePictures.set(picture, sprite)
    } catch (error) {
      const own = new RegExp(`^${exportName(stemOf(file))}_(.+_)?(MAP|PLACES|TILES)$`)
      this.refuseIf(
        [...this.mentioned].some((word) => own.test(word)),
        error,
      )
    }
  }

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
      if (this.tilePictures.has(resolve(file))) continue
      if (!found.some(isUsed)) this.passOver(file, `the game's code never names ${found[0].name}.`)
    }
    const all = [...this.exports.values()]
    const used = all.filter(isUsed)
    for (const each of used) each.check?.()
    const sprites = used.filter(({ isSprite }) => isSprite).map(({ name }) => name)
    return {
      device: moduleOf(used, DEVICE_SPELLING) + tileSetsSource(this.code, sprites),
      desktop: moduleOf(all, DESKTOP_SPELLING),
      arrays: used.filter(({ slots }) => slots),
      warnings: [...new Set(this.warnings)],
    }
  }

  private exportsOf(file: string): Export[] {
    const place = displayPath(file)
    if (MAPS.test(file)) return this.maps(file)
    if (TILED_MAP.test(file)) return this.tiledMap(file)
    if (TABLES.test(file)) {
      const tables = tableExports(stemOf(stemOf(file)), place, readTables(file, this.lists))
      return [...tables, ...readWordLists(file).map(enumExport)]
    }
    if (/\.png$/i.test(file)) return this.png(file)
    if (isTuneFile(file)) return [tuneExport(stemOf(file), readTune(file), place)]
    if (/\.txt$/i.test(file) && /^\s*(=\s*\w|[#.]+\s*$)/m.test(readText(file))) {
      return readSpriteSheet(file, "#.-").flatMap((sprite) => this.sprite(sprite))
    }
    return this.passOver(
      file,
      "it is no PNG, sprite sheet, tune, Tiled map, .map.txt or .table.txt.",
    )
  }

  private sprite(sprite: Sprite): Export[] {
    this.sprites.set(exportName(sprite.name), sprite)
    return spriteExports(sprite)
  }

  private png(file: string): Export[] {
    const tiles = this.tilePictures.get(resolve(file))
    if (tiles && !hasFrameSize(file)) return [tiles]
    try {
      return this.sprite(readPng(file, (warning) => this.warnings.push(warning)))
    } catch (error) {
      // A screenshot or a cover picture that lies in the folder must not stop the build.
      const name = exportName(pngName(file))
      const isWanted = ["", "_MIRRORED", "_FLIPPED"].some((end) => this.mentioned.has(name + end))
      this.refuseIf(isWanted, error)
      return []
    }
  }

  /** A file that cannot be read stops the build only if the code wants it. */
  private refuseIf(isWanted: boolean, error: unknown): void {
    if (isWanted || !(error instanceof UserError)) throw error
    this.warnings.push(`${error.message} It is not built in.`)
  }

  /** A picture called cave-tiles.png keeps its name beside cave.tmx. */
  private tiledMap(file: string): Export[] {
    const found = this.tiled.get(file) ?? []
    return found.filter(({ name }) => !(name.endsWith("_TILES") && this.exports.has(name)))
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
