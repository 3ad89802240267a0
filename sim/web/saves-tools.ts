import { datedName } from "../../lib/file-names"
import { changedKeys } from "../../lib/saves/merge"
import { describeReplacement, describeSaves, parseReplacement } from "../../lib/saves/replacement"
import { formatSaves } from "../../lib/saves/saves-file"
import type { Saves } from "../../lib/saves/flash-store"
import type { Replaced } from "../../lib/browser/browser-saves"
import type { Desk } from "./desk"
import { find } from "../../lib/browser/dom"
import { download, JSON_TYPE, offerUpload } from "../../lib/browser/files"
import type { Menu } from "./menu"
import { attempt, inform } from "../../lib/browser/notices"
import type { Seat } from "./seat"
import { onStoredElsewhere } from "../../lib/browser/storage"

/** Export saves, Import saves and Undo import. */
export function offerSaves(desk: Desk, menu: Menu, chosenSeat: () => Seat): void {
  const undo = find("#undo-import")

  function showUndo(): void {
    const replaced = chosenSeat().saves.replaced()
    undo.hidden = !replaced
    undo.textContent = replaced?.by === "undo" ? "Redo import" : "Undo import"
  }
  showUndo()
  onStoredElsewhere(showUndo)
  for (const chooser of ["#whose", "#second"]) find(chooser).addEventListener("click", showUndo)

  /** Returns whether the user agreed. `name` says where the saves are from. */
  async function replace(saves: Saves, name: string, by: Replaced["by"]): Promise<boolean> {
    const seat = chosenSeat()
    const current = seat.allSaves()
    const question = `${describeReplacement(current, saves, name)}\nYou can undo this.`
    if (current.size && !(await ask(desk, question))) return false
    // Read again, since another tab may have saved while the question stood.
    seat.saves.replace(saves, { by, saves: seat.allSaves() })
    desk.restart(seat, saves)
    showUndo()
    menu.show(false)
    return true
  }

  find("#export").onclick = () =>
    download(datedName("saves", "json"), formatSaves(chosenSeat().allSaves()), JSON_TYPE)

  offerUpload("#import", "#saves-file", async (text, name) => {
    const saves = parseReplacement(text, name)
    if (await replace(saves, name, "import")) inform("action", `Imported ${describeSaves(saves)}.`)
  })

  undo.onclick = () =>
    attempt(async () => {
      const replaced = chosenSeat().saves.replaced()
      if (!replaced) return showUndo()
      const undoes = replaced.by === "import"
      const name = `The copy from before the ${replaced.by}`
      if (await replace(replaced.saves, name, undoes ? "undo" : "import")) {
        inform("action", undoes ? "The import is undone." : "The import is back.")
      }
    })
}

/** A handheld reads its players only as it starts, so it must restart to show another tab's. */
export function followOtherTabs(desk: Desk): void {
  onStoredElsewhere(() => {
    for (const seat of desk.seats) {
      if (!seat.saves.wasWrittenElsewhere()) continue
      if (!changedKeys(seat.handheld.saves, seat.saves.read()).length) continue
      seat.putDown()
      desk.restart(seat, seat.saves.read())
      inform("tabs", "Another tab has saved, so this handheld has restarted with those saves.")
    }
  })
}

/** In the page itself, because a frame that embeds it may not be allowed the browser's `confirm`. */
async function ask(desk: Desk, question: string): Promise<boolean> {
  const dialog = find<HTMLDialogElement>("#question")
  find("#question-text").textContent = question
  dialog.returnValue = ""
  desk.cover(dialog, true)
  dialog.showModal()
  await new Promise((resolve) => (dialog.onclose = resolve))
  desk.cover(dialog, false)
  return dialog.returnValue === "yes"
}
