import { millis } from "@devicescript/core"
import { awakeSince } from "../../ui/input"
import { showNotice } from "../../ui/pager"
import { Preference, preferences } from "../preferences"

const QUARTER_HOUR_MS = 15 * 60_000

export let remindedAt = 0

/** Suggests a break, if one is due. Time with the panel dark counts as a break. */
export async function remindOfBreak(): Promise<void> {
  const limit = preferences[Preference.Reminder] * QUARTER_HOUR_MS
  if (!limit || millis() - Math.max(remindedAt, awakeSince) < limit) return
  await showNotice(
    "A break?",
    "You have played a while. Stretch, look far away. The game can wait.",
  )
  remindedAt = millis()
}
