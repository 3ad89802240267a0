import { warn } from "./notices"

const UNNAMED = "pocket-brick."
/** The "name" in devicescript.json, which gives each handheld on a host a place of its own. */
const { name: HANDHELD } = document.documentElement.dataset
const PREFIX = HANDHELD === undefined ? UNNAMED : `pocket-brick/${encodeURIComponent(HANDHELD)}/`

/** What could not be stored. It lasts as long as the page does. */
const unstored = new Map<string, string>()

export function readStored(name: string, prefix = PREFIX): string | undefined {
  try {
    return unstored.get(name) ?? localStorage.getItem(prefix + name) ?? undefined
  } catch {
    warnOfBlock()
    return undefined
  }
}

/** Returns whether it will outlast the page. */
export function writeStored(name: string, text: string): boolean {
  try {
    localStorage.setItem(PREFIX + name, text)
    unstored.delete(name)
    return true
  } catch {
    unstored.set(name, text)
    warnOfBlock()
    return false
  }
}

/** Leaves what is stored as it is, for the next page to find. */
export function writeForThisPage(name: string, text: string): void {
  unstored.set(name, text)
}

/** Whether `writeStored` would succeed. Browsers do not say how much room is left, so this tries it. */
export function hasRoomFor(name: string, text: string): boolean {
  try {
    const before = localStorage.getItem(PREFIX + name)
    localStorage.setItem(PREFIX + name, text)
    if (before === null) localStorage.removeItem(PREFIX + name)
    else localStorage.setItem(PREFIX + name, before)
    return true
  } catch {
    return false
  }
}

/** A handheld that has been given a name starts from a copy of what was stored without one. */
export function inheritStored(name: string): void {
  const text = readStored(name, UNNAMED)
  if (text !== undefined && readStored(name) === undefined) writeStored(name, text)
}

/** Calls `listener` whenever what is stored may have been changed by another tab. */
export function onStoredElsewhere(listener: () => void): void {
  addEventListener("storage", ({ key }) => (key?.startsWith(PREFIX) ?? true) && listener())
  // A page that Back has brought out of the browser's cache has missed those events.
  addEventListener("pageshow", ({ persisted }) => persisted && listener())
}

let warned = false

function warnOfBlock(): void {
  if (warned) return
  warned = true
  warn(
    "storage",
    "This browser's storage is blocked or full, so saves will be lost when the page closes. " +
      "Use Export saves to keep them.",
  )
}
