import { millis } from "@devicescript/core"
import { wakePanel } from "../screen"
import { stopMusic } from "../sound"

// When a handheld that is left alone saves its game, and when its panel goes dark.

const IDLE_MS = 60_000
const DARK_MS = 120_000

/** When the panel last woke, or the handheld started. */
export let awakeSince = millis()
export let idleAt = awakeSince + IDLE_MS
export let darkAt = awakeSince + DARK_MS
export let isDark = false

export function putOffSleep(): void {
  idleAt = millis() + IDLE_MS
  darkAt = idleAt + (DARK_MS - IDLE_MS)
}

export function putOffDark(): void {
  darkAt = millis() + DARK_MS
}

/** Signal.Idle comes once, and the dark panel is next. */
export function markIdle(): void {
  idleAt = darkAt
}

export async function darken(): Promise<void> {
  isDark = true
  stopMusic()
  await wakePanel(false)
}

export async function brighten(): Promise<void> {
  isDark = false
  await wakePanel(true)
}

export function markAwake(): void {
  awakeSince = millis()
  putOffDark()
}
