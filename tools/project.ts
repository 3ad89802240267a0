import { existsSync } from "node:fs"
import { basename, dirname, join, resolve } from "node:path"
import { up as findUp } from "empathic/find"
import { quote, UserError } from "../lib/errors"
import { displayPath, listFiles, readText, resolveWritten } from "./files"
import { declaredId } from "./games/declared-id"
import { findFolder, gameFoldersIn, packageName } from "./games/packages"
import { gameIn, type GameSource, isGameFolder, isStock, stockGames } from "./games/source"
import { parseObject } from "./json-file"
import { cachePath, PACKAGE_ROOT } from "./paths"
import { MANIFEST, SETTINGS, USUAL_BOARD } from "./project-settings"
import { RELEASED_GAMES } from "./released/games"
import { LINK_GAMES } from "./released/link"

export { MANIFEST }

/** What devicescript.json asks for, checked. */
export interface Project {
  /** The folder that dist/ goes in. */
  root: string
  manifestFile: string
  /** Names the page, and its place in the browser's storage. */
  name?: string
  /** A stock board's id, or the path of a board's file. */
  board: string
  /** Each game by its id. */
  games: Map<string, GameSource>
  /** The paths of the .ink files. */
  stories: string[]
  /** What opens at power-on: one of the keys of `games`, or of the paths in `stories`. */
  start?: string
  /** Whether the link cable is built in. The two below count only if it is. */
  link: boolean
  /** The games that come with the cable. They follow the stories, unless `games` has their id. */
  linkGames: Map<string, GameSource>
  memories: boolean
  /** The broker through which a built page plays with a friend. */
  relay?: string
}

type Fail = (problem: string) => never

const STORIES = "assets/stories"

/** The project of the nearest devicescript.json at or above a folder, or else the stock one. */
export function loadProject(from: string = process.cwd()): Project {
  const own = findManifest(from)
  const project = readProject(own ?? join(PACKAGE_ROOT, MANIFEST))
  if (!project.games.size && !project.stories.length) {
    refusalOf(project.manifestFile)('nothing is built in. Add to "games" or "stories".')
  }
  return own ? project : { ...project, root: resolve(from) }
}

/** What `brick play NAME` plays: another project, or a handheld with only a package's or folder's games. */
export function loadNamed(name: string, from: string = process.cwd()): Project {
  const folder = findFolder(name, from)
  if (folder === resolveWritten(from, name) && existsSync(join(folder, MANIFEST))) {
    return loadProject(folder)
  }
  // No game is inside this root, so nothing is written beside any.
  const root = cachePath("no-project")
  const games = findGames([name], from, root, (problem) => {
    throw new UserError(problem)
  })
  return {
    root,
    manifestFile: join(PACKAGE_ROOT, MANIFEST),
    name: folder ? packageName(folder) : name,
    board: USUAL_BOARD,
    games,
    stories: [],
    start: games.size === 1 ? [...games.keys()][0] : undefined,
    link: true,
    linkGames: new Map(),
    memories: false,
  }
}

export function findManifest(from: string): string | undefined {
  return findUp(MANIFEST, { cwd: from })
}

/** The games that are listed, and those that come with the cable. */
export function builtInGames({ games, link, linkGames }: Project): Map<string, GameSource> {
  return link ? new Map([...games, ...[...linkGames].filter(([id]) => !games.has(id))]) : games
}

/** The folders of the games that a project lists by path: what to watch beside the stock sources. */
export function projectInputs({ games }: Project): string[] {
  return [...games.values()].filter((game) => !isStock(game)).map(({ folder }) => folder)
}

function namesIn(folder: string, ending: string): string[] {
  return listFiles(join(PACKAGE_ROOT, folder), ending)
    .filter((file) => !file.includes("/"))
    .map((file) => file.slice(0, -ending.length))
}

function refusalOf(manifestFile: string): Fail {
  return (problem) => {
    throw new UserError(`${displayPath(manifestFile)}: ${problem}`)
  }
}

/** The project that a manifest describes, which may have nothing built in yet. */
export function readProject(manifestFile: string, json = readText(manifestFile)): Project {
  const fail = refusalOf(manifestFile)
  const written = parseObject(
    json,
    manifestFile,
    '{"board": "pico-5110", "games": ["./games/catch"]}',
  )
  const parsed = SETTINGS.safeParse(written)
  if (!parsed.success) return fail(parsed.error.issues[0].message)

  const { name, link, relay, ...listed } = parsed.data
  const from = dirname(manifestFile)
  const board = findBoard(listed.board ?? USUAL_BOARD, from, fail)
  const stories = (listed.stories ?? []).map((story) => findStory(story, from, fail))
  const games = findGames(listed.games ?? [], from, from, fail)
  const start = listed.start && findStart(listed.start, { games, stories }, from, fail)
  const linked = { ...findLinked(link), relay }
  return { root: from, manifestFile, name: name?.trim(), board, games, stories, start, ...linked }
}

