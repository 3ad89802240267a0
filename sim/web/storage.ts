import { warn } from "./notices"

const PREFIX = "pocket-brick."

/** What could not be stored. It lasts as long as the page does. */
const unstored = new Map<string, string>()

export function readStored(name: string): string | undefined {
  try {
    return unstored.get(name) ?? localStorage.getItem(PREFIX + name) ?? undefined
  } catch {
    warnOfBlock()
    return undefined
  }
}

export function writeStored(name: string, text: string): void {
  try {
    localStorage.setItem(PREFIX + name, text)
    unstored.delete(name)
  } catch {
    unstored.set(name, text)
    warnOfBlock()
  }
}

/** Calls `listener` with the name of whatever another tab stores. */
export function onStoredElsewhere(listener: (name: string) => void): void {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(PREFIX)) listener(key.slice(PREFIX.length))
  })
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
