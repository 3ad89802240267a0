import { toHex } from "../bytes"
import type { Saves } from "./flash-store"
import type { Handheld } from "../host/handheld"

/** Somewhere to keep saves that another tab or terminal may be using too. */
export interface SavesPlace {
  read(): Saves
  write(saves: Saves): void
}

/** Writes only the records that this handheld changes, so that it undoes nobody else's. */
export function shareSaves(handheld: Handheld, place: SavesPlace): void {
  const hexOf = (saves: Saves, key: string): string => toHex(saves.get(key) ?? new Uint8Array())
  let before = handheld.saves
  handheld.on("saved", (after) => {
    const keys = new Set([...before.keys(), ...after.keys()])
    const changed = [...keys].filter((key) => hexOf(before, key) !== hexOf(after, key))
    before = after
    if (!changed.length) return
    const merged = place.read()
    for (const key of changed) {
      const value = after.get(key)
      if (value) merged.set(key, value)
      else merged.delete(key)
    }
    place.write(merged)
  })
}
