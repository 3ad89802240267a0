import { Game, GameOption } from "../../core/contract"
import { afterShowing } from "../../ui/chores"
import { chooseOnDial, drawBars } from "../../ui/dial"
import { BACK, choose, chooseValue } from "../../ui/menu"
import { showText } from "../../ui/pager"
import { rememberGame } from "../players/players"
import { updateCatalogue } from "../storage/catalogue"
import { confirmNewGame } from "./pause"
import { play } from "./play"
import { chosenTable, Progress, readProgress, writeProgress } from "./progress"
import { remindOfBreak } from "./reminder"
import { readScores, Scores, showScores } from "./scores"

const CONTINUE = "Continue"
const NEW_GAME = "New game"
const TOP_SCORES = "Top scores"
const HELP = "Help"

let playGame = play

/** Lets the simulator put its recorder round every game. */
export function usePlay(recorded: typeof play): void {
  playGame = recorded
}

/** The menu that every game gets. With `playsFirst`, it shows only once the player leaves the game. */
export async function visitGame(game: Game, playsFirst?: boolean): Promise<void> {
  const progress = await readProgress(game, !playsFirst)
  if (!playsFirst && progress.state.length) {
    afterShowing(async (): Promise<void> => {
      progress.state = (await readProgress(game)).state
    })
  }
  const options = game.options ?? []
  if (progress.outdated) {
    await showText(game.title, "Your save is from another version, and cannot go on.")
  }
  // A paused game may belong to another table than the options do, so this follows the last used.
  let table = chosenTable(progress)
  let row = 0
  let scores: Scores
  const readAhead = async (): Promise<Scores> => (scores = await readScores(game, table))
  while (true) {
    const rows = progress.state.length ? [CONTINUE, NEW_GAME] : [NEW_GAME]
    const firstOption = rows.length
    for (let i = 0; i < options.length; i += 1) {
      rows.push(options[i].name + ": " + options[i].values[progress.options[i]])
    }
    if (!game.unscored) rows.push(TOP_SCORES)
    rows.push(HELP)

    if (!playsFirst) {
      if (!game.unscored) afterShowing(readAhead)
      row = await choose(game.title, rows, row)
    }
    playsFirst = false
    if (row === BACK) return
    if (row < firstOption) {
      if (row > 0 && !(await confirmNewGame())) continue
      afterShowing(updateCatalogue)
      afterShowing(async (): Promise<void> => await rememberGame(game.id))
      await playGame(progress, rows[row] === CONTINUE)
      await remindOfBreak()
      table = progress.table
      row = 0
    } else if (rows[row] === TOP_SCORES) await showScores(game, table, scores)
    else if (rows[row] === HELP) await showText("Help", game.help)
    else if (await changeOption(progress, row - firstOption)) table = chosenTable(progress)
  }
}

/** Returns whether the player chose another value. */
async function changeOption(progress: Progress, index: number): Promise<boolean> {
  const current = progress.options[index]
  progress.options[index] = await chooseOption(progress.game.options[index], current, progress.kept)
  if (progress.options[index] === current) return false
  afterShowing(updateCatalogue)
  afterShowing(async (): Promise<void> => await writeProgress(progress))
  return true
}

async function chooseOption(option: GameOption, current: number, kept: number[]): Promise<number> {
  const { name, isLevel, draw } = option
  const values = option.values.slice(
    0,
    Math.max(1, option.unlocked?.(kept) ?? option.values.length),
  )
  current = Math.min(current, values.length - 1)
  if (!isLevel && !draw) return await chooseValue(name, values, current)
  return await chooseOnDial(values.length, current, isLevel, (value: number): string => {
    if (draw) draw(value)
    else drawBars(value, option.values.length)
    return isLevel ? name + " " + values[value] : values[value]
  })
}
