import * as ds from "@devicescript/core"
import { Buttons, Game } from "../core/contract"
import { startAnnouncing, stopAnnouncing } from "../device/services"
import { usePlay } from "../shell/playing/game-menu"
import { unload } from "../shell/playing/load-ahead"
import { play } from "../shell/playing/play"
import { becomePlayer, player } from "../shell/players/players"
import { Preference, preferences } from "../shell/preferences"
import { remindedAt } from "../shell/playing/reminder"
import { fixSeeds, newSeed } from "../shell/playing/seeds"
import { Progress } from "../shell/playing/progress"
import { doChores } from "../ui/chores"
import {
  awakeSince,
  buttonDown,
  buttonUp,
  ignorePresses,
  Input,
  interruption,
  Signal,
  unreadPresses,
  withInterruption,
} from "../ui/input"
import { screen } from "../ui/screen"
import { RecordingStart } from "./request"

/** Long enough for the firmware to forget how many Jacdac commands were sent lately. */
const SETTLE_MS = 150
/** The longest wait for a break that the settings offer. */
const HOUR_MS = 3600_000

/** Tells the host of each recording, and of each picture that is a game's and not a menu's. */
export function recordGames(games: Game[]): void {
  usePlay(playRecorded)
  for (const game of games) reportDrawing(game)
}

/** Plays as the guest, under the recorded player's name, and stays on the last picture. */
export async function playReplay(game: Game, recording: RecordingStart): Promise<void> {
  const { options, table, score, state, rival } = recording
  // The game may have gained options since the replay was made.
  for (const added of (game.options ?? []).slice(options.length)) {
    if (added.since) options.push(added.initial ?? 0)
  }
  const unfit = unfitPart(game, recording)
  if (unfit) {
    await ds._twinMessage("brick/refused", unfit)
    await ds.suspend()
  }
  const kept = recording.kept ?? game.keeps ?? []
  player.name = recording.player
  becomePlayer(player)
  fixSeeds(recording.seed)
  // The panel is taken to start full of ink, so this sends no picture ahead of the game's first.
  screen.fill(1)
  // The break reminder must come where it did.
  await ds.sleep(Math.max(0, recording.sinceBreakMs - sinceBreak()))
  await playRecorded(
    { game, options, table, score, state, kept, rival, outdated: false },
    recording.continues,
  )
  await ds.suspend()
}

/** The part of a replay's start that this game cannot take, or "". */
function unfitPart(game: Game, recording: RecordingStart): string {
  const offered = game.options ?? []
  if (recording.options.length !== offered.length) return "options"
  for (let i = 0; i < offered.length; i += 1) {
    if (offered[i].values[recording.options[i]] === undefined) return "options"
  }
  if (recording.rival && !game.rivals?.includes(recording.rival)) return "rival"
  if (recording.table < 0 && game.rivals?.includes(-recording.table)) return ""
  const tables = offered[0]?.ownScores ? offered[0].values.length : 1
  return recording.table >= 0 && recording.table < tables ? "" : "table"
}

async function playRecorded(progress: Progress, continues: boolean): Promise<void> {
  // The menu's own saves are no part of a recording.
  await doChores()
  // A replay has no menu in which to work ahead, so the recording must do without too.
  unload(progress)
  progress.best = undefined
  const seed = newSeed()
  fixSeeds(seed)
  const recording: RecordingStart = {
    game: progress.game.id,
    player: player.name,
    seed,
    options: progress.options,
    table: progress.table,
    score: progress.score,
    state: progress.state,
    kept: progress.game.keeps ? progress.kept : undefined,
    rival: progress.rival || undefined,
    continues,
    sinceBreakMs: preferences[Preference.Reminder] ? Math.min(sinceBreak(), HOUR_MS) : 0,
  }
  // A recording starts with nothing pressed, so the host presses these again, and records them.
  const unread = unreadPresses()
  if (unread.length) await ds._twinMessage("brick/unread", JSON.stringify(unread))
  await ds._twinMessage("brick/entered", JSON.stringify(recording))
  await resetTiming()

  // What comes over the cable cannot be replayed, so a call ends the recording.
  const calls = interruption
  async function takeCall(): Promise<Input> {
    await reportLeaving()
    return await calls.run()
  }
  try {
    await withInterruption(
      calls && { isDue: calls.isDue, run: takeCall },
      async (): Promise<void> => await play(progress, continues),
    )
  } finally {
    await reportLeaving()
  }
}

/** Brings all that affects timing to the same state, whatever came before. */
async function resetTiming(): Promise<void> {
  // Saves, tones and announcements share one limit on how fast packets are sent.
  stopAnnouncing()
  // A press that is then dropped resets what the input remembers of the presses before it.
  buttonDown(Signal.Pause)
  buttonUp(Signal.Pause)
  await ignorePresses(SETTLE_MS)
  startAnnouncing()
}

async function reportLeaving(): Promise<void> {
  await ds._twinMessage("brick/left", "")
}

function sinceBreak(): number {
  return ds.millis() - Math.max(remindedAt, awakeSince)
}

function reportDrawing(game: Game): void {
  const { draw } = game
  game.draw = async (whole: boolean): Promise<void> => {
    await draw(whole)
    if (whole) await ds._twinMessage("brick/whole", "" + game.frameRate)
    await ds._twinMessage("brick/drawn", game.buttons === Buttons.Hold ? "held" : "")
  }
}
