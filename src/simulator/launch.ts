import * as ds from "@devicescript/core"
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
  const id = request.replay?.game ?? request.game
  const opened = games.find((game: Game): boolean => game.id === id)
  if (opened && request.replay?.format) playAsFormat(request.replay.format, opened)
  prepareGames(games, request)

  if (!opened) return false
  if (request.replay) await playReplay(opened, request.replay)
  else await open(opened, request)
  return true
}

export function prepareGames(games: Game[], request: Launch): void {
  if (request.seed !== undefined) fixSeeds(request.seed)
  for (const listing of request.found ?? []) listFound(listing)
  for (const game of games) reportPlay(game, request.trace)
  if (request.record) recordGames(games)
}

/** If a game cannot be played in this way, tells the host the ways that it can. */
export async function checkRival(game: Game, rival: Rival): Promise<void> {
  const rivals = game.rivals ?? [Rival.None]
  if (!rivals.includes(rival)) await ds._twinMessage("brick/rivals", JSON.stringify(rivals))
}

async function open(game: Game, request: Launch): Promise<void> {
  const progress = await readProgress(game)
  progress.options = request.options ?? progress.options
  const usual = game.rivals?.find((rival: Rival): boolean => rival !== Rival.Link)
  progress.rival = request.rival ?? usual ?? Rival.None
  await checkRival(game, progress.rival)
  // Nobody has given up the paused game, so it stays in flash unless this one is paused over it.
  progress.state = []
  progress.outdated = false
  // A script needs no time to find its place.
  progress.game.startsAtOnce = true
  await play(progress, false, request.state)
}
