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
  ["Math.random()", "Math.imul(n, n)"],
])("`%s` is banned, and `%s` is not", async (trap, safe) => {
  expect(await complaints("core/random", DECLARED + trap)).toHaveLength(1)
  expect(await complaints("core/random", DECLARED + safe)).toEqual([])
})

const MISREAD = [
  "class Ball { dx = 0; serve() { this.dx = 0.75 } move() { if (this.dx) n } }",
  "class Ball { dx = 0.75; move() { while (n > 0 && this.dx) n } }",
  "class Ball { constructor(public dx: number) {} } !new Ball(n / 2).dx",
  "let dx = 1; dx *= 0.9; dx ? 1 : 0",
  "let dx = 1; dx /= 2; dx % 2",
  "let dx = 0; function f() { if (dx) n } function g() { dx = -Math.sqrt(n) }",
  "function f(dx: number) { return dx || 1 } f(0.5)",
  "function half(x: number) { return x / 2 } if (half(n)) n",
  "const twice = (x: number) => x * 2; if (twice(0.25)) n",
  "interface Ball { dx: number } const ball: Ball = { dx: 0.75 }; if (ball.dx) n",
  "function f(ball: { dx: number }) { if (ball.dx) n } const one = { dx: 0.5 }; f(one)",
  "const dx = 0.5; const balls: { dx: number }[] = []; balls.push({ dx }); if (balls[0].dx) n",
  "const ball = { dx: 0.5 }; const { dx } = ball; if (dx) n",
  "const speeds = [1, 0.5]; if (speeds[n]) n",
  "const speeds = [1]; speeds[0] = 0.5; for (const speed of speeds) if (speed) n",
  "const speeds = [1]; speeds.push(0.5); speeds.forEach((speed) => { if (speed) n })",
  "const balls = [{ dx: 0.5 }]; balls.filter((ball) => ball.dx)",
  "interface Mover { speed(): number } class Slow implements Mover { speed() { return 0.5 } } const m: Mover = new Slow(); if (m.speed()) n",
  "const dx = Math.min(n, Math.abs(n * 0.5)); if (dx) n",
]

const SOUND = [
  "class Ball { dx = 0.75; move() { if (this.dx !== 0) n } }",
  "class Ball { x = 0.5 } class Cell { x = 1 } if (new Cell().x) n",
  "const WIDTH = 84; let x = WIDTH / 2; x += 1; x % 2",
  "let x = 0.5; if (Math.floor(x) % 2 || x >> 1 || x | 0) x = 1",
  "function same(x: number) { return x } same(0.5); if (same(n)) n",
  "function down(x: number): number { return x > 0 ? down(x - 1) : 0 } if (down(n)) n",
  "const speeds = [0.5]; if (speeds && speeds.length) n",
]

test("a fraction is followed to where it is misread, and whole numbers are let be", async () => {
  const lines = [...MISREAD, ...SOUND].map((code) => `{ ${code} }`)
  const found = await complaints("core/random", DECLARED + lines.join("\n"))
  const origins = found.map((text) => /can be a fraction.*see random.ts:(\d+)/.exec(text)?.[1])
  expect(origins.map((line) => lines[Number(line) - 1])).toEqual(lines.slice(0, MISREAD.length))
})

test.each([
  ["core/random", "../ui/screen", false],
  ["core/random", "@devicescript/core", false],
  ["games/2048/rules", "../../ui/screen", false],
  ["games/2048/game", "../snake/rules", false],
  ["games/2048/game", "../../shell/play", false],
  ["ui/menu", "../shell/players", false],
  ["ui/menu", "pocket-brick", false],
  ["shell/home", "../core/game", false],
  ["handheld", "./core/game", false],
  ["shell/home", "../device/storage", false],
  ["shell/home", "../generated/games", false],
  ["shell/home", "@devicescript/settings", false],
  ["device/storage", "@devicescript/settings", true],
  ["device/storage", "../../sim/clock", false],
  ["handheld", "./simulator/launch", false],
])("%s may import %s: %s", async (file, source, allowed) => {
  expect(await complaints(file, `import { thing } from "${source}"`)).toHaveLength(allowed ? 0 : 1)
})

test.each([
  ["lib/usb/bus", "../../sim/host/clock", false],
  ["lib/usb/bus", "../../src/ui/screen", false],
  ["lib/usb/bus", "../../src/core/keys", true],
  ["site/main", "../sim/web/desk", false],
  ["site/main", "../lib/errors", true],
  ["sim/web/main", "../../site/task", false],
  ["sim/web/main", "../../tools/files", false],
  ["tools/testing/index", "../bench/soak", false],
  ["tools/bench/soak", "../testing/navigate", true],
])("on the desktop, %s may import %s: %s", async (file, source, allowed) => {
  const code = `export { thing } from "${source}"`
  const [{ messages }] = await eslint.lintText(code, { filePath: `${file}.ts` })
  expect(messages.map(({ ruleId }) => ruleId)).toEqual(allowed ? [] : ["desktop/layers"])
})
