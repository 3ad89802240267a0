import { expect, test } from "vitest"
import { reachedFrom } from "../../../tools/build/imports"
import { programSources } from "../../../tools/build/sources"
import { loadProject } from "../../../tools/project"
import { folderWith } from "../../support/folder"

const PARTS = {
  cable: "src/device/cable.ts",
  duel: "src/games/snake/duel.game.ts",
  memories: "src/shell/link/memories.ts",
}

test.each([
  [{}, "cable duel memories"],
  [{ link: true }, "cable duel memories"],
  [{ link: false }, ""],
  [{ link: { duel: false } }, "cable memories"],
  [{ link: { memories: false } }, "cable duel"],
  [{ link: false, games: ["duel"] }, "duel"],
])("%j builds in: %s", (settings, parts) => {
  const project = loadProject(folderWith({ games: ["2048"], ...settings }))
  const compiled = reachedFrom("src/main.ts", programSources(project))
  expect(
    Object.keys(PARTS)
      .filter((part) => compiled.has(PARTS[part]))
      .join(" "),
  ).toBe(parts)
})

test.each([[{ dual: false }], [{ duel: "no" }], [["duel"]]])('"link": %j is refused', (link) => {
  expect(() => loadProject(folderWith({ games: ["2048"], link }))).toThrow(
    /"link" must be.*"memories"/,
  )
})
