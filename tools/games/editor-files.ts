import { createHash } from "node:crypto"
import { existsSync } from "node:fs"
import { join } from "node:path"
import { libraryFiles } from "../build/compiler"
import { COMPILER_VERSION } from "../build/devs-bundle"
import { PUBLIC_MODULE, reachedFrom } from "../build/imports"
import { unchecked, withLibraryTypes } from "../build/library-types"
import type { Sources } from "../build/source-text"
import { programSources } from "../build/sources"
import { readText, remove, writeWhole } from "../files"
import { PACKAGE_ROOT, PACKAGE_VERSION } from "../paths"
import type { Project } from "../project"
import { writeAssetsModules } from "./staging"

const TYPES = ".devicescript/types"

/** Where `brick new` puts a tsconfig.json: the second if the first is taken by other code. */
export const TSCONFIGS = ["tsconfig.json", "games/tsconfig.json"]

/** The project's tsconfig.json for its games, if it has one. */
export function editorSettings(root: string): string | undefined {
  const files = TSCONFIGS.map((file) => join(root, file))
  return files.find((file) => existsSync(file) && readText(file).includes(TYPES))
}

/** Writes what editors and tests read from the disk, and the build does not. */
export function writeEditorFiles(project: Project, sources = programSources(project)): void {
  writeAssetsModules(project)
  if (editorSettings(project.root)) writeTypes(project.root, sources)
}

/**
 * Copies the module and DeviceScript's libraries to where a project's tsconfig.json looks.
 * They cannot be in node_modules: the libraries are not on npm, which would prune them.
 */
function writeTypes(root: string, sources: Sources): void {
  const module = reachedFrom(PUBLIC_MODULE, sources)
  module.set("testing.d.ts", readText(join(PACKAGE_ROOT, "tools/testing/api.d.ts")))
  module.set("trace.ts", readText(join(PACKAGE_ROOT, "tools/run/position.ts")))
  // The libraries take half a second to make, so they are made only when the module has changed.
  const stamp = createHash("sha256")
    .update(JSON.stringify([PACKAGE_VERSION, COMPILER_VERSION, ...module]))
    .digest("hex")
  const stampFile = join(root, TYPES, "stamp")
  if (existsSync(stampFile) && readText(stampFile) === stamp) return

  remove(join(root, TYPES))
  for (const [path, text] of [...module, ...withLibraryTypes(libraryFiles())]) {
    writeWhole(join(root, TYPES, path), unchecked(path, text))
  }
  writeWhole(stampFile, stamp)
}
