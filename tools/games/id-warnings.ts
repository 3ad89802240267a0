import { join } from "node:path"
import { quote } from "../../lib/errors"
import { displayPath } from "../files"
import type { Project } from "../project"
import { isStock } from "./source"

/** Of a game that has the id of one that comes with the cable. Version 1.0 took that, so it is not refused. */
export function idWarnings({ games, link, linkGames }: Project): string[] {
  return [...games]
    .filter(([id, game]) => link && linkGames.has(id) && !isStock(game))
    .map(
      ([id, { folder }]) =>
        `${displayPath(join(folder, "game.ts"))}: the cable's own game has the id ${quote(id)} too, ` +
        `so that one is left out. Change this id to have both, or set "link": {${quote(id)}: false}.`,
    )
}
