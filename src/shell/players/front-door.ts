import { millis } from "@devicescript/core"
import { Key } from "../../core/machine"
import { afterShowing } from "../../ui/chores"
import { Input } from "../../ui/input"
import { BACK, choose } from "../../ui/menu"
import { setPageAhead, showText } from "../../ui/pager"
import { admit, logIn } from "./login"
import { showLogo } from "./logo"
import { enterPasscode } from "./passcode"
import { becomePlayer, isPasscodeOf, Player, player, players } from "./players"
import { NOBODY, Preference, preferences, setPreference } from "../preferences"

const WELCOME_MS = 1500

const ABOUT =
  "Pocket Brick is a small console for small breaks. It is written in DeviceScript, " +
  "and you can add games and stories of your own."
const HELP =
  "Up and Down move. Right selects, and Left goes back.\n" +
  "To pause a game, press two opposite buttons together.\n" +
  "If you cannot read the screen, hold Up as you switch on, then use Up and Down.\n" +
  "Hold Down as you switch on for a self-test."

enum Lobby {
  About,
  Help,
  Logo,
  Proceed,
}

/** From power-on to the home screen. */
export async function welcome(): Promise<void> {
  let last = players[preferences[Preference.LastPlayer]]
  const pressed = await showLogo(last ? "Hello, " + last.name : "Welcome", millis() + WELCOME_MS)
  const name = last?.name
  if (last?.asksForPasscode) last = await admit(name, await enterPasscodeAfter(pressed, last))
  if (last) becomePlayer(last)
  else await visitLobby(false, name)
}

/** About, Help, Logo and Proceed, with the login form behind them. */
export async function visitLobby(loggedIn: boolean, nameToTry = ""): Promise<void> {
  let row = loggedIn ? Lobby.Proceed : BACK
  while (true) {
    if (row === BACK) {
      if (loggedIn) setPreference(Preference.LastPlayer, NOBODY)
      becomePlayer(await logIn(loggedIn ? "" : nameToTry))
      setPreference(Preference.LastPlayer, player.slot)
      loggedIn = true
      row = Lobby.Proceed
    }
    afterShowing(async (): Promise<void> => await setPageAhead(row === Lobby.About ? HELP : ABOUT))
    row = await choose(player.name, ["About", "Help", "Logo", "Proceed"], row, "LOG OUT")
    if (row === Lobby.Proceed) return
    if (row === Lobby.About) await showText("About", ABOUT)
    if (row === Lobby.Help) await showText("Help", HELP)
    if (row === Lobby.Logo) await showLogo("Take it easy", Infinity)
  }
}

/** The press that cut the greeting short may be the code's first, or may only have skipped it. */
async function enterPasscodeAfter(pressed: Input, who: Player): Promise<string> {
  if (pressed > Key.Left) return await enterPasscode(who.name)
  const passcode = await enterPasscode(who.name, "" + pressed)
  if (!passcode || isPasscodeOf(who, passcode)) return passcode
  return await enterPasscode(who.name, passcode.slice(1))
}
