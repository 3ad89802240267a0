import { dirname, join, relative, sep } from "node:path"
import { fileURLToPath } from "node:url"

const SRC = fileURLToPath(new URL("../../src", import.meta.url))

/** What each layer may import besides itself. Entry points and src/simulator may import anything. */
const BELOW = {
  core: [],
  ui: ["core", "generated"],
  device: ["ui", "core", "generated"],
  shell: ["ui", "core", "generated"],
  games: ["ui", "core", "generated"],
}
/** Outside device/, only these may come from DeviceScript: no pins, buses, Jacdac or flash. */
const HARMLESS = {
  "@devicescript/core": ["Fiber", "millis", "sleep", "suspend"],
  "@devicescript/graphics": ["Image"],
}
const VIEWS = /^games\/[^/]+\/(.*-)?(view|game)$|\.game$/

/** A module's path under src/, without its ending. */
const moduleOf = (file) => relative(SRC, file).replaceAll(sep, "/").replace(/\.ts$/, "")
const isPure = (module) => module.startsWith("core/") || module.endsWith("rules")

function importProblem(file, source, names) {
  const from = moduleOf(file)
  const [layer, game] = from.split("/")
  const to = source.startsWith(".") ? moduleOf(join(dirname(file), source)) : undefined
  if (to?.startsWith("..")) return "Device code imports nothing from outside src/."
  if (from === "handheld" && to?.startsWith("simulator/"))
    return "Boards must not carry simulator code."
  if (!(layer in BELOW)) return undefined

  if (!to) {
    if (isPure(from))
      return "core/ and rules run on the desktop too, so they import no DeviceScript."
    const allowed = layer === "device" || names.every((name) => HARMLESS[source]?.includes(name))
    return allowed ? undefined : "Only device/ knows pins, buses, Jacdac and flash."
  }
  const [toLayer, toGame] = to.split("/")
  if (toLayer === "games" && layer === "games" && toGame !== game)
    return "A game knows no other game."
  if (toLayer !== layer && !BELOW[layer].includes(toLayer))
    return `${layer}/ may not import ${toLayer}.`
  if (to === "generated/games") return "Only the entry points know which games are built in."
  if (isPure(from) && (!["core", "games"].includes(toLayer) || VIEWS.test(to))) {
    return "Rules import only core/ and other pure code."
  }
  return undefined
}

/** Imports point down only, and pure code has no clock or dice of its own. */
export const layers = {
  meta: { type: "problem" },
  create(context) {
    const checkImport = (node) => {
      if (!node.source) return
      const names = (node.specifiers ?? [{}]).map((name) => (name.imported ?? name.local)?.name)
      const message = importProblem(
        context.filename,
        node.source.value,
        names.length ? names : ["*"],
      )
      if (message) context.report({ node, message })
    }
    const impure =
      "MemberExpression[object.name='Math'][property.name=/^(random|idiv)$/], " +
      "Identifier[name=/^(Date|setTimeout|setInterval|hex)$/]"
    return {
      "ImportDeclaration, ExportNamedDeclaration, ExportAllDeclaration": checkImport,
      [impure](node) {
        if (!isPure(moduleOf(context.filename))) return
        context.report({
          node,
          message: "Pure code must give the same result on the desktop, every time.",
        })
      },
    }
  },
}
