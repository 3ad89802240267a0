import { existsSync } from "node:fs"
import { basename, join, relative } from "node:path"
import type { Command } from "commander"
import { applyEdits, modify } from "jsonc-parser"
import { quote, UserError } from "../../sim/errors"
import { readSprites } from "../assets/sprites"
import { constantName } from "../build/source-text"
import { displayPath, listFiles, readText, writeWhole } from "../files"
import { PACKAGE_ROOT } from "../paths"
import { loadProject, type Project } from "../project"
import { stockGames } from "../games/source"

/** A key has 13 characters, and a table of top scores takes two of them. */
const MAX_NAME = 11

/** Modes of `--open` that are not the name of a game. */
const RESERVED_MODES = ["duel"]

export function register(program: Command): void {
  const example = "\nExample:\n  brick new game catch"
  program
    .command("new")
    .description("in a checkout, add something of your own")
    .addHelpText("after", example)
    .command("game <name>")
    .description("add a small working game and its test, and put it on the home menu")
    .addHelpText("after", example)
    .action(newGame)
}

function newGame(name: string): void {
  const project = loadProject()
  if (relative(project.root, PACKAGE_ROOT) || !existsSync(join(PACKAGE_ROOT, "test"))) {
    throw new UserError(
      "a game is added to the source. Clone Pocket Brick, and run npx brick new game in the clone.",
    )
  }
  const files = filesOf(name)
  checkName(name, project, [...files.keys()])

  for (const [file, template] of files) {
    const text = readText(join(PACKAGE_ROOT, "templates/game", template))
      .replaceAll("__NAME__", name)
      .replaceAll("__CONSTANT__", constantName(name))
      .replaceAll("__TITLE__", name[0].toUpperCase() + name.slice(1).replaceAll("-", " "))
    writeWhole(file, text)
    console.log(`Wrote ${displayPath(file)}`)
  }
  const manifest = readText(project.manifestFile)
  writeWhole(project.manifestFile, applyEdits(manifest, listEdits(manifest, name, project)))
  console.log(`Added "${name}" to ${displayPath(project.manifestFile)}. Run npm start to play it.`)
}

/** Each file to write, and its template. */
function filesOf(name: string): Map<string, string> {
  const sources = ["rules.ts", "view.ts", "game.ts"].map((file) => [
    `src/games/${name}/${file}`,
    `${file}.txt`,
  ])
  const others = [
    [`assets/sprites/${name}.txt`, "sprites.txt"],
    [`test/games/${name}/game.test.ts`, "game.test.ts.txt"],
  ]
  return new Map(
    [...sources, ...others].map(([file, template]) => [join(PACKAGE_ROOT, file), template]),
  )
}

function checkName(name: string, project: Project, files: string[]): void {
  if (!/^[a-z][a-z0-9]*(-[a-z0-9]+)*$/.test(name) || name.length > MAX_NAME) {
    throw new UserError(
      `${quote(name)} cannot name a game. Use up to ${MAX_NAME} small letters, digits and dashes, starting with a letter.`,
    )
  }
  const stories = project.stories.map((file) => basename(file, ".ink"))
  const folder = join(PACKAGE_ROOT, "assets/sprites")
  const sprites = readSprites(listFiles(folder, ".txt").map((file) => join(folder, file)))
  if (
    [...stockGames().keys(), ...stories, ...RESERVED_MODES].includes(name) ||
    [join(PACKAGE_ROOT, "src/games", name), ...files].some((file) => existsSync(file)) ||
    sprites.has(`${name}-icon`)
  ) {
    throw new UserError(`the name ${quote(name)} is taken. Choose another.`)
  }
}

/** Adds to the list where it stands, so that the file keeps its layout and comments. */
function listEdits(manifest: string, name: string, project: Project): ReturnType<typeof modify> {
  if (!project.games.size) return modify(manifest, ["games"], [name], {})
  return modify(manifest, ["games", -1], name, {}).map((edit) => ({
    ...edit,
    content: edit.content.replace(/^,/, ", "),
  }))
}
