import js from "@eslint/js"
import globals from "globals"
import typescript from "typescript-eslint"
import { deviceScriptTraps } from "./tools/lint/traps.js"
import { layers } from "./tools/lint/layers.js"

export default typescript.config(
  { ignores: ["dist", ".devicescript", "src/generated"] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    plugins: { brick: { rules: { layers, traps: deviceScriptTraps } } },
  },
  {
    files: ["**/*.ts"],
    ignores: ["test/**"],
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
  {
    files: ["src/**/*.ts"],
    languageOptions: { parserOptions: { project: "src/tsconfig.json" } },
    rules: { "brick/layers": "error", "brick/traps": "error" },
  },
)
