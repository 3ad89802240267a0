import { expect, test } from "vitest"

test.each([
  ["pocket-brick/board", "boardSchema"],
  ["pocket-brick/sim/boards/board.ts", "boardSchema"],
  ["pocket-brick/sim/board.ts", "boardSchema"],
  ["pocket-brick/sim/host/cable.ts", "linkedPair"],
  ["pocket-brick/sim/host/handheld.ts", "Handheld"],
  ["pocket-brick/sim/cable.ts", "linkedPair"],
])("%s, which a release named, still exports %s", async (path, name) => {
  expect(await import(path)).toHaveProperty(name)
})
