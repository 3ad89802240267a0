import { join, relative } from "node:path"
import satisfies from "semver/functions/satisfies.js"
import { expect, test } from "vitest"
import { idWarnings } from "../../../tools/games/id-warnings"
import { gamePackage } from "../../../tools/games/package-json"
import { PACKAGE_VERSION } from "../../../tools/paths"
import { builtInGames, loadNamed, loadProject } from "../../../tools/project"
import { folderWith } from "../../support/folder"

const game = (id) => `export const game = { id: "${id}" }`
const needing = (fields) => JSON.stringify({ name: "next", ...fields })

const INSTALLED = Object.fromEntries(
  Object.entries({
    "bats/game.ts": game("bats"),
    "bats/package.json":
      '\ufeff{ "name": "bats", "exports": {}, "engines": { "pocket-brick": "^0.9" } }',
    "@ada/arcade/package.json":
      '{ "name": "@ada/arcade", "peerDependencies": { "pocket-brick": "file:x" } }',
    "@ada/arcade/devicescript.json":
      '{ "games": ["2048", "./games/owls", ".\\\\games\\\\moths", "../../bats"], "later": 1, }',
    "@ada/arcade/games/owls/game.ts": game("owls"),
    "@ada/arcade/games/moths/game.ts": game("moths"),
    "more-bats/game.ts": game("bats"),
    "a-library/package.json": "{}",
    "next/game.ts": game("next"),
    "next/package.json": needing({ engines: { "pocket-brick": ">=99.1" } }),
    "next-peer/package.json": needing({ peerDependencies: { "pocket-brick": "^99" } }),
    "typo/package.json": needing({ engines: { "pocket-brick": "the latest" } }),
  }).map(([path, text]) => [`node_modules/${path}`, text]),
)

test.each([
  [["bats"], { bats: "bats" }],
  [["@ada/arcade"], { owls: "@ada/arcade/games/owls", moths: "@ada/arcade/games/moths" }],
  [["@ada/arcade/games/moths"], { moths: "@ada/arcade/games/moths" }],
])('"games": %j finds what is installed above the project', (games, folders) => {
  const above = folderWith(
    {},
    { ...INSTALLED, "mine/devicescript.json": JSON.stringify({ games }) },
  )
  const found = [...loadProject(join(above, "mine")).games].map(([id, { folder }]) => [
    id,
    relative(join(above, "node_modules"), folder).replaceAll("\\", "/"),
  ])
  expect(found).toEqual(Object.entries(folders))
})

test.each([
  [["bats", "more-bats"], /"bats" and "more-bats" both have the id "bats"/],
  [["next"], /"next" needs a newer Pocket Brick: ">=99.1", and this is \d/],
  [["./node_modules/next"], /needs a newer Pocket Brick/],
  [["next-peer/games/any"], /needs a newer Pocket Brick: "\^99"/],
  [["typo"], /package.json: "the latest" in "engines" is no range/],
  [["a-library"], /"a-library" holds no game/],
  [["@ada/absent"], /no game "@ada\/absent".*npm install/],
  [["bats-0.1.0.tgz"], /Give that file to npm install/],
])('"games": %j is refused', (games, cause) => {
  expect(() => loadProject(folderWith({ games }, INSTALLED))).toThrow(cause)
})

test("a new game asks for this release or a later one, since it may use what 1.0 lacks", () => {
  const { engines } = JSON.parse(gamePackage("bats"))
  expect(
    ["1.0.0", PACKAGE_VERSION, "2.0.0"].map((v) => satisfies(v, engines["pocket-brick"])),
  ).toEqual([false, true, true])
})

test.each([
  [true, [expect.stringMatching(/mine.game.ts: the cable's own game has the id "duel" too/)]],
  [{ duel: false }, []],
  [false, []],
])('with "link": %j, a game of your own with the id "duel" is built in', (link, warnings) => {
  const root = folderWith({ games: ["./mine"], link }, { "mine/game.ts": game("duel") })
  const project = loadProject(root)
  expect(builtInGames(project).get("duel").folder).toBe(join(root, "mine"))
  expect(idWarnings(project)).toEqual(warnings)
})

test("a stock game that is newer than version 1.0 does not take the place of a project's own", () => {
  const own = {
    "games/mancala/game.ts": game("mancala"),
    "pairs/game.ts": game("pairs"),
    "snake/game.ts": game("adder"),
  }
  const root = folderWith({ games: ["./games/mancala", "pairs", "snake", "duel"] }, own)
  const project = loadProject(root)
  expect([...project.games.values()].map(({ staged }) => staged)).toEqual([
    "games/mancala",
    "pairs",
    "src/games/snake",
    "src/games/snake",
  ])
  expect(idWarnings(project)).toEqual([])
  expect(() => loadProject(folderWith({ games: ["./games/mancala", "mancala"] }, own))).toThrow(
    /both have the id "mancala"/,
  )
})

test("brick play takes a package, a game's folder, a stock game or a project's folder", () => {
  const root = folderWith(
    { games: ["snake"] },
    {
      ...INSTALLED,
      "fox/game.ts": game("fox"),
      "den/devicescript.json": '{"games": ["../fox", "2048"]}',
    },
  )
  const played = (name) => {
    const project = loadNamed(name, root)
    return [project.name, project.start, ...project.games.keys()]
  }
  expect(played("bats")).toEqual(["bats", "bats", "bats"])
  expect(played("@ada/arcade")).toEqual(["@ada/arcade", undefined, "owls", "moths"])
  expect(played("./fox/")).toEqual(["fox", "fox", "fox"])
  expect(played("2048")).toEqual(["2048", "2048", "2048"])
  expect(played("den")).toEqual([undefined, undefined, "fox", "2048"])
  expect(() => played("absent")).toThrow(/^there is no game "absent"/)
})
