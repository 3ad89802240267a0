import { statSync } from "node:fs"
import { printable, quote, UserError } from "../../lib/errors"
import type { Saves } from "../../lib/saves/flash-store"
import { describeSaves, parseReplacement } from "../../lib/saves/replacement"
import { formatSaves, parseSaves } from "../../lib/saves/saves-file"
import { backUpOrExplain, caveatOn, restore } from "../../lib/usb/saves"
import { readText, writeWhole } from "../files"
import { loadProject } from "../project"
import { keepCopy } from "./copies"
import { gameIds } from "./game-ids"
import { findPort, withBoard } from "./ports"

export async function backUpTo(file: string, port?: string): Promise<void> {
  const earlier = earlierBackup(file)
  const ids = gameIds(loadProject())
  const saves = await withBoard(await findPort(port), (board) => backUpOrExplain(board, ids))
  if (earlier?.size && !saves.size) {
    throw new UserError(`the board has no saves, so ${quote(file)} is left as it is.`)
  }
  if (earlier?.size && formatSaves(earlier) !== formatSaves(saves))
    keepCopy(earlier, "The file's earlier")
  writeWhole(file, formatSaves(saves))
  console.log(`Backed up ${describeSaves(saves)} to ${printable(file)}.${caveatOn(saves)}`)
}

/** What the file holds now. Any other kind of file is refused, and so is not overwritten. */
function earlierBackup(file: string): Saves | undefined {
  if (!file) throw new UserError("the file's name is empty. Give one, such as saves.json.")
  const isEmpty = !statSync(file, { throwIfNoEntry: false })?.size
  return isEmpty ? undefined : parseSaves(readText(file), quote(file))
}

export async function restoreFrom(file: string, port?: string): Promise<void> {
  const saves = parseReplacement(readText(file), quote(file))
  const ids = gameIds(loadProject())
  const path = await findPort(port)
  await deferringCtrlC((cancel) =>
    withBoard(path, (board) => restore(board, saves, ids, keepCopy, cancel)),
  )
  console.log(`Restored ${describeSaves(saves)}, and read them back.`)
}

/** Ending at once would leave the board with parts of two sets of saves, and its program stopped. */
async function deferringCtrlC(work: (cancel: AbortSignal) => Promise<void>): Promise<void> {
  const controller = new AbortController()
  const onCtrlC = (): void => {
    console.log("Stopping as soon as the board has whole saves, old or new. Keep it plugged in.")
    controller.abort()
  }
  process.on("SIGINT", onCtrlC)
  try {
    await work(controller.signal)
  } finally {
    process.off("SIGINT", onCtrlC)
  }
}
