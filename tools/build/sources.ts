import { join } from "node:path"
import { SAVES_ROOM } from "../../lib/saves/flash-store"
import { fontsModule } from "../assets/fonts"
import { forgetGlyphs } from "../assets/glyphs"
import { readSprites } from "../assets/sprites"
import { TILE_SETS } from "../assets/tile-sets"
import { readTunes } from "../assets/tunes"
import { usualWordsModule } from "../assets/usual-words"
import { listFiles, readSource } from "../files"
import { isDesktopOnly, isReleasedStyle } from "../games/source"
import { ASSETS_MODULE, gameSources } from "../games/staging"
import { PACKAGE_ROOT } from "../paths"
import { builtInGames, type Project } from "../project"
import { mazesModule } from "../released/mazes"
import { RELEASED_SHEETS } from "../released/sprites"
import { builtStories } from "../story/built"
import { storyEntries, storyIds } from "../story/module"
import { rulesHash } from "../games/rules-hash"
import { reachedFrom } from "./imports"
import { fontsFor, withComposedLetters } from "./letters"
import { type Sources, tableModule } from "./source-text"
import { storeRoom } from "./store-room"

export const GENERATED = "src/generated"

const WRITTEN = "// Written by the build."
const TABLE_MODULES = ["sprites", "tunes", "mazes"].map((name) => `${GENERATED}/${name}.ts`)

/** The compiler knows no path aliases, so "pocket-brick" is a package that points at the module. */
const MODULE_PACKAGE: [string, string] = [
  "node_modules/pocket-brick/index.ts",
  'export * from "../../src/pocket-brick/index"\n',
]

/** Everything that the device program is compiled from, but for a board's entry point. */
export function programSources(project: Project): Sources {
  const sources: Sources = new Map()
  for (const [folder, ending] of [
    ["src", ".ts"],
    ["services", ".md"],
  ]) {
    for (const file of listFiles(join(PACKAGE_ROOT, folder), ending)) {
      const path = `${folder}/${file}`
      if (path.startsWith(GENERATED) || isDesktopOnly(path)) continue
      sources.set(path, readSource(join(PACKAGE_ROOT, path)))
    }
  }
  const written = new Map([...sources, ...withComposedLetters(gameSources(project))])
  return new Map([...generatedSources(project, written), ...written])
}

/**
 * The assets as tables and the list of what is built in, under src/generated, and the module's name.
 * The games' rules are hashed from `written`, which an editor's copy can do without.
 */
export function generatedSources(project: Project, written: Sources = new Map()): Sources {
  forgetGlyphs()
  const { sharedPage, allShare } = builtStories(project.stories)
  const modules = {
    fonts: fontsModule(new Map(sharedPage), allShare),
    words: usualWordsModule(),
    sprites: tableModule(sharedSprites(), ""),
    tunes: tableModule(readTunes(), "_TUNE"),
    mazes: mazesModule(),
    games: gamesModule(project, written),
    extras: extrasModule(project),
  }
  return new Map([
    MODULE_PACKAGE,
    ...Object.entries(modules).map(([name, text]): [string, string] => [
      `${GENERATED}/${name}.ts`,
      `// Written by the build. Edit assets/ or devicescript.json instead.\n${text}`,
    ]),
  ])
}

/**
 * The compiler would keep an unused list of tables, and spend time on reading each unused table.
 * The fonts get the letters that the code's strings use.
 */
export function withoutUnusedTables(sources: Sources, entry: string): Sources {
  const isTables = (path: string): boolean =>
    TABLE_MODULES.includes(path) ||
    (path.endsWith(`/${ASSETS_MODULE}`) && sources.get(path)?.startsWith(WRITTEN) === true)
  const code = [...reachedFrom(entry, sources)].filter(([path]) => !isTables(path))
  const words = new Set(code.flatMap(([, text]) => text.match(/\w+/g) ?? []))
  const prune = (text: string): string =>
    text.replace(/^export const (\w+) = .*/gm, (line, name: string) =>
      words.has(name) ? line : "export {}",
    )
  const used: Sources = new Map(
    [...sources].map(([path, text]) => [path, isTables(path) ? prune(text) : text]),
  )
  const fonts = fontsFor([...reachedFrom(entry, used)])
  return fonts ? used.set(`${GENERATED}/fonts.ts`, fonts) : used
}

/** A sprite in assets/sprites takes the place of a stock game's of the same name. */
function sharedSprites(): Map<string, Uint8Array> {
  const folder = join(PACKAGE_ROOT, "assets/sprites")
  const shared = listFiles(folder, ".txt").map((file) => join(folder, file))
  return new Map([...readSprites(RELEASED_SHEETS), ...readSprites(shared)])
}

function gamesModule(project: Project, written: Sources): string {
  const builtIn = [...builtInGames(project).values()]
  const imports = builtIn.map(
    ({ staged, entry }, index) =>
      `import { game as game${index} } from ${JSON.stringify(`../../${staged}/${entry}`)}\n`,
  )
  const hashes = builtIn.map((game, index) => {
    const hash = project.link ? rulesHash(game, written) : undefined
    return hash === undefined ? "" : `;(game${index} as HostedGame).rulesHash = ${hash}\n`
  })
  const tiles = builtIn.map(({ staged }, index) => tilesAtStart(staged, `game${index}`, written))
  const games = builtIn.map((game, index) =>
    isReleasedStyle(game) ? `fromReleased(game${index})` : `game${index}`,
  )
  const stories = storyEntries(project)
  // The link's own games follow the stories.
  games.splice(project.games.size, 0, ...stories.entries)
  return `import { Game } from "../core/contract"
import { fromReleased, HostedGame } from "../core/released-game"
${imports.join("")}${stories.imports}${hashes.join("")}${tiles.join("")}
export const GAMES: Game[] = [${games.join(", ")}]
export const START: string = ${JSON.stringify(startId(project))}
export const MAY_OUTGROW_STORE: boolean = ${storeRoom(project).total > SAVES_ROOM}
`
}

/** For a game that draws maps, the lines that have its tiles made ready before its first frame. */
function tilesAtStart(staged: string, game: string, written: Sources): string {
  if (!written.get(`${staged}/${ASSETS_MODULE}`)?.includes(TILE_SETS)) return ""
  return `import { prepareAtStart as ${game}Prepare } from "../ui/tile-map"
import { ${TILE_SETS} as ${game}Tiles } from ${JSON.stringify(`../../${staged}/assets`)}
${game}Prepare(${game}, ${game}Tiles())
`
}

function startId(project: Project): string {
  const { start = "", games, stories } = project
  return games.has(start) ? start : (storyIds(project)[stories.indexOf(start)] ?? "")
}

/** A module that nothing imports is not compiled, so this one decides whether the link and Memories are. */
function extrasModule({ link, memories }: Project): string {
  const hasMemories = link && memories
  const extras = hasMemories ? "startMemories()" : "{ places: [] }"
  return `import { Extras } from "../shell/shell"
${link ? 'import { startLink } from "../link"\nimport { GAMES } from "./games"' : ""}
${hasMemories ? 'import { startMemories } from "../shell/link/memories"' : ""}
export function startExtras(): Extras {
  return ${link ? `startLink(GAMES, ${extras})` : extras}
}
`
}
