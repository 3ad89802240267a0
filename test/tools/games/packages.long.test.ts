import { readdirSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { remove } from "../../../tools/files"
import { PACKAGE_ROOT } from "../../../tools/paths"
import { brick, scratchFolder, shell } from "../../support/brick"
import { folderWith } from "../../support/folder"
import { eventually, startNode } from "../../support/programs"

const listing = (folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll("\\", "/"))
    .sort()

/** Makes a game in a folder, packs it and deletes the folder. Returns the tarball. */
async function packNew(cwd, name, packed) {
  expect(await brick(["new", "game", name], { cwd })).toMatchObject({ status: 0, stderr: "" })
  const shelf = scratchFolder()
  const file = await shell(`npm pack ${packed} --silent --pack-destination "${shelf}"`, cwd)
  remove(cwd)
  return join(shelf, file.trim())
}

test("a new game is packed, installed in another project, built in and played", async () => {
  const tarballs = [
    await packNew(scratchFolder(), "catch", "."),
    await packNew(
      folderWith({}, { "package.json": '{"private": true}' }),
      "drips",
      "./games/drips",
    ),
  ]
  const cwd = folderWith(
    { games: ["pocket-brick-catch", "pocket-brick-drips"], link: false },
    { "package.json": "{}" },
  )
  await shell(`npm install --offline --no-audit --no-fund "${tarballs.join('" "')}"`, cwd)
  const installed = listing(join(cwd, "node_modules"))
  expect(installed).toContain("pocket-brick-catch/games/catch/sprites.txt")
  expect(installed.filter((path) => /catch\/.*(assets.ts|tsconfig)|\/\.\w/.test(path))).toEqual([])

  for (const id of ["catch", "drips"]) {
    const run = await brick(["run", "--open", id, "--trace", "--keys", "wait:2000"], { cwd })
    expect(run).toMatchObject({ status: 0, stderr: "" })
    const { state } = JSON.parse(run.stdout.trim().split("\n").at(-1))
    expect(state[3], "the score").toBe(1)
  }

  const args = ["play", "pocket-brick-catch", "--no-open", "--port", "0"]
  const server = startNode([join(PACKAGE_ROOT, "bin/brick.js"), ...args], { cwd })
  await eventually(server.output).toContain("Ctrl+C")
  expect(server.output()).not.toMatch(/brick:|warning/)
  const page = await fetch(/http:\S+/.exec(server.output())[0])
  expect(await page.text()).toContain("<title>pocket-brick-catch<")
  expect(listing(join(cwd, "node_modules"))).toEqual(installed)
})
