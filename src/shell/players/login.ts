import { GUEST_SLOT } from "../../core/keys"
import { awakeSince, darkenUntilPress } from "../../ui/input"
import { afterShowing } from "../../ui/chores"
import { showBusy } from "../../ui/frame"
import { pickLetters } from "../../ui/letter-picker"
import { BACK, choose } from "../../ui/menu"
import { confirm, confirmLoss } from "../../ui/pager"
import { enterPasscode, refuse } from "./passcode"
import { addPlayer, deletePlayer, isPasscodeOf, Player, players } from "./players"

const NAME_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
const NAME_LIMIT = 8
const NO_ROOM = "There are four players. Delete one under Name."

enum Row {
  Guest,
  Name,
  Passcode,
  Login,
  Reset,
}

/** The login form. It ends only when someone has come in. */
export async function logIn(name: string): Promise<Player> {
  let passcode = ""
  let row = name ? Row.Passcode : Row.Guest
  while (true) {
    const dots = passcode ? "****" : ""
    const rows = ["Play as guest", "Name: " + name, "Passcode: " + dots, "Login", "Reset", "Exit"]
    const sameVisit = awakeSince
    const chosen = await choose("Login", rows, row, "EXIT")
    // After the screen has been dark, the next person may be somebody else.
    if (awakeSince !== sameVisit) passcode = ""
    if (chosen === Row.Guest) return players[GUEST_SLOT]
    if (chosen === Row.Name) {
      name = (await chooseName()) ?? name
      row = name ? Row.Passcode : Row.Name
    } else if (chosen === Row.Passcode) {
      const isNew = name ? !findPlayer(name) : !namedPlayers().length
      passcode = await enterPasscode("Passcode", "", isNew)
      row = Row.Login
    } else if (chosen === Row.Login) {
      const admitted = await admit(name, passcode)
      if (admitted) return admitted
      passcode = ""
      row = name ? Row.Passcode : Row.Name
    } else if (chosen === Row.Reset) {
      name = passcode = ""
      row = Row.Name
    } else if (await confirm("Exit", "Turn the screen off? Any button turns it on.")) {
      passcode = ""
      row = name ? Row.Passcode : Row.Guest
      // The form is drawn first, so that it is there when the screen wakes.
      afterShowing(darkenUntilPress)
    }
  }
}

/** Checks a known player's passcode, or makes a new player. */
export async function admit(name: string, passcode: string): Promise<Player> {
  const known = findPlayer(name)
  const freeSlot = players.indexOf(undefined)
  if (!name) await refuse("Enter a name first.")
  else if (!passcode) await refuse("Enter a passcode first.")
  else if (known) {
    if (isPasscodeOf(known, passcode)) return known
    await refuse("Wrong passcode. If it is lost, delete the player under Name.")
  } else if (freeSlot < 0) await refuse(NO_ROOM)
  else if (await confirm("New player", `Add ${name} with this passcode?`)) {
    await showBusy("Saving...")
    return await addPlayer(freeSlot, name, passcode)
  }
  return undefined
}

function findPlayer(name: string): Player {
  return namedPlayers().find((who: Player): boolean => who.name === name)
}

function namedPlayers(): Player[] {
  return players.filter((who: Player): boolean => who?.slot < GUEST_SLOT)
}

async function chooseName(): Promise<string> {
  const known = namedPlayers()
  const names = known.map((who: Player): string => who.name)
  const chosen = known.length ? await choose("Name", [...names, "New name", "Delete a player"]) : 0
  if (chosen < known.length) return names[chosen]
  if (chosen === known.length) return await spellNewName(names)

  // No passcode is asked for, or a forgotten one would hold its slot for ever.
  const toDelete = await choose("Delete", names)
  if (toDelete === BACK) return undefined
  if (await confirmLoss("Delete", `Delete ${names[toDelete]} and their paused games?`)) {
    await showBusy("Deleting...")
    await deletePlayer(known[toDelete])
  }
  return ""
}

/** Returns undefined if there is no new name after all. */
async function spellNewName(taken: string[]): Promise<string> {
  if (players.indexOf(undefined) < 0) await refuse(NO_ROOM)
  else {
    const name = await pickLetters("Name", NAME_LETTERS, NAME_LIMIT)
    if (!taken.includes(name)) return name
    await refuse(name + " is taken. Pick it from the list, or spell another name.")
  }
  return undefined
}
