import { UserError } from "../errors"
import { datedName } from "../file-names"
import type { Saves } from "../saves/flash-store"
import { formatSaves, parseSaves } from "../saves/saves-file"
import type { SavesPlace } from "../saves/shared-saves"
import { create } from "./dom"
import { download, JSON_TYPE } from "./files"
import { warn } from "./notices"
import { inheritStored, readStored, writeStored } from "./storage"

/** The saves that an import replaced or, once that is undone, those that the undoing replaced. */
export interface Replaced {
  by: "import" | "undo"
  saves: Saves
}

/** One handheld's saves in the browser's storage, as the text of a saves file. */
export class BrowserSaves implements SavesPlace {
  readonly name: string
  private lastCopy?: string
  /** The stored text as this page last saw it. */
  private seen?: string

  constructor(number: number) {
    this.name = `saves.${number}`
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
    return this.readFrom(this.name)
  }

  /** Keeps what it replaces, for `replaced`. Returns whether the new saves will outlast the page. */
  replace(saves: Saves, old: Replaced = { by: "import", saves: this.read() }): boolean {
    writeStored(`${this.name}.replaced`, formatSaves(old.saves))
    writeStored(`${this.name}.replaced-by`, old.by)
    return this.write(saves)
  }

  replaced(): Replaced | undefined {
    const by = readStored(`${this.name}.replaced-by`)
    if (by !== "import" && by !== "undo") return undefined
    return { by, saves: this.readFrom(`${this.name}.replaced`) }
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
    const copy = this.lastCopy
    const notice = warn(text, text)
    if (copy === undefined) return
    const button = notice.appendChild(create("button", "Download them"))
    button.onclick = () => download(datedName("saves", "json"), readStored(copy) ?? "", JSON_TYPE)
  }

  private write(saves: Saves): boolean {
    return writeStored(this.name, (this.seen = formatSaves(saves)))
  }

  private unusedName(): string {
    for (let number = 1; ; number++) {
      const copy = `${this.name}.copy-${number}`
      if (readStored(copy) === undefined) return copy
    }
  }

  private readFrom(name: string): Saves {
    const text = readStored(name)
    if (!text) return new Map()
    try {
      return parseSaves(text, "The stored file")
    } catch (error) {
      if (!(error instanceof UserError)) throw error
      writeStored(`${name}.unreadable`, text)
      warn(
        name,
        "The saves in this browser are damaged or from a newer Pocket Brick, so they are not used. " +
          `A copy is kept in the browser's local storage, as "${name}.unreadable".`,
      )
      return new Map()
    }
  }
}
