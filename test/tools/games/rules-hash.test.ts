import { expect, test } from "vitest"
import { rulesHash } from "../../../tools/games/rules-hash"

const FILES = {
  "game.ts":
    'import "./rules"\nimport "./view"\nexport const game = { rivals: [], help: "Hit it" }',
  "rules.ts":
    'import { SPEEDS } from "./assets"\nimport { WIDTH } from "./court"\n' +
    "export const speed = (n: number) => Math.min(SPEEDS[n], WIDTH)\nconst NAME = `a\nb`\n",
  "court.ts": "export const WIDTH = 84",
  "view.ts": 'import { BALL } from "./assets"',
  "assets.ts": "export const SPEEDS = hex`0102`\nexport const BALL = hex`ff`\n",
}

function hashOf(file = "", from: string | RegExp = "", to = "", staged = "games/pong") {
  const sources = Object.entries(FILES).map(([path, text]): [string, string] => {
    const edited = path === file ? text.replace(from, to) : text
    if (path === file) expect(edited).not.toBe(text)
    return [`${staged}/${path}`, edited]
  })
  return rulesHash({ folder: "", staged, entry: "game" }, new Map(sources))
}

test.each([
  ["a comment", "rules.ts", "export", "// Faster.\n/* Much. */ export"],
  ["line ends", "rules.ts", /\n/g, "\r\n"],
  ["quotes", "rules.ts", /"/g, "'"],
  ["a formatter's commas and semicolons", "rules.ts", "WIDTH)", "\n  WIDTH,\n);"],
  ["the view", "view.ts", "BALL", "BALL, SPEEDS"],
  ["art", "assets.ts", "ff", "0f"],
  ["Help", "game.ts", "Hit", "Miss"],
])("the hash of the rules stays through a change of %s", (_, file, from, to) => {
  expect(hashOf(file, from, to)).toBe(hashOf())
})

test("the hash does not depend on where the game's folder is", () => {
  expect(hashOf("", "", "", "borrowed/pong")).toBe(hashOf())
})

test.each([
  ["the rules", "rules.ts", "min", "max"],
  ["a file that they import", "court.ts", "84", "80"],
  ["a table that they name", "assets.ts", "0102", "0103"],
])("the hash changes with %s", (_, file, from, to) => {
  expect(hashOf(file, from, to)).not.toBe(hashOf())
})

test("a game for one has no hash", () => {
  expect(hashOf("game.ts", "rivals: [], ", "")).toBeUndefined()
})
