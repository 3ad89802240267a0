// DeviceScript's compiler is published only inside the bundle of its CLI. This takes it out, patches
// it and loads it into this process, where it stays warm between builds.
import { createHash } from "node:crypto"
import { readFileSync } from "node:fs"
import { createRequire } from "node:module"
import { dirname, join } from "node:path"
import { fileURLToPath } from "node:url"
import { compileFunction } from "node:vm"
import type TypeScript from "typescript"
import { UserError } from "../../lib/errors"
import { listFiles } from "../files"
import type { Devs } from "./devs-types"
import { kept } from "./disk-cache"
import { RUNTIME } from "./lowering/origins"
import { applyTypedPatches, TYPED_PATCHES } from "./patches"
import { applyTextPatches, type TextPatch } from "./text-patches"

const require = createRequire(import.meta.url)
export const DEVS_FOLDER = dirname(require.resolve("@devicescript/cli/package.json"))
export const DEVS_BUNDLE = join(DEVS_FOLDER, "built/devicescript-cli.cjs")
const BUNDLE_SHA256 = "879e17c062096a25c9117ae448e15e2efbf2cf9d3c09f4b5955f17e66dabed91"

/**
 * The lines of the bundle that hold the compiler, and the parser of services. The rest is the VM, the
 * commands, and the debugger with a second copy of the compiler.
 */
const PARTS = [
  { from: 1, to: 218_290 },
  { from: 468_456, to: 489_360 },
]

const sha256 = (data: string | Buffer): string => createHash("sha256").update(data).digest("hex")

function filesIn(name: string): TextPatch[] {
  const folder = fileURLToPath(new URL(name, import.meta.url))
  return listFiles(folder, "").map((name) => ({
    name,
    text: readFileSync(join(folder, name), "utf8"),
  }))
}

/** The device code that lowerings call, which is part of every program. */
export const RUNTIME_FILES = filesIn(`../../${RUNTIME}`)

const CHANGES = [...["patches", "lowering", "optimizer"].flatMap(filesIn), ...RUNTIME_FILES]
export const TEXT_PATCHES = CHANGES.filter(({ name }) => name.endsWith(".patch"))

/** Changes whenever the same sources might compile to something else. */
export const COMPILER_VERSION = sha256(JSON.stringify([BUNDLE_SHA256, CHANGES]))

/** The first part, what lies between, the second part, and what follows. */
function cutAndPatch(patches: TextPatch[], bundle: Buffer): string[] {
  if (sha256(bundle) !== BUNDLE_SHA256) {
    throw new UserError("@devicescript/cli is not version 2.16.4. Run npm ci to install it.")
  }
  const lines = bundle.toString("utf8").split("\n")
  const [compiler, parser] = applyTextPatches(
    PARTS.map(({ from, to }) => lines.slice(from - 1, to).join("\n")),
    patches,
  )
  return [
    compiler,
    lines.slice(PARTS[0].to, PARTS[1].from - 1).join("\n"),
    parser,
    lines.slice(PARTS[1].to).join("\n"),
  ]
}

/** The compiler alone, as the text of a CommonJS module. */
export function extractCompiler(
  patches = TEXT_PATCHES,
  bundle = readFileSync(DEVS_BUNDLE),
): string {
  const [compiler, , parser] = cutAndPatch(patches, bundle)
  return `${compiler}\n${parser}`
}

/** The whole CLI, with the same text patches. */
export function patchedBundle(): string {
  return cutAndPatch(TEXT_PATCHES, readFileSync(DEVS_BUNDLE)).join("\n")
}

export function startCompiler(text: string, patches = TYPED_PATCHES): Devs {
  const module = { exports: {} as { devs: Devs } }
  const scope = {
    module,
    require: createRequire(DEVS_BUNDLE),
    __filename: DEVS_BUNDLE,
    __dirname: dirname(DEVS_BUNDLE),
  }
  compileFunction(text, Object.keys(scope), { filename: DEVS_BUNDLE })(...Object.values(scope))
  const currentTypeScript = (): typeof TypeScript => require("typescript")
  applyTypedPatches({ ...module.exports.devs.internals(), currentTypeScript }, patches)
  return module.exports.devs
}

let loaded: Devs | undefined

export function loadDevs(): Devs {
  const key = sha256(JSON.stringify([BUNDLE_SHA256, PARTS, TEXT_PATCHES]))
  return (loaded ??= startCompiler(kept("compiler", key, () => extractCompiler())))
}
