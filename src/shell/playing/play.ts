import { Outcome, round } from "../../core/game"
import { Signal } from "../../ui/input"
import { BACK, choose } from "../../ui/menu"
import { confirm } from "../../ui/pager"
import { breathe } from "../../ui/screen"
import { runGame } from "./game-loop"
import { remindOfBreak } from "./reminder"
import { showResult } from "./result"
import { enterScore, readBestScore } from "./scores"
import { newSeed } from "./seeds"
import { chosenTable, Slot, writeSlot } from "./progress"

/** A game that moves by itself holds still this long when it comes back. */
const RESUME_GRACE_MS = 1000

enum Pause {
  Undo = -1,
  Continue,
  NewGame,
  Quit,
}

/** Plays until the player leaves: from the paused game, from `position`, or else a new game. */
export async function play(slot: Slot, continues: boolean, position?: number[]): Promise<void> {
  try {
    const wait = continues ? await resume(slot, slot.state) : await startOver(slot, position)
    await playRounds(slot, wait)
  } finally {
    slot.game.leave?.()
  }
}

async function playRounds(slot: Slot, wait: number): Promise<void> {
  const { game } = slot
  const keep = async (): Promise<void> => {
    slot.score = round.score
    slot.state = game.save()
    await writeSlot(slot)
  }

  while (true) {
    const stop = await runGame(game, wait, keep)
    if (stop === Signal.Woke) {
      wait = await resume(slot, game.save())
      continue
    }
    const hasEnded = round.outcome === Outcome.Lost || round.outcome === Outcome.Won
    if (hasEnded) await finish(slot, round.score)
    else await keep()
    const undone = game.undo?.()
    // An invitation can start a duel from the screens that follow, and it needs the heap.
    game.leave?.()

    if (stop === Signal.Due) {
      const playsOn = await showResult(game)
      if (hasEnded) await remindOfBreak()
      if (!playsOn) return
      wait = hasEnded ? await startOver(slot) : await resume(slot, slot.state)
    } else {
      const choice = await showPause(!!undone)
      if (choice === Pause.Quit) return
      if (choice === Pause.NewGame) wait = await startOver(slot)
      else wait = await resume(slot, choice === Pause.Undo ? undone : slot.state)
    }
  }
}

/** Undo comes first where there is one, so that it is a single press away. Left always continues. */
async function showPause(canUndo: boolean): Promise<Pause> {
  const rows = ["Undo", "Continue", "New game", "Quit"].slice(canUndo ? 0 : 1)
  while (true) {
    const row = await choose("Paused", rows, 0, "PLAY")
    const choice = row === BACK ? Pause.Continue : row - +canUndo
    if (choice !== Pause.NewGame || (await confirmNewGame())) return choice
  }
}

/** New game sits beside Continue, so one press too many must not cost a long game. */
export async function confirmNewGame(): Promise<boolean> {
  return await confirm("New game", "Give up the game that is paused?")
}

async function startOver(slot: Slot, position?: number[]): Promise<number> {
  // A game that is given up still earns its place.
  if (slot.state.length) await finish(slot, slot.score)
  slot.table = chosenTable(slot)
  await prepareRound(slot)
  return position ? slot.game.load(position) : slot.game.start(newSeed(), slot.options)
}

async function resume(slot: Slot, state: number[]): Promise<number> {
  await prepareRound(slot)
  const wait = slot.game.load(state)
  return wait && !slot.game.isStory ? wait + RESUME_GRACE_MS : wait
}

async function prepareRound(slot: Slot): Promise<void> {
  round.best = await readBestScore(slot.game, slot.table)
  round.score = 0
  round.outcome = Outcome.Playing
  // Starting or loading a game is a slice's work by itself.
  await breathe()
}

/** The score goes in first: a power cut between the two writes can repeat it, but not lose it. */
async function finish(slot: Slot, score: number): Promise<void> {
  await enterScore(slot.game, slot.table, score)
  if (!slot.state.length && !slot.outdated) return
  slot.state = []
  await writeSlot(slot)
}
