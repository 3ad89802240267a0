import { Game } from "../core/contract"
import { Key } from "../core/machine"
import { SETTINGS_ICON } from "../generated/sprites"
import { doChores } from "../ui/chores"
import { ignorePresses, Interruption, interruptMenus, isDown } from "../ui/input"
import { BACK } from "../ui/menu"
import { dropSparePictures, showNotice } from "../ui/pager"
import { visitLobby, welcome } from "./players/front-door"
import { visitGame } from "./playing/game-menu"
import { Progress, readProgress } from "./playing/progress"
import { chooseFromHome, HomeItem } from "./home"
import { loadPlayers, player } from "./players/players"
import { loadPreferences } from "./preferences"
import { adjustContrast, visitSettings } from "./settings"
import { loadCatalogue } from "./storage/catalogue"
import { runSelfTest } from "./upkeep/self-test"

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
  /** Reads what it keeps of the store. */
  load?: () => Promise<void>
}

/** What devicescript.json has put in the handheld. */
export interface Contents {
  games: Game[]
  /** The id of the game to open at power-on, or "" for the front door. */
  start: string
  mayOutgrowStore: boolean
}

export async function runShell(
  contents: Contents,
  extras: Extras,
  opening?: Opening,
): Promise<void> {
  const { games, start } = contents
  await loadPreferences()
  await loadPlayers()
  await extras.load?.()
  await loadCatalogue(games, contents.mayOutgrowStore)
  await guarded(async (): Promise<void> => {
    if (await opening?.(games)) return
    await takePowerOnButtons()
    const first = games.find((game: Game): boolean => game.id === start)
    if (first) await visitGame(await readProgress(first), true)
    else await welcome()
  })

  const visit = async (): Promise<void> => await visitSettings(games)
  const settings = { title: "Settings", icon: SETTINGS_ICON, visit }
  const items: HomeItem[] = [...games, ...extras.places, settings]
  let index = BACK
  while (true) {
    await guarded(async (): Promise<void> => {
      if (index === BACK) index = Math.max(0, games.findIndex(isLastGame))
      interruptMenus(extras.calls)
      dropSparePictures()
      let ahead: Progress
      index = await chooseFromHome(items, index, async (at: number): Promise<void> => {
        if (at < games.length) ahead = await tryToGlance(games[at])
      })
      if (index === BACK) {
        // Calls are for whoever has come in by the front door.
        interruptMenus(undefined)
        await visitLobby(true)
      } else if (index < games.length) {
        const game = games[index]
        await visitGame(ahead?.game === game ? ahead : await readProgress(game, true))
      } else await (items[index] as Place).visit()
    })
  }
}

/** A button that is held at power-on reaches what a player needs when the screen cannot be read. */
async function takePowerOnButtons(): Promise<void> {
  const rescue = isDown(Key.Up) ? adjustContrast : isDown(Key.Down) ? runSelfTest : undefined
  if (!rescue) return
  await ignorePresses(1)
  await rescue()
  await doChores()
}

/** A game's `migrate` may throw, which is for the player to hear of only if they open that game. */
async function tryToGlance(game: Game): Promise<Progress> {
  try {
    return await readProgress(game, true)
  } catch {
    return undefined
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
    await showNotice("Oops", "That went wrong and had to stop. Your saves are safe.")
  }
}
