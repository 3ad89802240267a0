import { mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { buildSimulator } from "../../tools/build/program"
import { project } from "./handheld"

/** The simulator's program with one more game, given as source, first on the home menu. */
export async function withGame(source: string, settings = {}) {
  const folder = mkdtempSync(join(tmpdir(), "brick-game-"))
  try {
    writeFileSync(join(folder, "game.ts"), source)
    const extra = { folder, staged: "src/games/extra", entry: "game" }
    const games = new Map([["extra", extra], ...project.games])
    const sources = new Map([["src/games/extra/game.ts", source]])
    return await buildSimulator({ ...project, games, ...settings }, sources)
  } finally {
    rmSync(folder, { recursive: true })
  }
}
