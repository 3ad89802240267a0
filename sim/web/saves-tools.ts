import { UserError } from "../../lib/errors"
import { datedName } from "../../lib/file-names"
import { changedKeys } from "../../lib/saves/merge"
import { describeReplacement, describeSaves, parseReplacement } from "../../lib/saves/replacement"
import { formatSaves, parseSaves } from "../../lib/saves/saves-file"
import type { Saves } from "../../lib/saves/flash-store"
import type { Direction } from "../../lib/browser/import-history"
import type { Simulator } from "./simulator"
import { find } from "../../lib/browser/dom"
import { download, JSON_TYPE, offerUpload } from "../../lib/browser/files"
import { ask } from "./dialogs"
import type { Menu } from "./menu"
import { attempt, inform, warn } from "../../lib/browser/notices"
import type { PageHandheld } from "./page-handheld"
import { onStoredElsewhere } from "../../lib/browser/storage"

const CAN_UNDO = "You can undo this."
const CANNOT_KEEP =
  "This browser's storage is blocked or full, so the present saves cannot be kept. " +
  "To keep them, cancel and use Export saves first."
const NOT_STORED = "The browser has no room to store this, so it lasts only until the page closes."

const STEPS = {
  undo: { name: "The copy from before the import", done: "The import is undone.", back: "redo" },
  redo: { name: "The copy from before the undo", done: "The import is back.", back: "undo" },
} as const
const DIRECTIONS: Direction[] = ["undo", "redo"]

/** Export saves, Import saves, Undo import and Redo import. */
export function setUpSaves(
  simulator: Simulator,
  menu: Menu,
  chosenHandheld: () => PageHandheld,
): void {
  function showUndo(): void {
    for (const direction of DIRECTIONS) {
      find(`#${direction}-import`).hidden = !chosenHandheld().saves.history.latest(direction)
    }
  }
  showUndo()
  onStoredElsewhere(showUndo)
  for (const chooser of ["#whose", "#second"]) find(chooser).addEventListener("click", showUndo)

  /** Asks, and keeps the present saves for the button `back`. Returns whether the user agreed. */
  async function makeWayFor(saves: Saves, name: string, back: Direction): Promise<boolean> {
    const handheld = chosenHandheld()
    const current = handheld.allSaves()
    const { history } = handheld.saves
    const canKeep = history.hasRoomFor(back, formatSaves(current))
    const question = `${describeReplacement(current, saves, name)}\n${canKeep ? CAN_UNDO : CANNOT_KEEP}`
    if (current.size && !(await ask(simulator, question, "Replace"))) return false
    // Another tab may have saved, or filled the storage, while the question stood.
    const copy = formatSaves(handheld.allSaves())
    if (canKeep && !history.hasRoomFor(back, copy)) {
      throw new UserError("This browser's storage has just filled up. Nothing was changed.")
    }
    history.add(back, copy)
    return true
  }

  /** Returns whether the saves will outlast the page. */
  function restartWith(saves: Saves, done: string): boolean {
    const isStored = chosenHandheld().saves.write(saves)
    simulator.restart(chosenHandheld(), saves)
    menu.show(false)
    if (isStored) inform("action", done)
    else warn("action", `${done} ${NOT_STORED}`)
    return isStored
  }

  async function bringBack(direction: Direction): Promise<void> {
    const { name, done, back } = STEPS[direction]
    const { history } = chosenHandheld().saves
    const copy = history.latest(direction)
    if (!copy) return
    const saves = parseSaves(copy, name)
    if (await makeWayFor(saves, name, back))
      history.remove(direction, copy, restartWith(saves, done))
  }

  find("#export").onclick = () =>
    download(datedName("saves", "json"), formatSaves(chosenHandheld().allSaves()), JSON_TYPE)

  offerUpload("#import", "#saves-file", async (text, name) => {
    const saves = parseReplacement(text, name)
    if (!(await makeWayFor(saves, name, "undo"))) return
    restartWith(saves, `Imported ${describeSaves(saves)}.`)
    showUndo()
  })

  for (const direction of DIRECTIONS) {
    find(`#${direction}-import`).onclick = () => attempt(() => bringBack(direction)).then(showUndo)
  }
}

/** A handheld reads its players only as it starts, so it must restart to show another tab's. */
export function followOtherTabs(simulator: Simulator): void {
  onStoredElsewhere(() => {
    for (const handheld of simulator.handhelds) {
      if (!handheld.saves.wasWrittenElsewhere()) continue
      if (!changedKeys(handheld.live.saves, handheld.saves.read()).length) continue
      handheld.pauseGame()
      simulator.restart(handheld, handheld.saves.read())
      inform("tabs", "Another tab has saved, so this handheld has restarted with those saves.")
    }
  })
}
