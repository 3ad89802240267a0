import { expect, test } from "vitest"
import { codeSize } from "../../../lib/program"
import { buildBoard } from "../../../tools/boards/build"
import { loadBoard } from "../../../tools/boards/load"
import { codeByFolder } from "../../../tools/build/sizes"
import { loadProject } from "../../../tools/project"
import { withGame } from "../../support/custom-program"
import { folderWith } from "../../support/folder"
import { powerOn, simulator } from "../../support/handheld"

const gameWith = (body, draw) => `import { Game } from "../../core/game"
${body}
const idle = (): number => 0
export const game: Game = {
  id: "extra", title: "Extra", icon: hex\`010100\`, help: "", start: idle, load: idle, press: idle, tick: idle,
  save: (): number[] => [], draw: (): void => { ${draw} },
}`

test("code by folder adds up to the program's code", () => {
  const folders = codeByFolder(simulator)
  expect(folders.reduce((sum, [, size]) => sum + size, 0)).toBe(codeSize(simulator.bytes))
  expect(folders.filter(([, size]) => size <= 0)).toEqual([])
})

test("too much code is refused with how much, and what to leave out", async () => {
  const names = Array.from({ length: 20 }, (_, i) => `part${i}`)
  const lines = Array.from({ length: 200 }, (_, i) => `total += total * ${1000 + i}`).join("\n")
  const body = `let total = 1\n${names.map((name) => `function ${name}(): void {\n${lines}\n}`).join("\n")}`
  await expect(
    withGame(gameWith(body, names.map((name) => `${name}()`).join(";"))),
  ).rejects.toThrow(
    /code is [\d,]+ bytes over the VM's limit of 65,536. In devicescript.json, leave out "extra" \(4\d,\d+ bytes\), or .*"2048"/,
  )
})

test("too much data is refused likewise, with the cable's size as it is today", async () => {
  const body = `const BIG = hex\`${"01".repeat(57_000)}\`\nconst MORE = hex\`${"02".repeat(20_000)}\``
  const source = gameWith(body, "console.log(BIG[0], MORE[0])")
  const files = {
    "extra/game.ts": source
      .replace("../../core/game", "pocket-brick")
      .replace("press: idle", "press: (): void => {}"),
  }
  const project = loadProject(folderWith({ games: ["./extra", "snake"] }, files))
  const pico = await loadBoard("pico-5110")
  const [whole, smaller] = [project, { ...project, link: false }].map(
    async (project) => (await buildBoard(project, pico)).bytes.length,
  )
  const cable = ((await whole) - (await smaller)).toLocaleString("en")
  const { message } = await buildBoard(project, { ...pico, module: "rp2040" }).catch(
    (error) => error,
  )
  expect(message).toMatch(/bytes over the 110,464/)
  expect(message).toMatch(/The most data is in extra \(77,00\d bytes\), .* set flashMB/)
  expect(message).toContain(`the cable, which takes ${cable}.`)
})

test("a compile error names its file and line", async () => {
  await expect(withGame(gameWith("", "missing()"))).rejects.toThrow(
    /src\/games\/extra\/game.ts:6:\d+: Cannot find name 'missing'/,
  )
})

test("a panic's stack has source lines", async () => {
  const program = await withGame(
    gameWith("function spin(): void {\n  while (true) idle()\n}", "spin()"),
  )
  expect(() => powerOn({ program, expectErrors: true, launch: { game: "extra" } })).toThrow(
    /InfiniteLoop[^]*at spin \(src\/games\/extra\/game.ts:3\)[^]*at runGame \(src\/shell\/playing\/game-loop.ts:\d+\)/,
  )
})
