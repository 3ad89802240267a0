import { existsSync, statSync } from "node:fs"
import { join, relative, sep } from "node:path"
import { UserError } from "../../lib/errors"
import { displayPath, isInside, listFiles, readText } from "../files"
import { PACKAGE_ROOT } from "../paths"
import { declaredId } from "./declared-id"

/** Where a game's code is. */
export interface GameSource {
  /** Its folder on disk. */
  folder: string
  /** That folder's path among the sources that are compiled. */
  staged: string
  /** The module in it that exports `game`. */
  entry: string
}

/** A key has 13 characters, and a table of top scores takes two of them. */
export const MAX_ID = 11

/** game.trace.ts, beside game.ts, says how `brick run` opens and traces the game. */
export const TRACE_ENDING = ".trace.ts"

/** The names at the top of the compiler's folder that the handheld's own sources take. */
const TAKEN = /^(src|services|node_modules|borrowed)(\/|$)/i

/** A game is src/games/NAME/game.ts, or NAME.game.ts in the folder of one whose code it shares. */
export function stockGames(): Map<string, GameSource> {
  const games = new Map<string, GameSource>()
  for (const file of listFiles(join(PACKAGE_ROOT, "src/games"), "game.ts")) {
    const match = /^([^/]+)\/((?:([^/]+)\.)?game)\.ts$/.exec(file)
    if (!match) continue
    const [, name, entry, sharer] = match
    const staged = `src/games/${name}`
    games.set(sharer ?? name, { folder: join(PACKAGE_ROOT, staged), staged, entry })
  }
  return games
}

/** Whether a game is one of src/games, as opposed to one that is listed by its path. */
export function isStock({ staged }: GameSource): boolean {
  return staged.startsWith("src/")
}

export function isGameFolder(folder: string): boolean {
  return existsSync(folder) && statSync(folder).isDirectory() && existsSync(join(folder, "game.ts"))
}

/** The id and the source of the game in a folder that a project at `root` lists by its path. */
export function gameIn(folder: string, root: string): [string, GameSource] {
  const file = join(folder, "game.ts")
  const id = declaredId(file)
  if (id === undefined || !/^[\w-]+$/.test(id) || id.length > MAX_ID) {
    throw new UserError(
      `${displayPath(file)}: "export const game" needs an id in quotes, such as id: "catch", ` +
        `of up to ${MAX_ID} letters, digits and dashes.`,
    )
  }
  // Where it can, a file keeps its path, so that the compiler's messages name it rightly.
  const path = relative(root, folder).replaceAll(sep, "/")
  const staged = isInside(folder, root) && !TAKEN.test(path) ? path : `borrowed/${id}`
  return [id, { folder, staged, entry: "game" }]
}

export function isTest(file: string): boolean {
  return file.endsWith(".test.ts")
}

/** Tests and tracers run in Node, and are no part of a program. */
export function isDesktopOnly(file: string): boolean {
  return isTest(file) || file.endsWith(TRACE_ENDING)
}

/** The TypeScript files of a game's folder that the handheld may run, by their paths in it. */
export function deviceFiles(folder: string): string[] {
  return codeFiles(folder).filter((file) => !isDesktopOnly(file))
}

/** A game folder's TypeScript files, tests included, by their paths in it. */
export function codeFiles(folder: string): string[] {
  return listFiles(folder, ".ts")
}

/** Whether any of a folder's code imports the module. */
export function usesModule(folder: string): boolean {
  return codeFiles(folder).some((file) => /["']pocket-brick["']/.test(readText(join(folder, file))))
}

/** Whether a game was written for the contract of version 1.0, which had no module to import. */
export function isReleasedStyle(game: GameSource): boolean {
  return isStock(game) && !usesModule(game.folder)
}
