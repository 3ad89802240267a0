import { existsSync, symlinkSync } from "node:fs"
import { dirname, join, relative, resolve } from "node:path"
import { listFiles, makeFolder, readText, remove, writeWhole } from "../files"
import { withSetting } from "../json-file"
import { PACKAGE_ROOT } from "../paths"
import { gamePackage, isPublishable, projectPackage } from "./package-json"
import { editorSettings, TSCONFIGS } from "./editor-files"
import { isCheckout } from "./staging"

/** The text to write, by file. */
export type Files = Map<string, string>

const TEMPLATES = join(PACKAGE_ROOT, "templates")
const TRACE_MODULE = "pocket-brick/trace"
const IGNORED = ["node_modules/", "dist/", ".devicescript/", "/games/*/assets.ts"]

/** `template` is a folder in templates/. */
export function gameFiles(folder: string, name: string, template: string): Files {
  const title = name[0].toUpperCase() + name.slice(1).replaceAll("-", " ")
  return new Map(
    listFiles(join(TEMPLATES, template), "").map((file) => [
      join(folder, file.replace(/\.ts\.txt$/, ".ts")),
      readText(join(TEMPLATES, template, file))
        .replaceAll("__NAME__", name)
        .replaceAll("__TITLE__", title),
    ]),
  )
}

/** What a folder still lacks of a project with this game. Files that it has keep what they say. */
export function projectFiles(root: string, game: string): Files {
  const files: Files = new Map()
  if (isCheckout({ root }) || !isPublishable(join(root, "package.json"))) {
    files.set(join(root, "games", game, "package.json"), gamePackage(game))
  }
  const settings = editorSettings(root)
  if (!settings) {
    const file = TSCONFIGS.map((name) => join(root, name)).find((file) => !existsSync(file))
    const template = readText(join(TEMPLATES, "project/tsconfig.json.txt"))
    if (file) files.set(file, template.replaceAll("__ROOT__", relative(dirname(file), root) || "."))
  }
  if (isCheckout({ root })) return files

  for (const name of listFiles(TEMPLATES, ".json").filter((name) => name.startsWith("vscode/"))) {
    const file = join(root, `.${name}`)
    if (!existsSync(file)) files.set(file, readText(join(TEMPLATES, name)))
  }
  const amend = (
    name: string,
    fresh: string,
    change: (text: string, file: string) => string,
  ): void => {
    const file = join(root, name)
    const before = existsSync(file) ? readText(file) : undefined
    const after = change(before ?? fresh, file)
    if (after !== before) files.set(file, after)
  }
  amend("package.json", '{\n  "type": "module"\n}\n', (text, file) =>
    projectPackage(text, file, game),
  )
  amend(".gitignore", "", withIgnored)
  if (settings) amend(relative(root, settings), "", withTraceTypes)
  return files
}

/** A project from an earlier release has a path for the test kit's types, and none for these. */
function withTraceTypes(text: string): string {
  const types = /"([^"]*)\/testing\.d\.ts"/.exec(text)?.[1]
  if (!types || text.includes(TRACE_MODULE)) return text
  return withSetting(text, ["compilerOptions", "paths", TRACE_MODULE], [`${types}/trace.ts`])
}

function withIgnored(text: string): string {
  const missing = IGNORED.filter((line) => !text.split("\n").includes(line))
  return missing.length ? `${text.replace(/[^\n]$/, "$&\n")}${missing.join("\n")}\n` : text
}

/** Does what `npm install` would for a package in a folder, so that `npm test` works at once. */
export function linkPackage(root: string): void {
  const link = join(root, "node_modules/pocket-brick")
  if (isCheckout({ root }) || existsSync(link)) return
  const command = join(root, "node_modules/.bin/brick")
  makeFolder(dirname(command))
  // Either may be left from a package that has since moved.
  for (const stale of [link, command]) remove(stale)
  symlinkSync(resolve(PACKAGE_ROOT), link, "junction")
  if (process.platform !== "win32") return symlinkSync("../pocket-brick/bin/brick.js", command)
  writeWhole(`${command}.cmd`, '@node "%~dp0\\..\\pocket-brick\\bin\\brick.js" %*\r\n')
}
