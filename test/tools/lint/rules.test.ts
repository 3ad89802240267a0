import { ESLint } from "eslint"
import { expect, test } from "vitest"
import { PACKAGE_ROOT } from "../../../tools/paths"

// Under CI the parser would otherwise take each file's text from the disk.
const parserOptions = { disallowAutomaticSingleRunInference: true }
const eslint = new ESLint({
  cwd: PACKAGE_ROOT,
  overrideConfig: { languageOptions: { parserOptions } },
})

/** What the project's own rules say of some code, were it the content of a file under src/. */
async function complaints(file, code) {
  const [{ messages }] = await eslint.lintText(code, { filePath: `src/${file}.ts` })
  expect(messages.filter(({ fatal }) => fatal)).toEqual([])
  return messages.filter(({ ruleId }) => ruleId.startsWith("brick/")).map(({ message }) => message)
}

const DECLARED = "declare const n: number, s: string, a: number[], o: { p: { q: 1 } }, b: Buffer;"

test.each([
  ["if (n / 2) n", "if (n / 2 > 0) n"],
  ["const half = n * 0.5; !half", "const twice = n * 2; !twice"],
  ["(n >>> 0) || 1", "(n >>> 1) || 1"],
  ["Math.max(n, n, n)", "Math.max(n, n)"],
  ["Math.min(...a)", "Math.min(n, 1)"],
  ["a.length = 0", "({ length: 1 }).length = 0"],
  ["4e9 % n", "4e8 % n"],
  ["s < 'b'", "n < 2"],
  ["Math.log2(n)", "Math.floor(n)"],
  ["Math.round(n)", "Math.floor(n)"],
  ["a.reduce((x, y) => x + y)", "a.reduce((x, y) => x + y, 0)"],
  ["a.indexOf(1, -2)", "a.indexOf(1, 2)"],
  ["a.sort()", "a.sort((x, y) => x - y)"],
  ["b.slice(1)", "a.slice(1)"],
  ["s.charCodeAt(n)", "s[n]"],
  ["s.toUpperCase()", "s"],
  ["o?.p?.q", "o?.p.q"],
  ["import type { Key } from './machine'", "import { Key } from './machine'"],
  ["Math.random()", "Math.imul(n, n)"],
])("`%s` is banned, and `%s` is not", async (trap, safe) => {
  expect(await complaints("core/random", DECLARED + trap)).toHaveLength(1)
  expect(await complaints("core/random", DECLARED + safe)).toEqual([])
})

test.each([
  ["core/random", "../ui/screen", false],
  ["core/random", "@devicescript/core", false],
  ["games/2048/rules", "../../ui/screen", false],
  ["games/2048/rules", "./view", false],
  ["games/2048/rules", "../../core/random", true],
  ["games/2048/game", "../snake/rules", false],
  ["games/2048/game", "../../shell/play", false],
  ["games/2048/game", "../../ui/sound", true],
  ["ui/menu", "../shell/players", false],
  ["shell/play", "../device/storage", false],
  ["shell/play", "../generated/games", false],
  ["shell/play", "@devicescript/settings", false],
  ["device/storage", "@devicescript/settings", true],
  ["device/storage", "../../sim/clock", false],
  ["handheld", "./simulator/launch", false],
])("%s may import %s: %s", async (file, source, allowed) => {
  expect(await complaints(file, `import { thing } from "${source}"`)).toHaveLength(allowed ? 0 : 1)
})
