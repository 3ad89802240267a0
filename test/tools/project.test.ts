import { existsSync, mkdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { codeSize } from "../../lib/program"
import { loadBoard } from "../../tools/boards/load"
import { generatedSources } from "../../tools/build/sources"
import { PACKAGE_ROOT } from "../../tools/paths"
import { loadProject } from "../../tools/project"
import { brick, expectRefusal } from "../support/brick"
import { folderWith } from "../support/folder"
import { atHome, simulator } from "../support/handheld"

test("devicescript.json chooses the board, and the games that are built in", async () => {
  const cwd = folderWith('{"board": "pico-oled", "games": ["2048"], "link": false}')
  expect((await brick(["build"], { cwd })).status).toBe(0)
  expect(["pico-oled", "pico-5110"].map((id) => existsSync(join(cwd, `dist/${id}.devs`)))).toEqual([
    true,
    false,
  ])

  const bytes = readFileSync(join(cwd, "dist/simulator.devs"))
  expect(codeSize(bytes)).toBeLessThan(codeSize(simulator.bytes) - 10_000)
  const handheld = atHome({ program: { bytes, debug: undefined } })
  const titles = ["2048", "Settings", "2048"]
  expect(titles.filter((title, i) => handheld.keys(i ? "down" : "").shows(title, "bold"))).toEqual(
    titles,
  )
  expectRefusal(await brick(["run", "--open", "snake"], { cwd }), /not built in.*2048, 2048-plain/)
})

test("it is found from a folder below, and may have a byte-order mark, comments and a last comma", () => {
  const root = folderWith('\ufeff{\r\n  // mine\r\n  "games": ["snake",],\r\n}')
  mkdirSync(join(root, "below"))
  const project = loadProject(join(root, "below"))
  expect([project.root, project.board, [...project.games.keys()]]).toEqual([
    root,
    "pico-5110",
    ["snake"],
  ])
})

test.each([
  ['{"games": ["snake"]\n"board": "x"}', /comma expected at line 2, column 1/],
  ["", /value expected at line 1/],
  ["[]", /one object/],
  ['{"relay": "https://example.test"}', /"relay" must be .* wss:\/\/ or ws:\/\/.* not "https/],
  ['{"relay": "ws://"}', /"relay" must be a broker's WebSocket address/],
  ['{"relay": 8450}', /"relay" must be .* not 8450/],
  ['{"game": ["snake"]}', /"game" is no setting. Use board, games/],
  ['{"games": "snake"}', /"games" must be a list/],
  ['{"games": [2048]}', /names in quotes/],
  ['{"games": ["tetris"]}', /no game "tetris". Choose from .*snake/],
  ['{"games": ["dragon"]}', /move it to "stories"/],
  ['{"games": ["snake", "snake"]}', /"snake" twice/],
  ['{"games": ["snake"], "games": ["2048"]}', /"games" is set twice/],
  ['{"games": []}', /nothing is built in/],
  ['{"games": ["snake"], "board": "../x"}', /no board "..\/x".*pico-5110/],
  ['{"games": ["snake"], "link": "no"}', /true or false/],
  ['{"stories": ["lost.ink"]}', /no story "lost.ink"/],
  ['{"games": ["./games/lost"]}', /no game ".\/games\/lost".*a folder with a game.ts/],
  ['{"games": ["snake"], "board": "lost.ts"}', /no board "lost.ts"/],
  ['{"games": ["snake"], "name": " "}', /"name" must be some text/],
  ['{"games": ["snake"], "start": 2048}', /"start" must be some text/],
  ['{"games": ["snake"], "start": "2048"}', /"start": "2048" is not built in. Use one of snake/],
])("%j is refused", (manifest, message) => {
  expect(() => loadProject(folderWith(manifest))).toThrow(message)
})

test("the command gives such a mistake one line, whatever the text holds", async () => {
  const cwd = folderWith('{"games": ["a\\nb\\u001b[2J\\u009b"]}')
  const result = await brick(["build"], { cwd })
  expectRefusal(result, /devicescript.json: there is no game "a\\nb\\u001b\[2J\\u009b"/)
})

const GAME = 'export const game = { id: "bats" }'
const TALE = "Knock?\n* [Yes] Come in.\n-> END\n"

test("paths may have either kind of slash", () => {
  const files = { "games/bats/game.ts": GAME, "tales/cave.ink": TALE, "boards/mine.ts": "" }
  const read = (slash) => {
    const [games, stories, board] = [".|games|bats", "tales|cave.ink", ".|boards|mine.ts"].map(
      (path) => path.replaceAll("|", slash),
    )
    const root = folderWith({ games: [games], stories: [stories], board }, files)
    const project = loadProject(root)
    const paths = [project.games.get("bats").folder, project.stories[0], project.board]
    return paths.map((path) => path.slice(root.length))
  }
  expect(read("\\")).toEqual(read("/"))
})

test.each([
  [undefined, ""],
  ["bats", "bats"],
  ["./games/flying", "bats"],
  ["cave", "cave"],
  ["tales/cave.ink", "cave"],
])('"start": %j opens %j', (start, id) => {
  const files = { "games/flying/game.ts": GAME, "tales/cave.ink": TALE }
  const root = folderWith({ games: ["./games/flying"], stories: ["tales/cave.ink"], start }, files)
  expect(generatedSources(loadProject(root)).get("src/generated/games.ts")).toContain(
    `START: string = "${id}"`,
  )
})

test.each([
  ["UTF-8", (text) => Buffer.from(`\ufeff${text}`)],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["UTF-16, high byte first", (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
  ["Windows-1252", (text) => Buffer.from(text.replace("’", "\x92"), "latin1")],
])("a board file of the project's own may be in %s", async (_, encode) => {
  const text = readFileSync(join(PACKAGE_ROOT, "boards/pico-5110.ts"), "utf8")
    .replace(/title: ".*"/, 'title: "Zoë’s"')
    .replace("Ω", "\\u03a9")
    .replaceAll("\n", "\r\n")
  const root = folderWith({ games: ["snake"], board: "mine.ts" }, { "mine.ts": encode(text) })
  expect(await loadBoard(loadProject(root).board)).toEqual({
    ...(await loadBoard("pico-5110")),
    id: "mine",
    title: "Zoë’s",
  })
})

test("a mistake in such a file is given with its line", async () => {
  const root = folderWith({}, { "mine.ts": "\nexport const board = {{" })
  await expect(loadBoard(join(root, "mine.ts"))).rejects.toThrow(/mine.ts:2: Expected/)
})
