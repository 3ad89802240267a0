import { Game, Rival } from "../core/contract"
import { play } from "../shell/playing/play"
import { readProgress } from "../shell/playing/progress"
import { fixSeeds } from "../shell/playing/seeds"
import { listFound } from "../shell/storage/catalogue"
import { playAsFormat } from "./older-replays"
import { readLaunch } from "./read-launch"
import { reportPlay } from "./reports"
import { Launch } from "./request"
import { recordGames, playReplay } from "./recording"

/** Does what the host asked for. Returns whether that took the place of the front door. */
export async function launch(games: Game[]): Promise<boolean> {
  const request = await readLaunch()
  if (request.seed !== undefined) fixSeeds(request.seed)
  for (const listing of request.found ?? []) listFound(listing)
  const id = request.replay?.game ?? request.game
  const opened = games.find((game: Game): boolean => game.id === id)
  if (opened && request.replay?.format) playAsFormat(request.replay.format, opened)
  for (const game of games) reportPlay(game, request.trace)
  if (request.record) recordGames(games)

  if (!opened) return false
  if (request.replay) await playReplay(opened, request.replay)
  else await open(opened, request)
  return true
}

async function open(game: Game, request: Launch): Promise<void> {
  const progress = await readProgress(game)
  progress.options = request.options ?? progress.options
  progress.rival = game.rivals?.find((rival: Rival): boolean => rival !== Rival.Link)
  // Nobody has given up the paused game, so it stays in flash unless this one is paused over it.
  progress.state = []
  progress.outdated = false
  // A script needs no time to find its place.
  progress.game.startsAtOnce = true
  await play(progress, false, request.state)
}
