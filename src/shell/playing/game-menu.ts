import { Game } from "../../core/game"
import { BACK, choose, chooseValue } from "../../ui/menu"
import { showText } from "../../ui/pager"
import { confirmNewGame, play } from "./play"
import { player, savePlayer } from "../players/players"
import { showScores } from "./scores"
import { chosenTable, readSlot, writeSlot } from "./progress"

const CONTINUE = "Continue"
const NEW_GAME = "New game"
const TOP_SCORES = "Top scores"
const HELP = "Help"

let playGame = play

/** Lets the simulator put its recorder round every game. */
export function usePlay(recorded: typeof play): void {
  playGame = recorded
}

/** The menu that every game gets. */
export async function visitGame(game: Game): Promise<void> {
  const slot = await readSlot(game)
  const options = game.options ?? []
  if (slot.outdated)
    await showText(game.title, "Your save is from another version, and cannot go on.")
  let row = 0
  while (true) {
    const rows = slot.state.length ? [CONTINUE, NEW_GAME] : [NEW_GAME]
    const firstOption = rows.length
    for (let i = 0; i < options.length; i += 1) {
      rows.push(options[i].name + ": " + options[i].values[slot.options[i]])
    }
    if (!game.isStory) rows.push(TOP_SCORES)
    rows.push(HELP)

    row = await choose(game.title, rows, row)
    if (row === BACK) return
    if (row < firstOption) {
      const givesUp = rows[row] === NEW_GAME && slot.state.length > 0
      if (givesUp && !(await confirmNewGame())) continue
      if (player.lastGame !== game.id) {
        player.lastGame = game.id
        await savePlayer(player)
      }
      await playGame(slot, rows[row] === CONTINUE)
      row = 0
    } else if (rows[row] === TOP_SCORES) await showScores(game, chosenTable(slot))
    else if (rows[row] === HELP) await showText("Help", game.help)
    else {
      const i = row - firstOption
      slot.options[i] = await chooseValue(options[i].name, options[i].values, slot.options[i])
      await writeSlot(slot)
    }
  }
}
