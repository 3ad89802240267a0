import { Game } from "../core/game"
import { SETTINGS_ICON } from "../generated/sprites"
import { Interruption, interruptMenus } from "../ui/input"
import { BACK } from "../ui/menu"
import { showText } from "../ui/pager"
import { visitLobby, welcome } from "./players/front-door"
import { visitGame } from "./playing/game-menu"
import { chooseFromHome, HomeItem } from "./home"
import { loadPlayers, player } from "./players/players"
import { loadPreferences } from "./preferences"
import { visitSettings } from "./settings"

/** Runs before the front door, and returns true to take its place. */
export type Opening = (games: Game[]) => Promise<boolean>

/** An item of the home menu that is no game. */
export interface Place extends HomeItem {
  visit: () => Promise<void>
}

/** What the link cable adds to the shell, where it is built in. */
export interface Extras {
  places: Place[]
  calls?: Interruption
}

export async function runShell(games: Game[], extras: Extras, opening?: Opening): Promise<void> {
  await loadPreferences()
  await loadPlayers()
  await guarded(async (): Promise<void> => {
    if (!(await opening?.(games))) await welcome()
  })

  const settings = { title: "Settings", icon: SETTINGS_ICON, visit: visitSettings }
  const items: HomeItem[] = [...games, ...extras.places, settings]
  let index = BACK
  while (true) {
    await guarded(async (): Promise<void> => {
      if (index === BACK) index = Math.max(0, games.findIndex(isLastGame))
      interruptMenus(extras.calls)
      index = await chooseFromHome(items, index)
      if (index === BACK) {
        // Calls are for whoever has come in by the front door.
        interruptMenus(undefined)
        await visitLobby(true)
      } else if (index < games.length) await visitGame(games[index])
      else await (items[index] as Place).visit()
    })
  }
}

function isLastGame(game: Game): boolean {
  return game.id === player.lastGame
}

/** An exception that nothing caught would restart the handheld. */
async function guarded(action: () => Promise<void>): Promise<void> {
  try {
    await action()
  } catch (error) {
    if (error instanceof Error) error.print()
    else console.error("Stopped by", error)
    await showText("Oops", "That went wrong and had to stop. Your saves are safe.")
  }
}
