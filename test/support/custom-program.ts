import { buildSimulator } from "../../tools/build/program"
import { project } from "./handheld"

/** The simulator's program with one more game, given as source, first on the home menu. */
export function withGame(source: string) {
  const extra = { folder: "", staged: "src/games/extra", entry: "game" }
  const games = new Map([["extra", extra], ...project.games])
  return buildSimulator({ ...project, games }, new Map([["src/games/extra/game.ts", source]]))
}
