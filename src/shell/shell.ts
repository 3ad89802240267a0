import { Game } from "../core/game"
import { SETTINGS_ICON } from "../generated/sprites"
import { BACK } from "../ui/menu"
import { showText } from "../ui/pager"
import { visitLobby, welcome } from "./front-door"
import { visitGame } from "./game-menu"
import { chooseFromHome, HomeItem } from "./home"
import { loadPlayers, player } from "./players"
import { loadPreferences } from "./preferences"
import { visitSettings } from "./settings"

/** Runs before the front door, and returns true to take its place. */
export type Opening = (games: Game[]) => Promise<boolean>

export async function runShell(games: Game[], opening?: Opening): Promise<void> {
  await loadPreferences()
  await loadPlayers()
  await guarded(async (): Promise<void> => {
    if (!(await opening?.(games))) await welcome()
  })

  const items: HomeItem[] = [...games, { title: "Settings", icon: SETTINGS_ICON }]
  let index = BACK
  while (true) {
    if (index === BACK) {
      index = Math.max(0, games.findIndex(isLastGame))
    }
    index = await chooseFromHome(items, index)
    await guarded(async (): Promise<void> => {
      if (index === BACK) await visitLobby(true)
      else if (index < games.length) await visitGame(games[index])
      else await visitSettings()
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
    console.error("Stopped by", error)
    if (error instanceof Error) error.print()
    await showText("Oops", "That went wrong and had to stop. Your saves are safe.")
  }
}
