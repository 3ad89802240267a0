import { existsSync, readdirSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { buildSimulator } from "../../../tools/build/program"
import { programSources, withoutUnusedTables } from "../../../tools/build/sources"
import { checkProject } from "../../../tools/games/check"
import { declaredId } from "../../../tools/games/declared-id"
import { isReleasedStyle, stockGames } from "../../../tools/games/source"
import { loadProject } from "../../../tools/project"
import { folderWith } from "../../support/folder"
import { powerOn } from "../../support/handheld"

const gameNamed = (id, above = "") => `import { drawSprite, Game } from "pocket-brick"
import { DOT } from "./assets"
${above}
const idle = (): void => {}
export const game: Game = {
  id: "${id}", title: "A game", icon: DOT, help: "", start: idle, load: idle,
  save: (): number[] => [], draw: (): void => drawSprite(DOT, 0, 0),
}`

const folderOf = (path, id, dot = "#.") => ({
  [`${path}/game.ts`]: gameNamed(id),
  [`${path}/art.txt`]: `= dot\n${dot}\n`,
})

test("a project builds another's game beside its own, each with its own sprites", async () => {
  const theirs = join(folderWith({}, folderOf("bats", "bats", ".#")), "bats")
  const root = folderWith(
    { games: ["./games/owls", theirs], link: false },
    folderOf("games/owls", "owls"),
  )
  const program = await buildSimulator(loadProject(root))
  const corner = (game) => powerOn({ program, launch: { game } }).frame.crop(0, 0, 2, 1)
  expect(["owls", "bats"].map(corner)).toEqual(["#.", ".#"])
  expect(existsSync(join(root, "games/owls/assets.ts"))).toBe(true)
  expect(readdirSync(theirs).sort()).toEqual(["art.txt", "game.ts"])

  writeFileSync(join(theirs, "game.ts"), gameNamed("bats", "missing()"))
  await expect(buildSimulator(loadProject(root))).rejects.toThrow(
    `${join(theirs, "game.ts")}:3:1: `,
  )
})

test.each([
  ["./a", "./b", "twin"],
  ["snake", "./b", "snake"],
])("%s and %s are refused when both have the id %s", (first, second, id) => {
  const root = folderWith(
    { games: [first, second] },
    { ...folderOf("a", id), ...folderOf("b", id) },
  )
  expect(() => loadProject(root)).toThrow(`"${first}" and "${second}" both have the id "${id}"`)
})

test.each([
  ['export const game = { id: "a" }', "a"],
  [
    "const row = { id: 'b' }\nexport const game: Game = {\n  // id: 'c',\n  title: '',\n  id: 'a',\n}",
    "a",
  ],
  ['const ID = "a"\nexport const game = { id: ID }', "a"],
  ['const id = "a"\nexport const game = { id, title: "b" }', "a"],
  ['export const game = { options: [{ id: "b" }], help: "Your, id: \'c\'", "id": `a` }', "a"],
  ['export const game = make({ id: "a" })', "a"],
  ['export const game = { id: "a" + 1 }', undefined],
])("the id in %j is %s", (code, id) => {
  expect(declaredId(join(folderWith({}, { "game.ts": code }), "game.ts"))).toBe(id)
})

test("an author's own assets.ts is never overwritten", async () => {
  const root = folderWith({ games: ["./a"] }, { ...folderOf("a", "a"), "a/assets.ts": "// Mine" })
  await expect(buildSimulator(loadProject(root))).rejects.toThrow(/assets.ts: the build keeps/)
})

test("a stock tune is built in only if something plays it", () => {
  const sources = programSources(loadProject(folderWith({ games: ["2048"] })))
  sources.set("src/quiet.ts", 'import { RING_TUNE } from "./generated/tunes"')
  const tunes = withoutUnusedTables(sources, "src/quiet.ts").get("src/generated/tunes.ts")
  expect(tunes.match(/\w+_TUNE/g)).toEqual(["RING_TUNE"])
})

test("the stock games import the module", () => {
  const stock = ["tail-bite", "snake", "2048"].map((id) => stockGames().get(id))
  expect(stock.filter(isReleasedStyle)).toEqual([])
})

test("brick check reports every kind of problem at once, each at its place", async () => {
  const root = folderWith(
    { games: ["./games/a"], stories: ["loop.ink"], link: false },
    {
      ...folderOf("games/a", "a"),
      "games/a/game.ts": gameNamed("a", 'const wrong: number = "1"'),
      "games/a/ball.ts":
        "export class Ball { dx = 0\nserve() { this.dx = 0.75 }\nmove() { if (this.dx) return } }",
      "games/a/excused.ts": "let dx = 0.5\n// eslint-disable-next-line brick/traps\nif (dx) dx = 0",
      "games/a/strays.ts": [
        'import { sleep } from "@devicescript/core"',
        'export * from "../../src/ui/menu"',
        'import "pocket-brick/testing"',
        'type Other = import("../b/game").Other',
      ].join("\n"),
      "games/a/noisy.ts": 'export { playTune } from "pocket-brick"',
      "games/a/deep/rules.ts": [
        'import { Game, Random } from "pocket-brick"',
        'import { DOT } from "../assets"',
        'import { screen } from "pocket-brick"',
        'import { playTune } from "../noisy"',
      ].join("\n"),
      "games/a/game.test.ts": 'import "node:fs"',
      "games/a/cover.jpg": "",
      "loop.ink":
        "-> again\n== again\nRound.\n+ [On] -> again\n* [In] -> pit\n== pit\nStuck.\n+ [Wait] -> pit\n",
    },
  )
  const { problems, warnings } = await checkProject(loadProject(root))
  expect(problems.map((problem) => problem.replaceAll("\\", "/"))).toEqual(
    [
      /games\/a\/game.ts:3:7: Type 'string' is not assignable/,
      /deep\/rules.ts:3:1: Rules run in Node too, and this brings in screen/,
      /deep\/rules.ts:4:1: .*brings in playTune/,
      ...[1, 2, 3, 4].map((line) => new RegExp(`strays.ts:${line}:\\d+: A game imports only`)),
      /loop.ink: a reader can get stuck/,
    ].map((pattern) => expect.stringMatching(pattern)),
  )
  expect(warnings).toEqual([expect.stringContaining("cover.jpg is not built in")])
})

test("games written for version 1.0 can still import every table that it had", () => {
  const released = {
    sprites: `TILE BOARD CORNER_ARROW TAIL_BITE_ICON SNAKE_ICON TILES_ICON SETTINGS_ICON RIVAL_SKIN
      DUEL_BADGE CRASH_MARK DUEL_ICON MEMORIES_ICON LOGO THE_END PASSCODE_DOT SNAKE_SKIN FOOD
      BONUS_CREATURE FIELD_WALL`,
    tunes: `BONUS_TUNE CLICK_TUNE CRASH_TUNE DANGER_TUNE DOOM_TUNE EAT_TUNE FOUND_TUNE MERGE_TUNE
      REFUSED_TUNE RING_TUNE SCALE_TUNE TOLL_TUNE VICTORY_TUNE WELCOME_TUNE WIN_TUNE`,
    mazes: "MAZE_NAMES MAZE_WALLS MAZE_PICTURES CELL_X CELL_Y",
    fonts: "TEXT_FONT INVERSE_FONT BOLD_FONT TINY_FONT",
  }
  const sources = programSources(loadProject(folderWith({ games: ["2048"] })))
  for (const [module, names] of Object.entries(released)) {
    const exported = sources.get(`src/generated/${module}.ts`).match(/(?<=export const )\w+/g)
    expect(exported).toEqual(expect.arrayContaining(names.split(/\s+/)))
  }
})
