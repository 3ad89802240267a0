import { existsSync } from "node:fs"
import { dirname, join, resolve } from "node:path"
import { parse, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser"
import { quote, UserError } from "../sim/errors"
import { displayPath, listFiles, readText } from "./files"
import { PACKAGE_ROOT } from "./paths"

export const MANIFEST = "devicescript.json"

/** What devicescript.json asks for, checked. */
export interface Project {
  /** The folder that dist/ goes in. */
  root: string
  manifestFile: string
  board: string
  /** Each game's name, and its module under src/games. */
  games: Map<string, string>
  /** The paths of the .ink files. */
  stories: string[]
  /** Whether the link cable and Memories are built in. */
  link: boolean
}

const SETTINGS = ["board", "games", "stories", "link"]

/** The project of the nearest devicescript.json at or above a folder, or else the stock one. */
export function loadProject(from: string = process.cwd()): Project {
  for (let folder = resolve(from); ; folder = dirname(folder)) {
    if (existsSync(join(folder, MANIFEST))) return readProject(join(folder, MANIFEST), folder)
    if (folder === dirname(folder)) return readProject(join(PACKAGE_ROOT, MANIFEST), resolve(from))
  }
}

/** A game is src/games/NAME/game.ts, or NAME.game.ts in the folder of one whose code it shares. */
export function availableGames(): Map<string, string> {
  const games = new Map<string, string>()
  for (const file of listFiles(join(PACKAGE_ROOT, "src/games"), "game.ts")) {
    const match = /^([^/]+)\/(?:([^/]+)\.)?game\.ts$/.exec(file)
    if (match) games.set(match[2] ?? match[1], file.replace(/\.ts$/, ""))
  }
  return games
}

function namesIn(folder: string, ending: string): string[] {
  return listFiles(join(PACKAGE_ROOT, folder), ending)
    .filter((file) => !file.includes("/"))
    .map((file) => file.slice(0, -ending.length))
}

function readProject(manifestFile: string, root: string): Project {
  const fail = (problem: string): never => {
    throw new UserError(`${displayPath(manifestFile)}: ${problem}`)
  }
  const settings = parseObject(readText(manifestFile), fail)
  for (const key of Object.keys(settings)) {
    if (!SETTINGS.includes(key)) fail(`${quote(key)} is no setting. Use ${SETTINGS.join(", ")}.`)
  }

  const list = (key: string, example: string): string[] => {
    const names = settings[key] ?? []
    if (!Array.isArray(names) || names.some((name) => typeof name !== "string")) {
      return fail(`"${key}" must be a list of names in quotes, such as ["${example}"].`)
    }
    const twice = repeatedIn(names as string[])
    if (twice !== undefined) fail(`"${key}" lists ${quote(twice)} twice. Remove one.`)
    return names as string[]
  }

  const { board = "pico-5110", link = true } = settings
  const boards = namesIn("boards", ".ts")
  if (typeof board !== "string" || !boards.includes(board)) {
    return fail(`there is no board ${quote(board)}. Set "board" to one of ${boards.join(", ")}.`)
  }
  if (typeof link !== "boolean") return fail(`"link" must be true or false, not ${quote(link)}.`)

  const stockStories = namesIn("assets/stories", ".ink")
  const stories = list("stories", "dragon").map((name) => {
    if (stockStories.includes(name)) return join(PACKAGE_ROOT, "assets/stories", `${name}.ink`)
    const file = resolve(dirname(manifestFile), name)
    if (/\.ink$/i.test(name) && existsSync(file)) return file
    const choices = stockStories.join(", ")
    return fail(`there is no story ${quote(name)}. Give an .ink file's path, or one of ${choices}.`)
  })

  const available = availableGames()
  const games = list("games", "snake").map((name): [string, string] => {
    const advice = stockStories.includes(name)
      ? 'It is a story: move it to "stories"'
      : `Choose from ${[...available.keys()].join(", ")}`
    return [name, available.get(name) ?? fail(`there is no game ${quote(name)}. ${advice}.`)]
  })
  if (!games.length && !stories.length) fail('nothing is built in. Add to "games" or "stories".')

  return { root, manifestFile, board, games: new Map(games), stories, link }
}

function repeatedIn(names: string[]): string | undefined {
  return names.find((name, index) => names.indexOf(name) !== index)
}

/** Reads JSON as people write it, with comments and trailing commas. */
function parseObject(text: string, fail: (problem: string) => never): Record<string, unknown> {
  const errors: ParseError[] = []
  const value: unknown = parse(text, errors, { allowTrailingComma: true })
  if (errors.length) {
    const lines = text.slice(0, errors[0].offset).split("\n")
    const cause = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, " $&")
    const place = `line ${lines.length}, column ${lines[lines.length - 1].length + 1}`
    fail(`${cause.toLowerCase()} at ${place}. Mend the JSON there.`)
  }
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    fail('it must hold one object, such as {"board": "pico-5110", "games": ["snake"]}.')
  }
  const keys = (parseTree(text)?.children ?? []).map((entry) => entry.children?.[0].value as string)
  const twice = repeatedIn(keys)
  if (twice !== undefined) fail(`${quote(twice)} is set twice. Keep one.`)
  return value as Record<string, unknown>
}
