import { existsSync, readdirSync } from "node:fs"
import { join } from "node:path"
import type { TSESLint } from "@typescript-eslint/utils"
import { usesModule } from "../games/source"
import { layers, type LayerSettings } from "./layers"
import { traps } from "./traps"

/** The ESLint settings that hold device code to its layers and keep it from DeviceScript's traps. */
export function deviceRules(brick: LayerSettings): TSESLint.FlatConfig.Config {
  return {
    plugins: { brick: plugin },
    settings: { brick },
    rules: { "brick/layers": "error", "brick/traps": "error" },
  }
}

const plugin = { rules: { layers, traps } }

/** A checkout's sources, and those of its games that import the module. */
export function checkoutLayers(root: string): LayerSettings {
  const games = ["src/games", "games"]
    .map((parent) => join(root, parent))
    .filter((parent) => existsSync(parent))
    .flatMap((parent) =>
      readdirSync(parent, { withFileTypes: true })
        .filter((entry) => entry.isDirectory())
        .map(({ name }) => join(parent, name)),
    )
  return { src: join(root, "src"), games: games.filter(usesModule) }
}
