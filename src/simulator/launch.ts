import { Game } from "../core/game"
import { readJson } from "../shell/records"
import { readSlot } from "../shell/slot"
import { play } from "../shell/play"
import { fixSeeds } from "../shell/seeds"
import { reportPlay } from "./reports"

/** What `brick run` asks for, in a record that only the simulator's host writes. */
interface Launch {
  seed?: number
  trace?: boolean
  game?: string
  options?: number[]
  state?: number[]
}

/** Does what the host asked for. Returns whether that took the place of the front door. */
export async function launch(games: Game[]): Promise<boolean> {
  const request = (await readJson<Launch>("launch")) ?? {}
  if (request.seed !== undefined) fixSeeds(request.seed)
  for (const game of games) reportPlay(game, request.trace)

  const opened = games.find((game: Game): boolean => game.id === request.game)
  if (!opened) return false
  const slot = await readSlot(opened)
  slot.options = request.options ?? slot.options
  await play(slot, false, request.state)
  return true
}
