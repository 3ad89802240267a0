import { Game, GameOption, Rival } from "../../core/contract"
import { afterShowing } from "../../ui/chores"
import { chooseOnDial, drawBars } from "../../ui/dial"
import { unreadPresses } from "../../ui/input"
import { BACK, choose, chooseValue } from "../../ui/menu"
import { setPageAhead, showText } from "../../ui/pager"
import { rememberGame } from "../players/players"
import { updateCatalogue } from "../storage/catalogue"
import { loadAhead, unload } from "./load-ahead"
import { confirmNewGame } from "./pause"
import { play } from "./play"
import { chosenTable, Progress, readProgress, writeProgress } from "./progress"
import { remindOfBreak } from "./reminder"
import { bestOf, readScores, Scores, showScores } from "./scores"
import { markVisited } from "./set-aside"

const CONTINUE = "Continue"
const TOP_SCORES = "Top scores"
const HELP = "Help"

type LinkedPlay = (game: Game, options: number[]) => Promise<void>

let playGame = play
let playByLink: LinkedPlay

export function useLink(linked: LinkedPlay): void {
  playByLink = linked
}

/** Lets the simulator put its recorder round every game. */
export function usePlay(recorded: typeof play): void {
  playGame = recorded
}

/**
 * The menu that every game gets. `progress` need only have been read at a glance, unless
 * `playsFirst`. Then the menu shows only once the player leaves the game.
 */
export async function visitGame(progress: Progress, playsFirst?: boolean): Promise<void> {
  const { game } = progress
  markVisited(progress)
  if (progress.outdated) {
    await showText(game.title, "Your save is from another version, and cannot go on.")
  }
  // A paused game may belong to another table than the options do, so this follows the last used.
  let table = chosenTable(progress)
  const rivals = (game.rivals ?? [Rival.None]).filter(isOffered)
  let row = 0
  let scores: Scores
  let rows: string[]
  let isGlance = !playsFirst && progress.state.length > 0
  /** Does what the next press may need, while the player is still reading the menu. */
  async function workAhead(): Promise<void> {
    if (isGlance) progress.state = (await readProgress(game)).state
    isGlance = false
    if (!scores && !game.unscored) {
      scores = await readScores(game, table)
      progress.best = [table, bestOf(scores)]
    }
    const isOnContinue = progress.state.length > 0 && row === 0
    // A call for this very game would overwrite what was loaded.
    if (game.loadsAhead && !game.rivals && isOnContinue && !progress.loaded)
      await loadAhead(progress)
    if (!unreadPresses().length) await setPageAhead(game.help)
  }
  while (true) {
    rows = rows ?? rowsOf(progress, rivals)
    const firstNew = progress.state.length ? 1 : 0
    const firstOption = firstNew + rivals.length
    if (!playsFirst) {
      afterShowing(workAhead)
      row = await choose(game.title, rows, row)
    }
    playsFirst = false
    if (row === BACK) {
      markVisited()
      return unload(progress)
    }
    if (rivals[row - firstNew] === Rival.Link) {
      await playByLink(game, progress.options)
      await remindOfBreak()
    } else if (row < firstOption) {
      if (firstNew && row) {
        if (!(await confirmNewGame())) continue
        unload(progress)
      }
      if (row >= firstNew) progress.rival = rivals[row - firstNew]
      afterShowing(updateCatalogue)
      afterShowing(async (): Promise<void> => await rememberGame(game.id))
      await playGame(progress, row < firstNew)
      await remindOfBreak()
      if (!progress.rival) table = progress.table
      row = 0
      rows = scores = undefined
    } else if (rows[row] === TOP_SCORES) await showScores(game, table, scores)
    else if (rows[row] === HELP) await showText("Help", game.help)
    else if (await changeOption(progress, row - firstOption)) {
      table = chosenTable(progress)
      rows = scores = undefined
    }
  }
}

function newGameRow(rival: Rival): string {
  return ["New game", "Vs computer", "Pass and play", "Play by link"][rival]
}

function isOffered(rival: Rival): boolean {
  return rival !== Rival.Link || !!playByLink
}

function rowsOf(progress: Progress, rivals: Rival[]): string[] {
  const { game } = progress
  const rows = progress.state.length ? [CONTINUE] : []
  for (const rival of rivals) rows.push(newGameRow(rival))
  const options = game.options ?? []
  for (let i = 0; i < options.length; i += 1) {
    rows.push(options[i].name + ": " + options[i].values[progress.options[i]])
  }
  if (!game.unscored) rows.push(TOP_SCORES)
  rows.push(HELP)
  return rows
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
