import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { brick, expectRefusal, scratchFolder } from "../support/brick"
import { scratchCheckout } from "../support/checkout"

test.each([
  [["run", "--keys", "up jump"], /word 2, "jump", is no key/],
  [["run", "--open", "tetris"], /"tetris" is not built in. Use one of .*tail-bite/],
  [["run", "--seed", "1.5"], /no seed/],
  [["run", "--from", "{}"], /Add --open/],
  [["run", "--open", "2048", "--from", "{board"], /not a JSON object/],
  [["run", "--png", "."], /is a folder/],
  [["run", "--tarce"], /unknown option.*--trace/],
  [["run", "--keys"], /argument missing/],
  [["run", "--saves", "s.json", "--png", "./s.json"], /--saves and --png are both/],
  [["flash", "--firmware", "f.uf2", "--out", "f.uf2"], /--firmware and --out are both/],
  [["fly"], /unknown command/],
])("brick %j is refused in one line", async (args, cause) => {
  expectRefusal(await brick(args, { cwd: scratchFolder() }), cause)
})

test("a game that throws makes the run fail, with its source lines", async () => {
  const root = scratchCheckout()
  const file = join(root, "src/games/2048/game.ts")
  writeFileSync(
    file,
    readFileSync(file, "utf8").replace("const slid =", 'if (puzzle) throw new Error("boom")\n$&'),
  )
  const { status, stderr } = await brick(["run", "--open", "2048", "--keys", "left"], {
    root,
    cwd: root,
  })
  expect(stderr).toMatch(/boom[^]*src\/games\/2048\/game.ts:\d+/)
  expect(status).toBe(1)
})
