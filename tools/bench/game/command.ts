import { printable, quote, UserError } from "../../../lib/errors"
import { checkHolds, parseKeys } from "../../../sim/host/key-script"
import { buildWarning, parseReplay, savesOf } from "../../../sim/replays/replay"
import { ReplayPlayer } from "../../../sim/replays/replay-player"
import { loadBoard } from "../../boards/load"
import { buildSimulator } from "../../build/program"
import { loadVm } from "../../build/vm-binary"
import { readText } from "../../files"
import { builtInGames, MANIFEST, type Project } from "../../project"
import { launchOf } from "../../run/modes"
import { storyName } from "../../story/compile"
import type { ChipFiles } from "../chip"
import { isRp2040, ONE_PICO_A_PANEL } from "../plan"
import { profileRows } from "../profile"
import type { Row } from "../row"
import { estimate, playOnVm, ratesOnChip, type Session } from "./measure"
import { replayedPressing, scriptedPressing, seededPressing } from "./presses"
import { costRows, rateRows } from "./rows"

export interface GameOptions {
  game?: string
  board?: string
  keys?: string
  replay?: string
  seed?: string
  frameRate?: string
}

const SEEDED_MS = 30_000
const MOST_SEED = 2 ** 31 - 1
const MOST_FRAME_RATE = 200

/** `brick bench --game`: one game on each kind of panel, or on the board that is asked for. */
export async function gameRows(
  project: Project,
  options: GameOptions,
  chipFiles?: ChipFiles,
): Promise<Row[]> {
  const frameRate = wholeNumber("--frame-rate", options.frameRate, 1, MOST_FRAME_RATE)
  const session = { ...(await sessionOf(project, options)), project, frameRate }
  const ids = options.board === undefined ? ONE_PICO_A_PANEL : [options.board]
  const rows: Row[] = []
  let busiest: Row[] | undefined
  for (const id of ids) {
    const board = await loadBoard(id)
    const played = await playOnVm(session, board)
    rows.push(...costRows(played, await estimate(session, board), board))
    if (chipFiles && played.frameRate && isRp2040(board)) {
      const rates = await ratesOnChip(session, board, chipFiles)
      rows.push(...rateRows("Frame rate", `${board.id}, emulated`, rates))
    }
    busiest ??= profileRows(played.countsAFrame, played.program.debug, board.id, "ops a frame")
  }
  return [...rows, ...(busiest ?? [])]
}

async function sessionOf(
  project: Project,
  options: GameOptions,
): Promise<Omit<Session, "project">> {
  const { game, keys, replay: file } = options
  const names = [...builtInGames(project).keys(), ...project.stories.map(storyName)]
  if (game !== undefined && !names.includes(game)) {
    throw new UserError(
      `--game: ${quote(game)} is not built in. Use one of ${names.join(", ")}, or add it to ${MANIFEST}.`,
    )
  }
  const seed = wholeNumber("--seed", options.seed, 0, MOST_SEED) ?? 1
  const launch = game === undefined ? {} : launchOf(project, game, seed)
  if (file !== undefined) return await replaySession(project, file, launch.game)
  if (keys === undefined) return { launch, press: seededPressing(seed, SEEDED_MS) }
  const steps = parseKeys(keys)
  checkHolds(steps)
  return { launch, press: scriptedPressing(steps) }
}

async function replaySession(
  project: Project,
  file: string,
  game?: string,
): Promise<Omit<Session, "project">> {
  const replay = parseReplay(readText(file), quote(file))
  if (game !== undefined && game !== replay.start.game) {
    throw new UserError(
      `${quote(file)} is a replay of ${quote(replay.start.game)}. Leave out --game, or choose another file.`,
    )
  }
  const firmware = { vm: loadVm(), program: (await buildSimulator(project)).bytes }
  ReplayPlayer.check(replay, firmware, quote(file))
  new ReplayPlayer(replay, firmware).cue()
  const warning = buildWarning(replay, firmware.program, quote(file))
  if (warning) console.error(`brick: ${printable(warning)}`)
  // Waiting for a reminder to take a break would only waste time here.
  const start = { ...replay.start, sinceBreakMs: 0 }
  return { launch: { replay: start }, saves: savesOf(replay), press: replayedPressing(replay) }
}

function wholeNumber(
  flag: string,
  text: string | undefined,
  least: number,
  most: number,
): number | undefined {
  if (text === undefined) return undefined
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text)
  throw new UserError(
    `${flag}: ${quote(text)} will not do. Use a whole number from ${least} to ${most}.`,
  )
}
