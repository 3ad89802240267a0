import { readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { listingsOf } from "../../../lib/saves/keys"
import { jsonRecord } from "../../../lib/saves/records"
import { parseReplacement } from "../../../lib/saves/replacement"
import { backUp } from "../../../lib/usb/saves"
import { buildSimulator } from "../../../tools/build/program"
import { countScoreTables } from "../../../tools/build/score-tables"
import { loadProject } from "../../../tools/project"
import { folderWith } from "../../support/folder"
import { atHome } from "../../support/handheld"
import { plugIn } from "../../support/restoring"
import { hexOf } from "../../support/usb"

const values = (count) => JSON.stringify(Array.from({ length: count }, (_, at) => `v${at}`))
const projectWith = (options, rules = "") =>
  folderWith(
    { games: ["./games/dive"] },
    {
      "games/dive/game.ts": `import { Game } from "pocket-brick"\nexport const game: Game = { id: "dive", options: [${options}] }`,
      "games/dive/rules.ts": rules,
      "games/dive/icon.txt": "= icon\n#",
    },
  )
const count = (options, rules = "") =>
  countScoreTables(join(projectWith(options, rules), "games/dive"))

test("the build refuses more than ten tables of top scores, and says where", async () => {
  const project = loadProject(projectWith(`{ ownScores: true, values: ${values(12)} }`))
  await expect(async () => buildSimulator(project)).rejects.toThrow(
    /game\.ts:2: this option has ownScores and 12 values, and a game can have 10/,
  )
})

test.each([
  ["values: LEVELS", `export const LEVELS = ${values(11)}`],
  ["values", `export const values = ${values(11)} as string[]`],
  ['values: [...EASY, "Hard"]', `export const EASY = ${values(10)}`],
  ["values: LEVELS.map(nameOf)", `export const LEVELS = ${values(11)}`],
])("eleven are found in { %s }", (field, rules) => {
  expect(() => count(`{ ownScores: true, ${field} }`, rules)).toThrow("11 values")
})

test.each([
  [`{ ownScores: true, values: ${values(10)} }`, 10],
  [`{ values: ${values(12)} }`, 1],
  [`{ ownScores: false, values: ${values(12)} }`, undefined],
  [`{ values: ["a"] }, { ownScores: true, values: ${values(12)} }`, undefined],
  [`{ ownScores: true, values: levelNames() }`, undefined],
])("%s is let through", (options, tables) => expect(count(options)).toBe(tables))

test("saves that such a game has written open, and go to a board and back", async () => {
  const file = new URL("../../fixtures/twelve-score-tables.json", import.meta.url)
  const saves = parseReplacement(readFileSync(file, "utf8"), "it")
  expect(saves.has("s10deep-divers")).toBe(true)
  expect(listingsOf(saves).map(([id]) => id)).toEqual(["deep-divers"])
  const played = atHome({ saves }).pick("2048").pick("New game").keys("pause wait:600")
  expect(hexOf(played.saves)["s10deep-divers"]).toBe(hexOf(saves)["s10deep-divers"])

  const { board, put } = await plugIn()
  await put(saves)
  expect(hexOf(await backUp(board, []))).toMatchObject(hexOf(saves))
})

test("a shorter id's eleventh table is not taken for another game's second", () => {
  const saves = new Map([
    ["index0", jsonRecord("index0", [1e9, [["dive", 12, 0]]])],
    ["s10dive", jsonRecord("s10dive", [5, "ADA"])],
  ])
  expect(listingsOf(saves)).toEqual([["dive", 12, 0]])
})
