import { PREFERENCES_KEY } from "../core/keys"
import { CONTRAST_LEVELS } from "../core/machine"
import { afterShowing } from "../ui/chores"
import { adjustPanel } from "../ui/screen"
import { setSound } from "../ui/sound"
import { readJson } from "./storage/records"
import { saveJson } from "./storage/saving"

export enum Preference {
  Sound,
  Contrast,
  Backlight,
  /** In quarters of an hour; 0 is off. */
  Reminder,
  /** The slot of the player to welcome back, or NOBODY. */
  LastPlayer,
}

export const NOBODY = -1

/** What the whole handheld shares, by Preference. */
export let preferences = [1, CONTRAST_LEVELS / 2, 1, 2, NOBODY]

export async function loadPreferences(): Promise<void> {
  preferences = (await readJson<number[]>(PREFERENCES_KEY)) ?? preferences
  await applyPreferences()
}

/** The backlight and the flash follow once the next screen has been shown. */
export function setPreference(which: Preference, value: number): void {
  if (preferences[which] === value) return
  preferences[which] = value
  setSound(!!preferences[Preference.Sound])
  if (which === Preference.Backlight) afterShowing(applyPreferences)
  afterShowing(async (): Promise<boolean> => await saveJson(PREFERENCES_KEY, preferences))
}

export async function applyPreferences(contrast = preferences[Preference.Contrast]): Promise<void> {
  setSound(!!preferences[Preference.Sound])
  await adjustPanel(contrast, !!preferences[Preference.Backlight])
}
