import { readFileSync, writeFileSync } from "node:fs"
import { join, resolve } from "node:path"
import { writeIfChanged } from "../files"
import { ITERATION, writeEditorFiles } from "../games/editor-files"
import { PACKAGE_ROOT } from "../paths"
import type { Project } from "../project"
import { DEVS_SCRIPT, libraryFiles } from "./compiler"
import { generatedSources } from "./sources"

/**
 * Makes a checkout compile as it lies on disk, for editors, the type checker and Microsoft's
 * extension. Any other project is left alone.
 */
export function writeCheckoutFiles(project: Project): void {
  if (project.root !== resolve(PACKAGE_ROOT)) return
  for (const [path, text] of [...libraryFiles(), ITERATION, ...generatedSources(project)]) {
    writeIfChanged(join(PACKAGE_ROOT, path), text)
  }
  writeEditorFiles(project)
  steadyDevtoolsClock()
}

/** The extension starts the CLI's own script, and offers no way to add to it. */
function steadyDevtoolsClock(): void {
  const cure = readFileSync(new URL("steady-clock.cjs", import.meta.url), "utf8")
  const script = readFileSync(DEVS_SCRIPT, "utf8")
  const cured = `#!/usr/bin/env node\n${cure}${script.slice(script.indexOf("const path ="))}`
  // Written in place, so that it stays executable.
  if (cured !== script) writeFileSync(DEVS_SCRIPT, cured)
}
