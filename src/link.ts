import { Game } from "./core/contract"
import { jacdacCable, serialNumber } from "./device/cable"
import { digest } from "./shell/storage/digest"
import { isRinging, withoutCalls } from "./shell/link/conversation"
import { answerCall } from "./shell/link/invitations"
import { takeMessage, openConnection } from "./shell/link/connection"
import { invite } from "./shell/link/match"
import { useLink } from "./shell/playing/game-menu"
import { Extras } from "./shell/shell"
import { Input } from "./ui/input"

/**
 * Joins the cable to the games, and to `extras`, which has Memories if that is built in. With
 * "link": false in devicescript.json, nothing calls it.
 */
export function startLink(games: Game[], extras: Extras): Extras {
  openConnection(jacdacCable(takeMessage), digest(serialNumber(), ""))
  useLink(async (game: Game, options: number[]): Promise<void> => {
    await withoutCalls(game.title, async (): Promise<string> => await invite(game, options))
  })
  extras.calls = { isDue: isRinging, run: async (): Promise<Input> => await answerCall(games) }
  return extras
}
