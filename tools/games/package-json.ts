// The package.json that `brick new game` writes, so that npm can run, test and pack a game.
import { existsSync } from "node:fs"
import { resolve, sep } from "node:path"
import { readText } from "../files"
import { parseObject, withSetting } from "../json-file"
import { PACKAGE_ROOT, PACKAGE_VERSION } from "../paths"
import { MANIFEST } from "../project-settings"

type Section = Record<string, string> | undefined

const BRICK = "pocket-brick"
const SCRIPTS = {
  start: "brick play",
  test: "brick test",
  check: "brick check",
  build: "brick build",
}
/** What `npm init` puts where a test script should be. */
const NO_TEST = /no test specified/
/** Not a peer dependency, which npm would go and fetch for everyone who installs the game. */
const NEEDS = `>=${PACKAGE_VERSION}`

const identity = (game: string): object => ({
  name: `${BRICK}-${game}`,
  version: "0.1.0",
  keywords: [`${BRICK}-game`],
})

export function isPublishable(file: string): boolean {
  return !existsSync(file) || !parseObject(readText(file), file).private
}

/** Makes a game's folder a package by itself, where its project is not to be published. */
export function gamePackage(game: string): string {
  const fields = { ...identity(game), type: "module", engines: { [BRICK]: NEEDS } }
  return `${JSON.stringify(fields, null, 2)}\n`
}

export function projectPackage(text: string, file: string, game: string): string {
  const fields = parseObject(text, file)
  const { scripts, engines, dependencies, devDependencies } = fields as Record<string, Section>
  const set = (path: string[], value: unknown): void => void (text = withSetting(text, path, value))

  if (!fields.private) {
    // A package that has a name has chosen its files too.
    const files = !fields.name && { files: [MANIFEST, "games", "!games/*/assets.ts"] }
    for (const [key, value] of Object.entries({ ...identity(game), ...files })) {
      if (!(key in fields)) set([key], value)
    }
    if (!engines?.[BRICK]) set(["engines", BRICK], NEEDS)
  }
  for (const [name, command] of Object.entries(SCRIPTS)) {
    if (!scripts?.[name] || NO_TEST.test(scripts[name])) set(["scripts", name], command)
  }
  const installed = dependencies?.[BRICK] ?? devDependencies?.[BRICK]
  if (!installed)
    set(["devDependencies", BRICK], `file:${resolve(PACKAGE_ROOT).replaceAll(sep, "/")}`)
  else if (!fields.private && dependencies?.[BRICK]?.startsWith("file:")) {
    // Whoever installs the game has no such file.
    set(["dependencies", BRICK], undefined)
    set(["devDependencies", BRICK], installed)
  }
  return text
}
