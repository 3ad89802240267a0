// Microsoft's extension runs the DeviceScript CLI from node_modules on the files as they lie, and
// offers no way to add to it. So the CLI's start script is replaced, by devs-script.cjs.
import { chmodSync, existsSync, readFileSync } from "node:fs"
import { basename, dirname, join } from "node:path"
import { fileURLToPath } from "node:url"
import { buildSync } from "esbuild"
import { remove, writeWhole } from "../files"
import { ASSETS_MODULE } from "../games/staging"
import { PACKAGE_ROOT } from "../paths"
import type { Project } from "../project"
import { DEVS_SCRIPT } from "./compiler"
import { COMPILER_VERSION, DEVS_BUNDLE, patchedBundle } from "./devs-bundle"
import { GENERATED, programSources, withoutUnusedTables } from "./sources"

/** Without this file the CLI writes its libraries again, in a form that TypeScript 5 refuses. */
const KEEP_LIBRARIES = "node_modules/@devicescript/core/CORE_SOURCES.md"

export function prepareForExtension(project: Project): void {
  writeWhole(join(PACKAGE_ROOT, KEEP_LIBRARIES), "`npm run generate` writes these libraries.\n")
  writeUsedTables(project)
  writePatchedCli()
  const script = readFileSync(new URL("devs-script.cjs", import.meta.url), "utf8")
  if (script === readFileSync(DEVS_SCRIPT, "utf8")) return
  // Not written in place, because some package managers link one file into many projects.
  writeWhole(DEVS_SCRIPT, script)
  chmodSync(DEVS_SCRIPT, 0o755)
}

function writeUsedTables(project: Project): void {
  const folder = join(PACKAGE_ROOT, ".devicescript/tables")
  remove(folder)
  for (const [path, text] of withoutUnusedTables(programSources(project), "src/main.ts")) {
    const holdsTables = path.startsWith(`${GENERATED}/`) || basename(path) === ASSETS_MODULE
    if (holdsTables) writeWhole(join(folder, `${path}.txt`), text)
  }
}

/** The CLI with its text patches, and the typed ones as one script. The CLI's own bundle stays as it is. */
function writePatchedCli(): void {
  const folder = dirname(DEVS_BUNDLE)
  const stamp = join(folder, "brick-version.txt")
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === COMPILER_VERSION) return
  writeWhole(join(folder, "brick-cli.cjs"), patchedBundle())
  buildSync({
    entryPoints: [fileURLToPath(new URL("patches/index.ts", import.meta.url))],
    outfile: join(folder, "brick-patches.cjs"),
    bundle: true,
    platform: "node",
    tsconfigRaw: {},
  })
  writeWhole(stamp, COMPILER_VERSION)
}
