// Microsoft's extension runs the DeviceScript CLI from node_modules on the files as they lie, and
// offers no way to add to it. So the CLI's start script is replaced, by devs-script.cjs.
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { basename, dirname, join } from "node:path"
import { transformSync } from "esbuild"
import { writeWhole } from "../files"
import { ASSETS_MODULE } from "../games/staging"
import { PACKAGE_ROOT } from "../paths"
import type { Project } from "../project"
import { DEVS_SCRIPT } from "./compiler"
import { COMPILER_VERSION, DEVS_BUNDLE, SHORT_JUMPS_SOURCE, withPatches } from "./devs-bundle"
import { GENERATED, programSources, withoutUnusedTables } from "./sources"

export function prepareForExtension(project: Project): void {
  writeUsedTables(project)
  const script = readFileSync(new URL("devs-script.cjs", import.meta.url), "utf8").replace(
    "PATCHED_BUNDLE",
    writePatchedBundle(),
  )
  // Written in place, so that it stays executable.
  if (script !== readFileSync(DEVS_SCRIPT, "utf8")) writeFileSync(DEVS_SCRIPT, script)
}

function writeUsedTables(project: Project): void {
  const folder = join(PACKAGE_ROOT, ".devicescript/tables")
  rmSync(folder, { recursive: true, force: true })
  for (const [path, text] of withoutUnusedTables(programSources(project), "src/main.ts")) {
    const holdsTables = path.startsWith(`${GENERATED}/`) || basename(path) === ASSETS_MODULE
    if (holdsTables) writeWhole(join(folder, `${path}.txt`), text)
  }
}

/** Returns its name. It lies beside the CLI's own bundle, which stays as it is. */
function writePatchedBundle(): string {
  const file = join(dirname(DEVS_BUNDLE), `patched-${COMPILER_VERSION.slice(0, 8)}.cjs`)
  if (!existsSync(file)) {
    const { code } = transformSync(SHORT_JUMPS_SOURCE, {
      loader: "ts",
      format: "iife",
      globalName: "jumps",
    })
    const preamble = `const { shortenJumps } = (() => { ${code}; return jumps })();`
    writeWhole(file, `${preamble}\n${withPatches(readFileSync(DEVS_BUNDLE, "utf8"))}`)
  }
  return basename(file)
}
