import { CONTRAST_LEVELS, Key } from "../core/machine"
import { drawFrame } from "../ui/frame"
import { nextMenuInput } from "../ui/input"
import { BACK, choose, chooseValue } from "../ui/menu"
import { screen } from "../ui/screen"
import { GUEST_SLOT, player, savePlayer } from "./players/players"
import { applyPreferences, Preference, preferences, setPreference } from "./preferences"

const OFF_ON = ["Off", "On"]
const REMINDERS = ["Off", "15 min", "30 min", "45 min", "60 min"]

/** Its rows are in the order of Preference, with the player's own setting after them. */
export async function visitSettings(): Promise<void> {
  let row = 0
  while (true) {
    const rows = [
      "Sound: " + OFF_ON[preferences[Preference.Sound]],
      "Contrast",
      "Backlight: " + OFF_ON[preferences[Preference.Backlight]],
      "Break: " + REMINDERS[preferences[Preference.Reminder]],
    ]
    if (player.slot !== GUEST_SLOT) rows.push("Ask code: " + OFF_ON[+player.asksForPasscode])
    row = await choose("Settings", rows, row)
    if (row === BACK) return
    if (row === Preference.Contrast) await adjustContrast()
    else if (row <= Preference.Reminder) {
      const values = row === Preference.Reminder ? REMINDERS : OFF_ON
      await setPreference(row, await chooseValue("Break after", values, preferences[row]))
    } else {
      player.asksForPasscode = !player.asksForPasscode
      await savePlayer(player)
    }
  }
}

/** Each step shows at once, so this can be worked blind until the picture appears. */
export async function adjustContrast(): Promise<void> {
  let level = preferences[Preference.Contrast]
  while (true) {
    drawFrame("Contrast", "BACK", "SAVE")
    for (let bar = 0; bar < CONTRAST_LEVELS; bar += 1) {
      const height = bar <= level ? 8 + bar : 1
      screen.fillRect(2 + bar * 5, 38 - height, 4, height, 1)
    }
    await applyPreferences(level)

    const input = await nextMenuInput()
    if (input === Key.Up) level = Math.min(level + 1, CONTRAST_LEVELS - 1)
    if (input === Key.Down) level = Math.max(level - 1, 0)
    if (input === Key.Right) await setPreference(Preference.Contrast, level)
    if (input === Key.Right || input === Key.Left) return await applyPreferences()
  }
}
