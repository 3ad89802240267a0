// Games that come as npm packages, or as the folders that would be packed.
import { existsSync } from "node:fs"
import { basename, join } from "node:path"
import { dir as findFolderUp } from "empathic/find"
import rangeIsAbove from "semver/ranges/ltr.js"
import validRange from "semver/ranges/valid.js"
import { quote, UserError } from "../../lib/errors"
import { displayPath, isInside, readText, resolveWritten } from "../files"
import { parseObject } from "../json-file"
import { PACKAGE_VERSION } from "../paths"
import { MANIFEST } from "../project-settings"
import { isGameFolder } from "./source"

/** A package's name, scoped or not, and perhaps a path within the package. */
const PACKAGE_PATH = /^((?:@[\w~-][\w.~-]*\/)?[\w~-][\w.~-]*)(\/.*)?$/

/** The folder that a path names, or else a package that is installed at or above `from`. */
export function findFolder(name: string, from: string): string | undefined {
  const folder = resolveWritten(from, name)
  if (holdsGames(folder)) return checkVersion(folder)
  const [, packageName, within = ""] = PACKAGE_PATH.exec(name) ?? []
  const installed = packageName && findFolderUp(`node_modules/${packageName}`, { cwd: from })
  return installed ? join(checkVersion(installed), within) : undefined
}

function holdsGames(folder: string): boolean {
  return isGameFolder(folder) || existsSync(join(folder, MANIFEST))
}

/** The folder itself if it is a game's, or else the games of its own that its devicescript.json lists. */
export function gameFoldersIn(folder: string): string[] {
  if (isGameFolder(folder)) return [folder]
  // The other settings are for its author's handheld, and may be those of a later release.
  const { games } = readObject(join(folder, MANIFEST))
  return (Array.isArray(games) ? games : [])
    .map((name) => resolveWritten(folder, String(name)))
    .filter((game) => isInside(game, folder) && isGameFolder(game))
}

export function packageName(folder: string): string {
  const { name } = readObject(join(folder, "package.json"))
  return typeof name === "string" && name ? name : basename(folder)
}

/** Only too old a Pocket Brick is refused, because later ones keep what a release has promised. */
function checkVersion(folder: string): string {
  const file = join(folder, "package.json")
  const { engines, peerDependencies } = readObject(file) as Record<string, Record<string, unknown>>
  const engine = engines?.["pocket-brick"]
  if (engine !== undefined && !isRange(engine)) {
    throw new UserError(
      `${displayPath(file)}: ${quote(engine)} in "engines" is no range of versions. ` +
        `Write one such as ">=${PACKAGE_VERSION}".`,
    )
  }
  const unmet = [engine, peerDependencies?.["pocket-brick"]].find(
    (range) => isRange(range) && rangeIsAbove(PACKAGE_VERSION, range),
  )
  if (unmet === undefined) return folder
  throw new UserError(
    `${quote(packageName(folder))} needs a newer Pocket Brick: ${quote(unmet)}, and this is ` +
      `${PACKAGE_VERSION}. Update Pocket Brick, or install an older version of the game.`,
  )
}

function isRange(value: unknown): value is string {
  return typeof value === "string" && validRange(value) !== null
}

function readObject(file: string): Record<string, unknown> {
  return existsSync(file) ? parseObject(readText(file), file) : {}
}
