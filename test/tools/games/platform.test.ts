import { join } from "node:path"
import { expect, test } from "vitest"
import { listFiles, readText } from "../../../tools/files"
import { stockGames } from "../../../tools/games/source"
import { PACKAGE_ROOT } from "../../../tools/paths"

const PLATFORM = "bin boards lib services sim site src templates tools".split(" ")

/** Where a stock game may be named, and why. */
const EXCEPTIONS = {
  "src/games/": "the games' own folders",
  "src/generated/": "the list of what is built in",
  "tools/released/": "names that a release promised",
  "src/simulator/older-replays.ts": "a released format of replay",
  "tools/bench/": "the budgets are stated for stock games",
  "tools/docs/pictures.ts": "the README's pictures are of stock games",
}

/** Ids that are everyday words too. Only their quoted or capitalised use, or their folder, counts. */
const EVERYDAY: Record<string, string> = {
  pairs: String.raw`["'/]pairs["'/]|\w Pairs\b`,
  2048: String.raw`["'/]2048["'/]|--open 2048|[a-z]2048`,
}

test("the platform names no stock game", () => {
  const patterns = [...stockGames().keys()].map((id) =>
    id in EVERYDAY ? new RegExp(EVERYDAY[id]) : new RegExp(id.replace("-", ".?"), "i"),
  )
  const names = (text) => patterns.some((pattern) => pattern.test(text))
  expect(["visitDuel()", "Tail Bite", 'id === "2048"', "SNAKE_ICON"].every(names)).toBe(true)

  const naming = PLATFORM.flatMap((folder) =>
    listFiles(join(PACKAGE_ROOT, folder), "").map((file) => `${folder}/${file}`),
  ).filter((path) => names(path) || names(readText(join(PACKAGE_ROOT, path))))
  const exceptions = Object.keys(EXCEPTIONS)
  expect(naming.filter((path) => !exceptions.some((start) => path.startsWith(start)))).toEqual([])
})
