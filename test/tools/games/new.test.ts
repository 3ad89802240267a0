import { readdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { Command } from "commander"
import { expect, test, vi } from "vitest"
import { register } from "../../../tools/commands/new"
import { projectPackage } from "../../../tools/games/package-json"
import { projectFiles } from "../../../tools/games/scaffold"
import { loadProject } from "../../../tools/project"
import { runTests } from "../../../tools/testing/run"
import { scratchFolder } from "../../support/brick"
import { folderWith } from "../../support/folder"

function newGame(cwd, name, ...flags) {
  vi.spyOn(process, "cwd").mockReturnValue(cwd)
  vi.spyOn(console, "log").mockImplementation(() => {})
  try {
    const program = new Command()
    register(program)
    program.parse(["new", "game", name, ...flags], { from: "user" })
  } finally {
    vi.restoreAllMocks()
  }
}

test.each([
  ["Catch!", /cannot name a game/],
  ["../escape", /cannot name a game/],
  ["twelve-chars", /up to 11/],
  ["snake", /taken/],
  ["duel", /taken/],
])("the name %s is refused, and nothing is written", (name, cause) => {
  const folder = scratchFolder()
  expect(() => newGame(folder, name)).toThrow(cause)
  expect(readdirSync(folder)).toEqual([])
})

test("a newer stock game's name is free, as it was in version 1.0, unless the project lists that game", () => {
  const root = scratchFolder()
  newGame(root, "pairs")
  expect(readdirSync(join(root, "games"))).toContain("pairs")
  expect(() => newGame(folderWith({ games: ["pairs"] }), "pairs")).toThrow(/taken/)
})

test("in a folder that is in use, it adds to what is there and replaces nothing", () => {
  const root = folderWith('{\n  // Mine\n  "games": ["snake"]\n}', {
    "package.json": '{ "scripts": { "start": "node app.js", "test": "echo no test specified" } }',
    "tsconfig.json": "{}",
    ".gitignore": "dist/",
    ".vscode/launch.json": "{}",
  })
  newGame(root, "bats")
  newGame(join(root, "games"), "owls")
  expect(() => newGame(root, "bats")).toThrow(/taken/)

  const read = (file) => readFileSync(join(root, file), "utf8")
  expect(read("devicescript.json")).toBe(
    '{\n  // Mine\n  "games": ["snake", "./games/bats", "./games/owls"]\n}',
  )
  expect(JSON.parse(read("package.json")).scripts).toMatchObject({
    start: "node app.js",
    test: "brick test",
  })
  expect([read("tsconfig.json"), read(".vscode/launch.json")]).toEqual(["{}", "{}"])
  expect(read("games/tsconfig.json")).toContain('"../.devicescript/types')
  expect(read(".gitignore")).toBe("dist/\nnode_modules/\n.devicescript/\n/games/*/assets.ts\n")
})

test("the package that it makes needs no file of this computer", () => {
  const installed = '{"dependencies": {"pocket-brick": "file:../b.tgz"}}'
  const made = JSON.parse(projectPackage(installed, "package.json", "bats"))
  expect([made.name, made.version]).toEqual(["pocket-brick-bats", "0.1.0"])
  expect([made.dependencies, made.devDependencies]).toEqual([
    {},
    { "pocket-brick": "file:../b.tgz" },
  ])
})

test.each([
  [false, false],
  [true, true],
])(
  '--two gives the cable to a project with "link": %j, and takes nothing away',
  (link, memories) => {
    const root = folderWith({ link }, { "tsconfig.json": "{}", "games/tsconfig.json": "{}" })
    newGame(root, "rally", "--two")
    const project = loadProject(root)
    expect([project.link, project.memories]).toEqual([true, memories])
  },
)

test("an older project's tsconfig.json gets the path of a tracer's types", () => {
  const paths = { "pocket-brick/testing": ["./.devicescript/types/testing.d.ts"] }
  const root = folderWith({}, { "tsconfig.json": JSON.stringify({ compilerOptions: { paths } }) })
  const written = projectFiles(root, "rally").get(join(root, "tsconfig.json"))
  expect(JSON.parse(written).compilerOptions.paths).toEqual({
    ...paths,
    "pocket-brick/trace": ["./.devicescript/types/trace.ts"],
  })
})

test("brick test fails when a test does, and explains an import that Node cannot have", async () => {
  const root = folderWith({ games: ["snake"] })
  const file = join(root, "a.test.ts")
  const run = (code) => {
    writeFileSync(file, code)
    return runTests(loadProject(root), [file], "ignore")
  }
  expect(await run('import test from "node:test"\ntest("no", () => { throw 1 })')).toBe(false)
  await expect(run('import { screen } from "pocket-brick"\nscreen.fill(0)')).rejects.toThrow(
    /a.test.ts:1: "screen": only the handheld has/,
  )
})
