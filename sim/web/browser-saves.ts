import { UserError } from "../errors"
import type { Saves } from "../saves/flash-store"
import { formatSaves, parseSaves } from "../saves/saves-file"
import type { SavesPlace } from "../saves/shared-saves"
import { warn } from "./notices"
import { readStored, writeStored } from "./storage"

/** One handheld's saves in the browser's storage, as the text of a saves file. */
export class BrowserSaves implements SavesPlace {
  readonly name: string

  constructor(number: number) {
    this.name = `saves.${number}`
  }

  read(): Saves {
    const text = readStored(this.name)
    try {
      return text ? parseSaves(text, "The stored file") : new Map()
    } catch (error) {
      if (!(error instanceof UserError)) throw error
      return this.setAside(text ?? "")
    }
  }

  write(saves: Saves): void {
    writeStored(this.name, formatSaves(saves))
  }

  private setAside(text: string): Saves {
    writeStored(`${this.name}.unreadable`, text)
    warn(
      this.name,
      "The saves in this browser are damaged or from a newer Pocket Brick, so this handheld starts " +
        `afresh. A copy is kept in the browser's local storage, as "${this.name}.unreadable".`,
    )
    return new Map()
  }
}
