import { Game } from "../core/game"
import { readRecord } from "../shell/storage/records"
import { readSlot } from "../shell/playing/progress"
import { play } from "../shell/playing/play"
import { fixSeeds } from "../shell/playing/seeds"
import { reportPlay } from "./reports"
import { Launch } from "./request"
import { recordSittings, replaySitting } from "./sittings"

/** Does what the host asked for. Returns whether that took the place of the front door. */
export async function launch(games: Game[]): Promise<boolean> {
  const request = await readLaunch()
  if (request.seed !== undefined) fixSeeds(request.seed)
  for (const game of games) reportPlay(game, request.trace)
  if (request.record) recordSittings(games)

  const id = request.sitting?.game ?? request.game
  const opened = games.find((game: Game): boolean => game.id === id)
  if (!opened) return false
  if (request.sitting) await replaySitting(opened, request.sitting)
  else {
    const slot = await readSlot(opened)
    slot.options = request.options ?? slot.options
    await play(slot, false, request.state)
  }
  return true
}

/** The JSON may be spread over several records. */
export async function readLaunch(): Promise<Launch> {
  let json = hex``
  for (let part = 0; ; part += 1) {
    const payload = await readRecord("launch" + (part || ""))
    if (!payload) return part ? JSON.parse(json.toString()) : {}
    json = json.concat(payload)
  }
}
