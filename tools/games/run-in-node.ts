import { existsSync } from "node:fs"
import { dirname, join, resolve } from "node:path"
import { compileFunction } from "node:vm"
import { type TransformFailure, transformSync } from "esbuild"
import { quote, UserError } from "../../lib/errors"
import * as pure from "../../src/pocket-brick/pure"
import { folderAssets } from "../assets/folder"
import { displayPath, readSource } from "../files"
import * as trace from "../run/position"
import { ASSETS_MODULE } from "./staging"

/** These come from the package that is running, whatever the project has installed. */
const PACKAGES = new Map<string, object>([
  ["pocket-brick", pure],
  ["pocket-brick/trace", trace],
])

/**
 * The exports of a module in a game's folder. Node's own loaders would not do: the files may be in
 * any encoding, and "./assets" is not on the disk in a folder that the project does not own.
 */
export function runInNode(entry: string, folder: string): Record<string, unknown> {
  const modules = new Map<string, { exports: Record<string, unknown> }>()
  const assets = join(folder, ASSETS_MODULE)

  function load(file: string): Record<string, unknown> {
    const loaded = modules.get(file)
    if (loaded) return loaded.exports
    const module = { exports: {} }
    modules.set(file, module)
    const code = toCommonJs(file, file === assets ? folderAssets(folder).desktop : readSource(file))
    const require = (name: string): object => PACKAGES.get(name) ?? load(find(name, file))
    compileFunction(code, ["module", "require"], { filename: file })(module, require)
    return module.exports
  }

  function find(name: string, importer: string): string {
    const path = resolve(dirname(importer), name.replace(/\.js$/, ""))
    const files = name.startsWith(".") ? [`${path}.ts`, join(path, "index.ts")] : []
    const found = files.find((file) => file === assets || existsSync(file))
    if (found) return found
    throw new UserError(
      `${displayPath(importer)}: there is no ${quote(name)} to import. ` +
        `Use the game's own files, ${[...PACKAGES.keys()].map(quote).join(" or ")}.`,
    )
  }

  return load(entry)
}

function toCommonJs(file: string, source: string): string {
  try {
    return transformSync(source, { loader: "ts", format: "cjs", target: "node20" }).code
  } catch (error) {
    const [{ text, location }] = (error as TransformFailure).errors
    throw new UserError(`${displayPath(file)}:${location?.line}: ${text}. Mend the file.`)
  }
}
