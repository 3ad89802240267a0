import { Game } from "../core/contract"
import { GUEST_SLOT } from "../core/keys"
import { CONTRAST_LEVELS } from "../core/machine"
import { afterShowing } from "../ui/chores"
import { chooseOnDial, drawBars } from "../ui/dial"
import { BACK, choose, chooseValue } from "../ui/menu"
import { visitMemory } from "./memory"
import { player, savePlayer } from "./players/players"
import { applyPreferences, Preference, preferences, setPreference } from "./preferences"
import { runSelfTest } from "./upkeep/self-test"

const MEMORY = "Memory"
const SELF_TEST = "Self-test"
const OFF_ON = ["Off", "On"]
const REMINDERS = ["Off", "15 min", "30 min", "45 min", "60 min"]

/** Its rows are in the order of Preference, with the rest after them. */
export async function visitSettings(games: Game[]): Promise<void> {
  let row = 0
  while (true) {
    const rows = [
      "Sound: " + OFF_ON[preferences[Preference.Sound]],
      "Contrast",
      "Backlight: " + OFF_ON[preferences[Preference.Backlight]],
      "Break: " + REMINDERS[preferences[Preference.Reminder]],
    ]
    if (player.slot !== GUEST_SLOT) rows.push("Ask code: " + OFF_ON[+player.asksForPasscode])
    rows.push(MEMORY, SELF_TEST)
    row = await choose("Settings", rows, row)
    if (row === BACK) return
    if (row === Preference.Contrast) await adjustContrast()
    else if (row <= Preference.Reminder) {
      const values = row === Preference.Reminder ? REMINDERS : OFF_ON
      setPreference(row, await chooseValue("Break after", values, preferences[row]))
    } else if (rows[row] === MEMORY) await visitMemory(games)
    else if (rows[row] === SELF_TEST) await runSelfTest()
    else {
      player.asksForPasscode = !player.asksForPasscode
      afterShowing(async (): Promise<boolean> => await savePlayer(player))
    }
  }
}

/** Each step shows at once, so this can be worked blind until the picture appears. */
export async function adjustContrast(): Promise<void> {
  const current = preferences[Preference.Contrast]
  const chosen = await chooseOnDial(CONTRAST_LEVELS, current, true, tryContrast)
  afterShowing(applyPreferences)
  setPreference(Preference.Contrast, chosen)
}

function tryContrast(level: number): string {
  drawBars(level, CONTRAST_LEVELS)
  afterShowing(async (): Promise<void> => await applyPreferences(level))
  return "Contrast"
}
