import { quote } from "../errors"
import type { Saves } from "./flash-store"
import { changedKeys, mergeSaves } from "./merge"

/** Somewhere to keep saves that another tab, terminal or run may be using too. */
export interface SavesPlace {
  /** Stores what `change` makes of the saves, if anything, with no other writer in between. */
  update(change: (stored: Saves) => Saves | undefined): void
  /** Keeps saves beside the shared ones, over the copy `over` if given. Returns the copy's name. */
  setAside(saves: Saves, over?: string): string
  /** Tells the player of a clash with another writer. */
  report(text: string): void
}

/** One handheld's share in a place: it writes only its own changes, and undoes nobody else's. */
export class SavesShare {
  /** Where this handheld's saves go while the place has no room for them. */
  private overflow?: string

  /** `base` is what the handheld started from. */
  constructor(
    private readonly place: SavesPlace,
    private base: Saves,
  ) {}

  write(ours: Saves): void {
    if (!changedKeys(this.base, ours).length) return
    const { place } = this
    let isMerged = false
    place.update((theirs) => {
      const merged = mergeSaves(this.base, ours, theirs)
      if (!merged) return undefined
      if (merged.displaces) {
        const copy = place.setAside(theirs)
        place.report(`The same game was saved elsewhere. Those saves are kept as ${quote(copy)}.`)
      }
      for (const [name, next] of merged.renamed) {
        place.report(`Another ${name} was added elsewhere, so this one is saved as ${next}.`)
      }
      isMerged = true
      return merged.saves
    })
    if (isMerged) this.base = ours
    else this.overflowWith(ours)
  }

  private overflowWith(ours: Saves): void {
    const copy = this.place.setAside(ours, this.overflow)
    if (!this.overflow) {
      this.place.report(
        `What was saved elsewhere leaves no room. This handheld's saves are kept as ${quote(copy)}.`,
      )
    }
    this.overflow = copy
  }
}

interface Saver {
  saves: Saves
  on(event: "saved", listener: (saves: Saves) => void): unknown
}

/** Writes each of a handheld's saves to a place as it is made. */
export function shareSaves(handheld: Saver, place: SavesPlace): void {
  const share = new SavesShare(place, handheld.saves)
  handheld.on("saved", (saves) => share.write(saves))
}
