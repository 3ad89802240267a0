import { replayFormat } from "../../core/replay-format"
import { ignoreStrayPresses } from "../../ui/input"
import { BACK, BACK_TO_GAME, choose } from "../../ui/menu"
import { chooseYes, confirm } from "../../ui/pager"

export enum Pause {
  Undo = -1,
  Continue,
  NewGame,
  Quit,
}

/**
 * Undo comes first where there is one, so that it is a single press away, but a pause that the
 * player did not ask for starts on Continue. Left always continues.
 */
export async function showPause(canUndo: boolean, isUnasked: boolean): Promise<Pause> {
  const rows = ["Undo", "Continue", "New game", "Quit"].slice(canUndo ? 0 : 1)
  if (isUnasked) ignoreStrayPresses(0)
  while (true) {
    const row = await choose("Paused", rows, +(canUndo && isUnasked), BACK_TO_GAME, rows.length)
    const choice = row === BACK ? Pause.Continue : row - +canUndo
    if (choice !== Pause.NewGame || (await confirmNewGame())) return choice
  }
}

/** New game sits beside Continue, so one press too many must not cost a long game. */
export async function confirmNewGame(): Promise<boolean> {
  if (replayFormat < 3) return await confirm("New game", "Give up the game that is paused?")
  return await chooseYes("Give up game?", "Yes, new game")
}
