// DeviceScript's compiler is published only inside the bundle of its CLI, which exports nothing of
// it. This loads that part of the bundle into this process, where it stays warm between builds.
import { createHash } from "node:crypto"
import { readFileSync } from "node:fs"
import { createRequire } from "node:module"
import { dirname, join } from "node:path"
import { Script } from "node:vm"
import { UserError } from "../../lib/errors"
import type { Devs } from "./devs-types"
import { DIRECT_BRANCHES } from "./direct-branches"
import { shortenJumps } from "./short-jumps"

const require = createRequire(import.meta.url)
export const DEVS_FOLDER = dirname(require.resolve("@devicescript/cli/package.json"))
export const DEVS_BUNDLE = join(DEVS_FOLDER, "built/devicescript-cli.cjs")

/** Where each part that is needed starts and ends. The rest is the VM, the debugger and the commands. */
const PARTS = [
  ["var __create", "// node_modules/universalify/index.js"],
  ["// jacdac-ts/dist/jacdac.mjs", "// cli/src/command.ts"],
]

/** Each is a piece of the compiler's text, and what replaces it. None changes what a program does. */
const PATCHES = [
  // Its own libraries are known to be sound, and checking them again is half of a build.
  [
    "addDiags(() => program2.getSemanticDiagnostics());",
    `addDiags(() => program2.getSourceFiles()
      .filter((file) => !file.fileName.includes("node_modules/@devicescript/"))
      .flatMap((file) => program2.getSemanticDiagnostics(file)));`,
  ],
  // It asks the type checker the same questions over and over, and each name costs a new printer.
  [
    "this.checker = this.tree.getTypeChecker();",
    `this.checker = { ...this.tree.getTypeChecker() };
    for (const question of ["getFullyQualifiedName", "getSymbolAtLocation", "getTypeAtLocation"]) {
      const [ask, answers] = [this.checker[question], new Map()];
      this.checker[question] = (about) =>
        (answers.has(about) ? answers : answers.set(about, ask(about))).get(about);
    }`,
  ],
  // Only a call can bring a promise that is not awaited, and a type costs as much as its whole expression.
  [
    "const tp = this.checker.getTypeAtLocation(expr);\n        if (this.isPromise(tp) &&",
    "if (ts3.isCallExpression(expr) && this.isPromise(this.checker.getTypeAtLocation(expr)) &&",
  ],
  // A debugger must tell apart variables of one name, so each records the block that it belongs to.
  [
    "type: vkindToDbg(this.vkind)",
    `type: vkindToDbg(this.vkind), scope: this.definition && ((block) =>
      ({ path: block.getSourceFile().fileName.replace(/^\\//, ""), start: block.pos, end: block.end })
    )(ts3.getEnclosingBlockScopeContainer(this.definition))`,
  ],
  // Functions' names are a twentieth of the image, and the debug info has them. Classes keep theirs,
  // which the VM prints for an object. "inline" is built into the VM, and so takes no room.
  [
    'this.nameIdx = this.prog.addString(this.name.replace(/_F\\d+$/, ""));',
    `this.nameIdx = this.prog.addString(/^[A-Z]/.test(name) ? name.replace(/_F\\d+$/, "") : "inline");`,
  ],
  [
    "this.writeInt(4096);\n        }",
    "this.writeInt(4096); } (this.jumps ??= []).push({ at: off0, end: this.location(), label });",
  ],
  ["this.assertNoTemps(true);", "this.assertNoTemps(true); shortenJumps(this);"],
  // A table with a name would be a global: 8 bytes of heap, and code to fill it in.
  [
    "this.assignCell(\n              decl2,\n              new Variable(",
    `const table = decl2.initializer;
    if (topLevel && ts3.isVariableDeclaration(decl2) && ts3.isVarConst(decl2) && table?.tag?.text === "hex")
      return void this.assignCell(decl2, { emit: () => this.emitExpr(table) });
    this.assignCell(decl2, new Variable(`,
  ],
  ...DIRECT_BRANCHES,
]

const { version } = require("@devicescript/cli/package.json") as { version: string }

export const SHORT_JUMPS_SOURCE = readFileSync(new URL("short-jumps.ts", import.meta.url), "utf8")

/** Changes whenever the same sources might compile to something else. */
export const COMPILER_VERSION = createHash("sha256")
  .update(JSON.stringify([version, PATCHES, SHORT_JUMPS_SOURCE]))
  .digest("hex")

function find(text: string, within: Buffer | string): number {
  const at = within.indexOf(text)
  if (at < 0) throw new UserError("@devicescript/cli is not version 2.16.4. Run npm ci.")
  return at
}

/** The result needs `shortenJumps` in its scope. */
export function withPatches(text: string): string {
  const edits = PATCHES.map(([from, to]) => ({ at: find(from, text), from, to }))
  let [patched, done] = ["", 0]
  for (const { at, from, to } of edits.sort((a, b) => a.at - b.at)) {
    patched += text.slice(done, at) + to
    done = at + from.length
  }
  return patched + text.slice(done)
}

let loaded: Devs | undefined

export function loadDevs(): Devs {
  if (loaded) return loaded
  const bundle = readFileSync(DEVS_BUNDLE)
  const parts = PARTS.map(([from, to]) =>
    bundle.toString("utf8", find(from, bundle), find(to, bundle)),
  )
  const text = withPatches(parts.join(""))
  const exported =
    "{ ...require_devicescript_compiler_node(), parseServiceSpecificationMarkdownToJSON }"
  const script = new Script(
    `(function (require, __filename, __dirname, shortenJumps) {${text}\nreturn ${exported}})`,
    {
      filename: DEVS_BUNDLE,
    },
  )
  const run = script.runInThisContext() as (...args: unknown[]) => Devs
  return (loaded = run(createRequire(DEVS_BUNDLE), DEVS_BUNDLE, dirname(DEVS_BUNDLE), shortenJumps))
}
