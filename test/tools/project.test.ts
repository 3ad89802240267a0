import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { codeSize } from "../../sim/host/program"
import { loadProject } from "../../tools/project"
import { brick, expectRefusal, scratchFolder } from "../support/brick"
import { atHome, simulator } from "../support/handheld"

function folderWith(manifest) {
  const folder = scratchFolder()
  writeFileSync(join(folder, "devicescript.json"), manifest)
  return folder
}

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
])("%j is refused", (manifest, message) => {
  expect(() => loadProject(folderWith(manifest))).toThrow(message)
})

test("the command gives such a mistake one line, whatever the text holds", async () => {
  const cwd = folderWith('{"games": ["a\\nb\\u001b[2J\\u009b"]}')
  const result = await brick(["build"], { cwd })
  expectRefusal(result, /devicescript.json: there is no game "a\\nb\\u001b\[2J\\u009b"/)
})
