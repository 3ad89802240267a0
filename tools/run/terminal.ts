import { printable, quote, UserError } from "../../sim/errors"
import { datedName } from "../../sim/file-names"
import type { Saves } from "../../sim/saves/flash-store"
import type { Launch } from "../../sim/host/handheld"
import { LiveHandheld } from "../../sim/host/live-handheld"
import { formatReplay, type Replay } from "../../sim/replays/replay"
import { formatSaves } from "../../sim/saves/saves-file"
import { shareSaves } from "../../sim/saves/shared-saves"
import { playInTerminal } from "../../sim/terminal/player"
import { type Program, withSourceLines } from "../../sim/host/program"
import { loadVm } from "../build/vm-binary"
import { writeWhole } from "../files"
import { loadSaves } from "./saves"
import { throwOnPanic } from "./panic"

/** Plays a program in the terminal. Its saves are kept only if a file is given. */
export async function runInTerminal(
  { bytes, debug }: Program,
  { savesFile, launch }: { savesFile?: string; launch?: Launch },
): Promise<void> {
  const saves = savesFile === undefined ? undefined : loadSaves(savesFile)
  const handheld = new LiveHandheld({ vm: loadVm(), program: bytes, saves, launch })
  if (savesFile !== undefined) {
    const write = (saves: Saves): void => writeWhole(savesFile, formatSaves(saves))
    // A path that cannot be written shows now, and not at the first save.
    write(handheld.saves)
    shareSaves(handheld, { read: () => loadSaves(savesFile), write })
  }

  // These are printed once the terminal is the user's again.
  const faults: string[] = []
  const replays: string[] = []
  handheld.on("fault", (log) => faults.push(printable(withSourceLines(log, debug))))
  throwOnPanic(handheld, debug)

  function saveReplay(replay: Replay): string {
    const file = datedName(replay.start.game, "replay.json")
    try {
      writeWhole(file, formatReplay(replay))
    } catch (error) {
      if (error instanceof UserError) return error.message
      throw error
    }
    replays.push(file)
    return `Saved ${file}`
  }

  await playInTerminal(handheld, saveReplay)
  for (const fault of faults) console.error(fault)
  for (const file of new Set(replays))
    console.log(`To play it back: brick run --replay ${quote(file)}`)
}
