import { join } from "node:path"
import { PACKAGE_ROOT } from "../paths"

/** Games of version 1.0 may import these stock games' sprites from src/generated/sprites. */
export const RELEASED_SHEETS = ["2048", "snake", "snake/duel"].map((folder) =>
  join(PACKAGE_ROOT, "src/games", folder, "sprites.txt"),
)
