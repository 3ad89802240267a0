import { dirname, join, relative, sep } from "node:path"
import type { TSESLint, TSESTree as Tree } from "@typescript-eslint/utils"
import { IMPORTED_PATH, rule } from "./rule"

/** What each folder may import besides itself. tools/ is on top, and may import anything. */
const BELOW: Record<string, string[]> = {
  lib: ["src/core/"],
  site: ["lib/", "src/core/"],
  // The request's types are what the simulator's host and its program agree on.
  sim: ["lib/", "src/core/", "src/simulator/request"],
  boards: ["lib/board", "sim/boards/board", "sim/board"],
}

/** Both paths are from the package's root. */
function problemOf(from: string, to: string): string | undefined {
  if (from.startsWith("tools/testing/") && to.startsWith("tools/bench/")) {
    return "The benchmark uses the authors' test kit, so the kit may not import the benchmark."
  }
  const [layer] = from.split("/")
  const below = BELOW[layer]
  if (!below || [`${layer}/`, ...below].some((allowed) => to.startsWith(allowed))) return undefined
  return `${layer}/ may import only ${below.join(", ")}.`
}

/** The ESLint settings that keep the desktop's imports pointing down, in the checkout at `root`. */
export function desktopRules(root: string): TSESLint.FlatConfig.Config {
  const fromRoot = (file: string): string => relative(root, file).replaceAll(sep, "/")
  const layers = rule(({ filename }, report) => ({
    [IMPORTED_PATH](source: Tree.Literal) {
      const path = String(source.value)
      if (!path.startsWith(".")) return
      const problem = problemOf(fromRoot(filename), fromRoot(join(dirname(filename), path)))
      if (problem) report(source, problem)
    },
  }))
  return {
    files: [...Object.keys(BELOW), "tools"].map((folder) => `${folder}/**/*.ts`),
    plugins: { desktop: { rules: { layers } } },
    rules: { "desktop/layers": "error" },
  }
}
