import { Image } from "@devicescript/graphics"
import { Buttons, Game, Outcome, playing, Rival, Wait } from "../../core/contract"
import { replayFormat } from "../../core/replay-format"
import { afterShowing } from "../../ui/chores"
import { Signal } from "../../ui/input"
import { breathe, clearScreen, screen, show } from "../../ui/screen"
import { stopMusic } from "../../ui/sound"
import { stopThinking } from "../../ui/thinking"
import { frameMsOf, holdStill, runGame } from "./game-loop"
import { Pause, showPause } from "./pause"
import { chosenTable, Progress, writeKept, writeProgress } from "./progress"
import { remindOfBreak } from "./reminder"
import { showResult } from "./result"
import { bestOf, enterScore, readScores } from "./scores"
import { newSeed } from "./seeds"
import { countRound, roundsIn, showEnding, showTally } from "./tally"

/** Plays until the player leaves: from the paused game, from `position`, or else a new game. */
export async function play(
  progress: Progress,
  continues: boolean,
  position?: number[],
): Promise<void> {
  playing.options = progress.options
  playing.kept = progress.kept.slice()
  if (progress.game.rivals) playing.best = 0
  try {
    const wait = continues
      ? await resume(progress, progress.state)
      : await startOver(progress, position)
    await playUntilLeft(progress, wait)
  } finally {
    progress.picture = undefined
    leave(progress.game)
  }
}

async function playUntilLeft(progress: Progress, wait: number): Promise<void> {
  const { game } = progress
  const keep = async (leaves?: boolean): Promise<void> => {
    if (!playing.rival) progress.score = playing.score
    progress.state = game.save()
    // Writing a large state takes heap, and so does a match that starts from the screens that follow.
    if (leaves) leave(game)
    await writeKept(progress, playing.kept)
    await writeProgress(progress)
  }
  let hasEnded: boolean
  const putAway = async (): Promise<void> => {
    if (!hasEnded) return await keep(true)
    leave(game)
    await finish(progress, progress.table, playing.score)
  }

  while (true) {
    const stop = await runGame(game, wait, keep)
    stopThinking()
    if (stop === Signal.Woke) {
      wait = await resume(progress, game.save())
      continue
    }
    hasEnded = stop === Signal.Due && playing.outcome !== Outcome.Milestone
    const undone = game.undo?.()
    const showsPressTakenBack = stop === Signal.PausePair && game.buttons === Buttons.Read
    progress.picture = showsPressTakenBack ? undefined : screen.clone()
    stopMusic()

    if (stop === Signal.Due) {
      // No press is waiting for an answer here, and a celebration would hold up a chore.
      const endsRound = hasEnded && playing.rival !== Rival.None
      if (endsRound) await showEnding(game)
      await putAway()
      const tally = endsRound ? countRound(progress.score) : 0
      const playsOn = endsRound ? await showTally(tally, "Computer") : await showResult(game)
      if (hasEnded) await remindOfBreak()
      if (!playsOn) return
      wait = hasEnded
        ? await startOver(progress, undefined, tally)
        : await resume(progress, progress.state, progress.picture)
    } else {
      afterShowing(putAway)
      const choice = await showPause(!!undone, stop === Signal.Away)
      if (choice === Pause.Quit) return
      if (choice === Pause.NewGame) {
        if (replayFormat > 1) await remindOfBreak()
        wait = await startOver(progress)
      } else if (choice === Pause.Undo) wait = await resume(progress, undone)
      else wait = await resume(progress, progress.state, progress.picture)
    }
    progress.picture = undefined
  }
}

export function leave(game: Game): void {
  stopMusic()
  stopThinking()
  game.leave?.()
}

async function startOver(progress: Progress, position?: number[], tally = 0): Promise<number> {
  const { game, table, score } = progress
  const givesUp = progress.state.length > 0
  // A game that is given up still earns its place.
  const giveUp = async (): Promise<void> => await finish(progress, table, score)
  // With no still second, a chore would hold up the first ticks.
  if (givesUp && game.startsAtOnce) await giveUp()
  else if (givesUp) afterShowing(giveUp)
  progress.table = progress.rival ? -progress.rival : chosenTable(progress)
  if (progress.rival) progress.score = tally
  await prepare(progress)
  if (givesUp && table === progress.table && !progress.rival)
    playing.best = Math.max(playing.best, score)
  const wait = position ? game.load(position) : game.start(newSeed(), progress.options)
  return firstWait(game, wait, !game.startsAtOnce)
}

/** `picture` is the game as it was left. It is shown at once, since drawing it again may be slow. */
async function resume(progress: Progress, state: number[], picture?: Image): Promise<number> {
  const { loaded } = progress
  progress.loaded = undefined
  if (loaded) picture = loaded.picture
  if (picture) {
    clearScreen()
    screen.drawImage(picture, 0, 0)
    await show()
  }
  if (!loaded) await prepare(progress)
  // Until play stops it matters only that there is a paused game, and its state can take a kilobyte.
  progress.state = progress.state.slice(0, 1)
  return firstWait(progress.game, loaded ? loaded.wait : progress.game.load(state), true)
}

function firstWait(game: Game, asked: Wait, holdsStill: boolean): number {
  const wait = (asked as number) ?? frameMsOf(game)
  return holdsStill && game.buttons !== Buttons.Read ? wait + holdStill() : wait
}

export async function prepare(progress: Progress): Promise<void> {
  const { game, table } = progress
  playing.rival = progress.rival = Math.max(Rival.None, -table)
  playing.round = table < 0 ? roundsIn(progress.score) : 0
  playing.turn = undefined
  // A team's best score lasts as long as its match. A story's first page has no time to spare.
  if (table < 0) progress.best = [table, playing.best]
  else if (game.unscored && game.buttons === Buttons.Read) progress.best = [table, 0]
  else if (progress.best?.[0] !== table || replayFormat < 3) {
    progress.best = [table, bestOf(await readScores(game, table))]
  }
  playing.best = progress.best[1]
  playing.score = 0
  playing.outcome = Outcome.Playing
  // Starting or loading a game is a slice's work by itself.
  await breathe()
}

/** The score goes in first: a power cut between the two writes can repeat it, but not lose it. */
async function finish(progress: Progress, table: number, score: number): Promise<void> {
  if (table >= 0) await enterScore(progress.game, table, score)
  const { best } = progress
  if (best?.[0] === table && !progress.game.unscored) best[1] = Math.max(best[1], score)
  await writeKept(progress, playing.kept)
  if (!progress.state.length && !progress.outdated) return
  progress.state = []
  await writeProgress(progress)
}
