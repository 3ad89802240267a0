import { UserError } from "../errors"
import type { Saves } from "../saves/flash-store"
import { formatSaves, parseSaves } from "../saves/saves-file"
import type { SavesPlace } from "../saves/shared-saves"
import { ImportHistory } from "./import-history"
import { warn } from "./notices"
import { addDownloadButton, keepUnreadable } from "./set-aside"
import { hasRoomFor, inheritStored, readStored, writeStored } from "./storage"

/** One handheld's saves in the browser's storage, as the text of a saves file. */
export class BrowserSaves implements SavesPlace {
  readonly name: string
  readonly history: ImportHistory
  private lastCopy?: string
  /** The stored text as this page last saw it. */
  private seen?: string

  constructor(number: number) {
    this.name = `saves.${number}`
    this.history = new ImportHistory(this.name)
    inheritStored(this.name)
    this.seen = readStored(this.name)
  }

  /** Since the last call. Clearing does not count: the handheld's next save stores everything again. */
  wasWrittenElsewhere(): boolean {
    const before = this.seen
    this.seen = readStored(this.name)
    return this.seen !== undefined && this.seen !== before
  }

  read(): Saves {
    const text = readStored(this.name)
    if (!text) return new Map()
    try {
      return parseSaves(text, "The stored file")
    } catch (error) {
      if (!(error instanceof UserError)) throw error
      const why = "The saves in this browser are damaged or from a newer Pocket Brick"
      keepUnreadable(this.name, text, why)
      return new Map()
    }
  }

  /** Returns whether the saves will outlast the page. */
  write(saves: Saves): boolean {
    return writeStored(this.name, (this.seen = formatSaves(saves)))
  }

  /** Keeps the old saves for Undo import. If either has no room, it returns false and the old stay. */
  replace(saves: Saves): boolean {
    const old = formatSaves(this.read())
    if (!this.history.hasRoomFor("undo", old) || !this.history.add("undo", old)) return false
    return hasRoomFor(this.name, formatSaves(saves)) && this.write(saves)
  }

  update(change: (stored: Saves) => Saves | undefined): void {
    this.lastCopy = undefined
    const saves = change(this.read())
    if (saves) this.write(saves)
  }

  setAside(saves: Saves, copy = this.unusedName()): string {
    writeStored(copy, formatSaves(saves))
    return (this.lastCopy = copy)
  }

  report(text: string): void {
    const notice = warn(text, text)
    if (this.lastCopy !== undefined) addDownloadButton(notice, this.lastCopy)
  }

  private unusedName(): string {
    for (let number = 1; ; number++) {
      const copy = `${this.name}.copy-${number}`
      if (readStored(copy) === undefined) return copy
    }
  }
}
