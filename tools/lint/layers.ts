import { dirname, join, relative, sep } from "node:path"
import type { TSESTree as Tree } from "@typescript-eslint/utils"
import { isInside } from "../files"
import { foreignImport, impureImport } from "./game-imports"
import { IMPORTED_PATH, rule, typesOf } from "./rule"

/** ESLint's `settings.brick`. */
export interface LayerSettings {
  /** The folder of the handheld's own sources. */
  src: string
  /** The folders of the games that are held to "pocket-brick". */
  games: string[]
}

/**
 * What each layer may import besides itself. Entry points and src/simulator may import anything.
 * The row for games is for those that were written before there was a module.
 */
const BELOW: Record<string, string[]> = {
  runtime: [],
  core: [],
  ui: ["core", "generated"],
  "pocket-brick": ["ui", "core", "generated"],
  device: ["ui", "core", "generated"],
  shell: ["ui", "core", "generated"],
  games: ["ui", "core", "generated"],
}
/** Outside device/, only these may come from DeviceScript: no pins, buses, Jacdac or flash. */
const HARMLESS: Record<string, string[] | undefined> = {
  "@devicescript/core": ["Fiber", "millis", "sleep", "suspend"],
  "@devicescript/graphics": ["Image"],
}
const VIEWS = /^games\/.*\/(.*-)?(view|game)$|\.game$/
const IMPURE =
  "MemberExpression[object.name='Math'][property.name=/^(random|idiv)$/], " +
  "Identifier[name=/^(Date|setTimeout|setInterval|hex)$/]"

/** A module's path under src/, without its ending. */
function moduleOf(file: string, src: string): string {
  return relative(src, file).replaceAll(sep, "/").replace(/\.ts$/, "")
}

function isPure(module: string): boolean {
  return module.startsWith("core/") || module.endsWith("rules") || module === "pocket-brick/pure"
}

/** `to` is undefined for a package, from which `names` are taken. */
function layerProblem(
  from: string,
  to: string | undefined,
  source: string,
  names: string[],
): string | undefined {
  const [layer, game] = from.split("/")
  if (to?.startsWith("..")) return "Device code imports nothing from outside src/."
  if (from === "handheld" && to?.startsWith("simulator/")) {
    return "Boards must not carry simulator code."
  }
  if (to === "core/game" && layer !== "games") {
    return "core/game is only for games written for version 1.0. The contract is core/contract."
  }
  if (!(layer in BELOW)) return undefined

  if (!to) {
    if (source === "pocket-brick") return 'Only games import "pocket-brick".'
    if (isPure(from))
      return "core/ and rules run on the desktop too, so they import no DeviceScript."
    const allowed = layer === "device" || names.every((name) => HARMLESS[source]?.includes(name))
    return allowed ? undefined : "Only device/ knows pins, buses, Jacdac and flash."
  }
  const [toLayer, toGame] = to.split("/")
  if (toLayer === "games" && layer === "games" && toGame !== game) {
    return "A game knows no other game."
  }
  if (toLayer !== layer && !BELOW[layer].includes(toLayer)) {
    return `${layer}/ may not import ${toLayer}.`
  }
  if (to === "generated/games") return "Only the entry points know which games are built in."
  if (isPure(from) && (!["core", "games"].includes(toLayer) || VIEWS.test(to))) {
    return "Rules import only core/ and other pure code."
  }
  return undefined
}

function importedNames(node: Tree.Node): string[] {
  const specifiers = "specifiers" in node ? node.specifiers : []
  const names = specifiers.map((name) => ("imported" in name ? name.imported : name.local))
  return names.length ? names.map((name) => ("name" in name ? name.name : name.value)) : ["*"]
}

/** Imports point down only, games keep to the module, and pure code has no clock or dice. */
export const layers = rule((context, report) => {
  const { filename } = context
  const { src, games } = context.settings.brick as LayerSettings
  const from = moduleOf(filename, src)
  const gameFolder = games.find((folder) => isInside(filename, folder))

  function problemOf(node: Tree.Node, source: string): string | undefined {
    if (!gameFolder) {
      const to = source.startsWith(".") ? moduleOf(join(dirname(filename), source), src) : undefined
      return layerProblem(from, to, source, importedNames(node))
    }
    const { program, esTreeNodeToTSNodeMap } = typesOf(context)
    return (
      foreignImport(filename, source, gameFolder) ??
      (isPure(from) ? impureImport(esTreeNodeToTSNodeMap.get(node), program) : undefined)
    )
  }

  function checkImport(node: Tree.Node, source: Tree.Literal): void {
    const message = problemOf(node, String(source.value))
    if (message) report(node, message)
  }

  return {
    [IMPORTED_PATH]: (source: Tree.Literal) => checkImport(source.parent, source),
    "TSImportType > Literal, TSExternalModuleReference > Literal": (source: Tree.Literal) =>
      checkImport(source, source),
    [IMPURE](node: Tree.Node) {
      if (!isPure(from)) return
      report(node, "Pure code must give the same result on the desktop, every time.")
    },
  }
})
