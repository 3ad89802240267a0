import { join, resolve } from "node:path"
import { writeIfChanged } from "../files"
import { writeEditorFiles } from "../games/editor-files"
import { PACKAGE_ROOT } from "../paths"
import type { Project } from "../project"
import { libraryFiles } from "./compiler"
import { unchecked } from "./library-types"
import { GENERATED, programSources } from "./sources"

const isGenerated = (path: string): boolean =>
  path.startsWith(`${GENERATED}/`) || path.startsWith("node_modules/")

/** Makes a checkout's imports resolve, for editors and the type checker. Other projects need none. */
export function writeCheckoutFiles(project: Project): void {
  if (project.root !== resolve(PACKAGE_ROOT)) return
  const sources = programSources(project)
  for (const [path, text] of libraryFiles()) {
    writeIfChanged(join(PACKAGE_ROOT, path), unchecked(path, text))
  }
  for (const [path, text] of sources) {
    if (isGenerated(path)) writeIfChanged(join(PACKAGE_ROOT, path), text)
  }
  writeEditorFiles(project, sources)
}
