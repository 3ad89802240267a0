import { chmodSync, mkdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { cachePath } from "../../tools/paths"
import { brick, expectRefusal, scratchFolder } from "../support/brick"
import { scratchCheckout } from "../support/checkout"
import { folderWith } from "../support/folder"
import { open } from "../support/handheld"
import { servePage } from "../support/programs"

// Permissions do not stop root, so these paths have a file where a folder is needed.

function impossibleCache() {
  const file = join(scratchFolder(), "file")
  writeFileSync(file, "")
  return { BRICK_CACHE: join(file, "cache") }
}

test("with no cache, a project with a story is still made, built and tested", async () => {
  const options = { cwd: folderWith({ stories: ["dragon"], link: false }), env: impossibleCache() }
  expect((await brick(["new", "game", "catch"], options)).stderr).toBe("")
  const { status, stdout, stderr } = await brick(["test"], options)
  expect([status, stderr, stdout]).toEqual([0, "", expect.stringMatching(/pass [1-9]/)])
})

test("what cannot do without the cache says what to set", async () => {
  const env = impossibleCache()
  for (const args of [["run", "--saves", join(env.BRICK_CACHE, "saves.json")], ["debug"]]) {
    const result = await brick(args, { env })
    expectRefusal(result, /the cache folder ".*cache" cannot be used .* Set BRICK_CACHE/)
  }
})

test("a clone that cannot be written to runs, and serves the page", async () => {
  const root = scratchCheckout()
  writeFileSync(join(root, "dist"), "")
  mkdirSync(join(root, "src/generated"), { recursive: true })
  const stale = ["src/games/2048/assets.ts", "src/generated/games.ts"].map((path) =>
    join(root, path),
  )
  for (const file of stale) {
    writeFileSync(file, "// Written by the build. Out of date.\n")
    chmodSync(file, 0o444)
  }
  const options = { root, cwd: root, env: { BRICK_CACHE: cachePath() } }
  const { stdout, stderr } = await brick(["run", "--open", "2048", "--seed", "1"], options)
  expect([stderr, stdout]).toEqual(["", `${open("2048").frame}\n`])
  expect(await (await fetch(await servePage(root))).text()).toContain('id="payload"')
  for (const file of stale) expect(readFileSync(file, "utf8")).toContain("Out of date")
})
