import { readFileSync } from "node:fs"
import { join } from "node:path"
import { compileFonts } from "../assets/fonts"
import { cellCorners, packMazePictures, readMazes } from "../assets/mazes"
import { readSprites } from "../assets/sprites"
import { readTunes } from "../assets/tunes"
import { listFiles } from "../files"
import { PACKAGE_ROOT } from "../paths"
import type { Project } from "../project"
import { storyEntries } from "../story/module"
import { hexLiteral, type Sources, tableModule } from "./source-text"

export const GENERATED = "src/generated"

/** Everything that the device program is compiled from, but for a board's entry point. */
export function programSources(project: Project): Sources {
  const sources = generatedSources(project)
  for (const [folder, ending] of [
    ["src", ".ts"],
    ["services", ".md"],
  ]) {
    for (const file of listFiles(join(PACKAGE_ROOT, folder), ending)) {
      const path = `${folder}/${file}`
      if (!path.startsWith(GENERATED))
        sources.set(path, readFileSync(join(PACKAGE_ROOT, path), "utf8"))
    }
  }
  return sources
}

/** The modules of src/generated: the assets as tables, and the list of what is built in. */
export function generatedSources(project: Project): Sources {
  const sprites = join(PACKAGE_ROOT, "assets/sprites")
  const spriteFiles = listFiles(sprites, ".txt").map((file) => join(sprites, file))
  const modules = {
    fonts: tableModule(compileFonts(), "_FONT"),
    sprites: tableModule(readSprites(spriteFiles), ""),
    tunes: tableModule(readTunes(), "_TUNE"),
    mazes: mazesModule(),
    games: gamesModule(project),
    extras: extrasModule(project),
  }
  return new Map(
    Object.entries(modules).map(([name, text]) => [
      `${GENERATED}/${name}.ts`,
      `// Written by the build. Edit assets/ or devicescript.json instead.\n${text}`,
    ]),
  )
}

function mazesModule(): string {
  const mazes = readMazes(join(PACKAGE_ROOT, "assets/mazes.txt"))
  const walls = new Uint8Array(Uint32Array.from(mazes.flatMap((maze) => maze.walls)).buffer)
  const corners = cellCorners()
  return `export const MAZE_NAMES = ${JSON.stringify(mazes.map((maze) => maze.name))}
export const MAZE_WALLS = ${hexLiteral(walls)}
export const MAZE_PICTURES = ${hexLiteral(packMazePictures(mazes))}
export const CELL_X = ${hexLiteral(corners.x)}
export const CELL_Y = ${hexLiteral(corners.y)}
`
}

function gamesModule(project: Project): string {
  const imports = [...project.games.values()].map(
    (module, index) =>
      `import { game as game${index} } from ${JSON.stringify(`../games/${module}`)}\n`,
  )
  const games = imports.map((_, index) => `game${index}`)
  const stories = storyEntries(project)
  return `import { Game } from "../core/game"
${imports.join("")}${stories.imports}
export const GAMES: Game[] = [${[...games, ...stories.entries].join(", ")}]
`
}

/** A module that nothing imports is not compiled, so this one decides whether the link is. */
function extrasModule({ link }: Project): string {
  return `import { Extras } from "../shell/shell"
${link ? 'import { startLink } from "../link"\n' : ""}
export function startExtras(): Extras {
  return ${link ? "startLink()" : "{ places: [] }"}
}
`
}