function findLinked(
  link: boolean | Partial<Record<string, boolean>>,
): Pick<Project, "link" | "linkGames" | "memories"> {
  const has = (part: string): boolean => (typeof link === "boolean" ? link : link[part] !== false)
  const linkGames = [...stockGames()].filter(([id]) => LINK_GAMES.includes(id) && has(id))
  return { link: link !== false, linkGames: new Map(linkGames), memories: has("memories") }
}

function findBoard(name: string, from: string, fail: Fail): string {
  const stock = namesIn("boards", ".ts")
  if (stock.includes(name)) return name
  const file = resolveWritten(from, name)
  if (/\.ts$/i.test(name) && existsSync(file)) return file
  return fail(
    `there is no board ${quote(name)}. Set "board" to a .ts file's path, or one of ${stock.join(", ")}.`,
  )
}

function findStory(name: string, from: string, fail: Fail): string {
  const stock = namesIn(STORIES, ".ink")
  if (stock.includes(name)) return join(PACKAGE_ROOT, STORIES, `${name}.ink`)
  const file = resolveWritten(from, name)
  if (/\.ink$/i.test(name) && existsSync(file)) return file
  return fail(
    `there is no story ${quote(name)}. Give an .ink file's path, or one of ${stock.join(", ")}.`,
  )
}

function findGames(names: string[], from: string, root: string, fail: Fail): Project["games"] {
  const stock = stockGames()
  const games: Project["games"] = new Map()
  const listedAs = new Map<string, string>()
  for (const name of names) {
    const isOwn = !RELEASED_GAMES.includes(name) && isGameFolder(resolveWritten(from, name))
    const ofStock = isOwn ? undefined : stock.get(name)
    const found: [string, GameSource][] = ofStock
      ? [[name, ofStock]]
      : findGameFolders(name, from, fail).map((folder) => gameIn(folder, root))
    for (const [key, game] of found) {
      const id = declaredId(join(game.folder, `${game.entry}.ts`)) ?? key
      const rival = listedAs.get(id) ?? listedAs.get(key)
      if (rival !== undefined) {
        fail(
          `the games ${quote(rival)} and ${quote(name)} both have the id ${quote(id)}, ` +
            "which names a game's saves. Change the id in one's game.ts, or list only one.",
        )
      }
      listedAs.set(id, name).set(key, name)
      games.set(key, game)
    }
  }
  return games
}

function findGameFolders(name: string, from: string, fail: Fail): string[] {
  const folder = findFolder(name, from)
  if (!folder) return fail(`there is no game ${quote(name)}. ${adviceFor(name, from)}.`)
  const games = gameFoldersIn(folder)
  if (games.length) return games
  return fail(
    `${quote(name)} holds no game. ${displayPath(folder)} needs a game.ts, ` +
      `or a ${MANIFEST} that lists game folders inside it.`,
  )
}

function adviceFor(name: string, from: string): string {
  if (namesIn(STORIES, ".ink").includes(name)) return 'It is a story: move it to "stories"'
  if (/\.t(ar\.)?gz$/i.test(name))
    return "Give that file to npm install, then use the package's name"
  if (isGameFolder(join(from, "games", name))) {
    return `List your own by its path: ${quote(`./games/${name}`)}`
  }
  return (
    `Choose from ${[...stockGames().keys()].join(", ")}, give the path of a folder with a game.ts, ` +
    "or install the package first, with npm install"
  )
}

/** "start" may give a game's id, a story's name, or the path by which either is listed. */
function findStart(
  wanted: string,
  { games, stories }: Pick<Project, "games" | "stories">,
  from: string,
  fail: Fail,
): string {
  if (games.has(wanted)) return wanted
  const path = resolveWritten(from, wanted)
  const nameOf = (story: string): string => basename(story).replace(/\.ink$/i, "")
  const found = [
    ...[...games].filter(([, { folder }]) => folder === path).map(([id]) => id),
    ...stories.filter((story) => story === path || nameOf(story) === wanted),
  ]
  if (found.length > 1) fail(`"start": ${quote(wanted)} is the name of two stories. Give its path.`)
  const choices = [...games.keys(), ...stories.map(nameOf)].join(", ")
  return found[0] ?? fail(`"start": ${quote(wanted)} is not built in. Use one of ${choices}.`)
}
