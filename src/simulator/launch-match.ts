import { Game, Rival, Wait } from "../core/contract"
import { HostedGame } from "../core/released-game"
import { isRinging, waitFor, withoutCalls } from "../shell/link/conversation"
import { invite, join } from "../shell/link/match"
import { readProgress } from "../shell/playing/progress"
import { launch, prepareGames, checkRival } from "./launch"
import { readLaunch } from "./read-launch"

/** As `launch`, but if the host gives this handheld a side, the first calls and the second accepts. */
export async function launchMatch(games: Game[]): Promise<boolean> {
  const request = await readLaunch()
  if (request.side === undefined) return await launch(games)
  const game: HostedGame = games.find((one: Game): boolean => one.id === request.game)
  await checkRival(game, Rival.Link)
  if (request.state) startFirstFrom(game, request.state)
  prepareGames(games, request)
  game.startsAtOnce = true
  const options = request.options ?? (await readProgress(game)).options
  await withoutCalls(game.title, async (): Promise<string> => {
    if (request.side === 0) return await invite(game, options)
    return (await waitFor(game.title, isRinging)) ? await join(game) : ""
  })
  return true
}

/** A rematch starts as a new game does. */
function startFirstFrom(game: Game, state: number[]): void {
  const { start, load } = game
  let isFirst = true
  game.start = (seed: number, options: number[]): Wait => {
    const wait = isFirst ? load(state) : start(seed, options)
    isFirst = false
    return wait
  }
}
