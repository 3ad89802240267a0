import { existsSync } from "node:fs"
import { join, resolve } from "node:path"
import { UserError } from "../../lib/errors"
import type { Export } from "../assets/exports"
import { folderAssets } from "../assets/folder"
import type { Sources } from "../build/source-text"
import { displayPath, isInside, readSource, writeIfChanged } from "../files"
import { PACKAGE_ROOT } from "../paths"
import type { Project } from "../project"
import { arrayWarnings, checkArrays, checkLiterals } from "./data-limits"
import { deviceFiles, type GameSource, isReleasedStyle, isStock, stockGames } from "./source"

/** The module of a game's art and tunes, which the game imports as "./assets". */
export const ASSETS_MODULE = "assets.ts"

const ASSETS_HEADER = "// Written by the build"

/** The games that a project lists by path. */
export function listedByPath(project: Project): GameSource[] {
  return [...project.games.values()].filter((game) => !isStock(game))
}

/** One game for each folder that the program is made from. A stock game costs nothing unless it is imported. */
function gameFolders(project: Project): GameSource[] {
  return oneEach([...stockGames().values(), ...listedByPath(project)])
}

function oneEach(games: GameSource[]): GameSource[] {
  return [...new Map(games.map((game) => [game.folder, game])).values()]
}

/** Whether a project is a clone of Pocket Brick, whose stock games are then its own. */
export function isCheckout({ root }: Pick<Project, "root">): boolean {
  return root === resolve(PACKAGE_ROOT) && existsSync(join(root, "test"))
}

/** The game folders in the project's own folder: the only ones that it writes to, or tests. */
export function ownedGames(project: Project): GameSource[] {
  const { root } = project
  return (isCheckout(project) ? gameFolders(project) : listedByPath(project))
    .filter(({ folder }) => folder === root || isInside(folder, root))
    .filter(({ folder }) => !isInside(folder, join(root, "node_modules")))
}

/** The code of the games listed by path, and every game's "./assets", by their staged paths. */
export function gameSources(project: Project): Sources {
  const sources: Sources = new Map()
  const builtIn = oneEach([...project.games.values()])
  for (const game of builtIn) {
    for (const file of deviceFiles(game.folder)) {
      const source = readSource(join(game.folder, file))
      if (!source.startsWith(ASSETS_HEADER)) checkLiterals(join(game.folder, file), source)
      if (!isStock(game)) sources.set(`${game.staged}/${file}`, source)
    }
  }
  const arrays: Export[] = []
  for (const game of gameFolders(project).filter((game) => !isReleasedStyle(game))) {
    const assets = folderAssets(game.folder)
    sources.set(`${game.staged}/${ASSETS_MODULE}`, assets.device)
    if (builtIn.some(({ folder }) => folder === game.folder)) arrays.push(...assets.arrays)
  }
  checkArrays(arrays)
  return sources
}

/** Puts "./assets" on disk for editors and tests. The build itself never reads it from there. */
export function writeAssetsModules(project: Project): void {
  for (const { folder } of ownedGames(project).filter((game) => !isReleasedStyle(game))) {
    const file = join(folder, ASSETS_MODULE)
    if (existsSync(file) && !readSource(file).startsWith(ASSETS_HEADER)) {
      throw new UserError(
        `${displayPath(file)}: the build keeps this name for the game's art and tunes. Rename the file.`,
      )
    }
    writeIfChanged(file, folderAssets(folder).desktop)
  }
}

/** What the author should know of the art and tunes of the games that are built in. */
export function assetWarnings(project: Project): string[] {
  const assets = oneEach([...project.games.values()])
    .filter((game) => !isReleasedStyle(game))
    .map(({ folder }) => folderAssets(folder))
  return [
    ...assets.flatMap(({ warnings }) => warnings),
    ...arrayWarnings(assets.flatMap(({ arrays }) => arrays)),
  ]
}

/** The file on disk that a compiled source came from. A generated one may not exist there. */
export function diskPath(project: Project, stagedPath: string): string {
  const game = listedByPath(project).find(({ staged }) => stagedPath.startsWith(`${staged}/`))
  return game
    ? join(game.folder, stagedPath.slice(game.staged.length))
    : join(PACKAGE_ROOT, stagedPath)
}
