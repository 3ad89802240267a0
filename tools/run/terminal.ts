import { printable, quote, UserError } from "../../lib/errors"
import { datedName } from "../../lib/file-names"
import { LiveHandheld, type LiveOptions } from "../../sim/host/live-handheld"
import { warnOfLongSlices } from "../../sim/host/slices"
import { formatReplay, type Replay } from "../../sim/replays/replay"
import { shareSaves } from "../../lib/saves/shared-saves"
import { playInTerminal } from "../../sim/terminal/player"
import { type Program, withSourceLines } from "../../lib/program"
import { loadVm } from "../build/vm-binary"
import { requireWritable, writeWhole } from "../files"
import { SavesFile } from "./saves"
import { throwOnPanic } from "./panic"

/** Plays a program in the terminal. Its saves are kept only if a file is given. */
export async function runInTerminal(
  { bytes, debug }: Program,
  { savesFile, ...powerOn }: { savesFile?: string } & Pick<LiveOptions, "launch" | "holding">,
): Promise<void> {
  // These are printed once the terminal is the user's again.
  const warnings: string[] = []
  const faults: string[] = []
  const replays: string[] = []

  // A file that cannot be written shows now, and not at the first save.
  if (savesFile !== undefined) requireWritable(savesFile)
  const file =
    savesFile === undefined ? undefined : new SavesFile(savesFile, (text) => warnings.push(text))
  const handheld = new LiveHandheld({
    vm: loadVm(),
    program: bytes,
    saves: file?.open(),
    ...powerOn,
  })
  if (file) shareSaves(handheld, file)
  handheld.on("fault", (log) => faults.push(printable(withSourceLines(log, debug))))
  throwOnPanic(handheld, debug)
  warnOfLongSlices(handheld, debug, (text) => warnings.push(text))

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
  for (const warning of warnings) console.error(`brick: ${printable(warning)}`)
  for (const fault of faults) console.error(fault)
  for (const file of new Set(replays))
    console.log(`To play it back: brick run --replay ${quote(file)}`)
}
