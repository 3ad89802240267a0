import { fileURLToPath } from "node:url"
import js from "@eslint/js"
import globals from "globals"
import { tsImport } from "tsx/esm/api"
import typescript from "typescript-eslint"

const loading = { parentURL: import.meta.url, tsconfig: false }
const { checkoutLayers, deviceRules } = await tsImport("./tools/lint/plugin.ts", loading)
const { desktopRules } = await tsImport("./tools/lint/desktop-layers.ts", loading)
const root = fileURLToPath(new URL(".", import.meta.url))
const device = deviceRules(checkoutLayers(root))

export default typescript.config(
  {
    ignores: [
      "dist",
      "test/fixtures/first-draft",
      // Tiled names a tile set .tsx.
      "test/fixtures/tiled",
      ".devicescript",
      "src/generated",
      "{src/games,games}/*/assets.ts",
    ],
  },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ["**/*.ts"],
    ignores: ["test/**", "**/*.test.ts"],
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
  desktopRules(root),
  ...["src", "games"].map((folder) => ({
    ...device,
    files: [`${folder}/**/*.ts`],
    ignores: ["**/*.{test,trace}.ts"],
    languageOptions: { parserOptions: { project: `${folder}/tsconfig.json` } },
  })),
)
