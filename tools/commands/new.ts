import { existsSync } from "node:fs"
import { join } from "node:path"
import type { Command } from "commander"
import { quote, UserError } from "../../lib/errors"
import { displayPath, readText, requireWritable, writeWhole } from "../files"
import { writeEditorFiles } from "../games/editor-files"
import { gameFiles, linkPackage, projectFiles } from "../games/scaffold"
import { MAX_ID } from "../games/source"
import { withItem, withSetting } from "../json-file"
import { findManifest, MANIFEST, readProject } from "../project"
import { LINK_PARTS } from "../project-settings"
import { RELEASED_GAMES } from "../released/games"
import { LINK_GAMES } from "../released/link"
import { storyIds } from "../story/module"

const NEW_MANIFEST = '{\n  "board": "pico-5110",\n  "games": [],\n  "link": false\n}\n'
const CABLE_ALONE = Object.fromEntries(LINK_PARTS.map((part) => [part, false]))

export function register(program: Command): void {
  const example = "\nExamples:\n  brick new game catch\n  brick new game rally --two"
  program
    .command("new")
    .description("start something of your own")
    .addHelpText("after", example)
    .command("game <name>")
    .description("add a small working game to this project, or start a project in this folder")
    .option("--two", "start from a real-time game for two linked handhelds")
    .addHelpText("after", example)
    .action(newGame)
}

function newGame(name: string, { two }: { two?: boolean }): void {
  if (!/^[a-z][a-z0-9]*(-[a-z0-9]+)*$/.test(name) || name.length > MAX_ID) {
    throw new UserError(
      `${quote(name)} cannot name a game. Use up to ${MAX_ID} small letters, digits and dashes, starting with a letter.`,
    )
  }
  const existing = findManifest(process.cwd())
  const manifestFile = existing ?? join(process.cwd(), MANIFEST)
  const manifest = existing ? readText(existing) : NEW_MANIFEST
  const project = readProject(manifestFile, manifest)
  const folder = join(project.root, "games", name)
  const ids = [...RELEASED_GAMES, ...project.games.keys(), ...storyIds(project)]
  if ([...ids, ...LINK_GAMES].includes(name) || existsSync(folder)) {
    throw new UserError(`the name ${quote(name)} is taken. Choose another.`)
  }

  const files = new Map([
    ...gameFiles(folder, name, two ? "game-for-two" : "game"),
    ...projectFiles(project.root, name),
  ])
  const linked = two && !project.link ? withSetting(manifest, ["link"], CABLE_ALONE) : manifest
  files.set(manifestFile, withItem(linked, "games", `./games/${name}`))
  for (const file of files.keys()) requireWritable(file)
  for (const [file, text] of files) {
    console.log(`${existsSync(file) ? "Changed" : "Wrote"} ${displayPath(file)}`)
    writeWhole(file, text)
  }
  linkPackage(project.root)
  writeEditorFiles(readProject(manifestFile))
  console.log(`Play ${quote(name)} with npx brick play, and test it with npx brick test.`)
}
