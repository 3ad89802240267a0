import { Image } from "@devicescript/graphics"
import { GameOption, Rival, Wait } from "../../core/contract"
import { keptKey, progressKey } from "../../core/keys"
import { unpackNumbers } from "../../core/numbers"
import { HostedGame } from "../../core/released-game"
import { player } from "../players/players"
import { saveNamesOf } from "../storage/catalogue"
import { readNumbers, saveNumbers } from "../storage/number-records"
import { readRecord } from "../storage/records"

/** What one player has in one game: the options they chose, a paused game or none, and kept data. */
export interface Progress {
  game: HostedGame
  options: number[]
  /** How the next new game is played. */
  rival?: Rival
  /**
   * The paused game's table of top scores, its score so far, and its state or an empty list. A match
   * has minus its Rival in place of a table, and its tally in place of a score.
   */
  table: number
  score: number
  state: number[]
  kept: number[]
  /** Whether there is a paused game that this version of the game cannot go on with. */
  outdated: boolean
  /** The top score of the table that was last read, so that a game need not wait for the flash. */
  best?: [table: number, score: number]
  /** Set while the paused game is loaded ahead of Continue: what `load` gave, and its picture. */
  loaded?: { wait: Wait; picture: Image }
  /** The game as it was left, while the pause menu or a result covers it. */
  picture?: Image
}

const HEADER_NUMBERS = 4
const MAX_KEPT = 8

/** `atAGlance` is quicker, and leaves all but the start of a paused game's state unread. */
export async function readProgress(game: HostedGame, atAGlance?: boolean): Promise<Progress> {
  const options = (game.options ?? []).map((option: GameOption): number => option.initial ?? 0)
  const kept = await readKept(game)
  const progress: Progress = { game, options, table: 0, score: 0, state: [], kept, outdated: false }
  const names = saveNamesOf(game)
  for (const name of names) {
    const key = progressKey(player.slot, name)
    let saved = atAGlance
      ? unpackNumbers((await readRecord(key)) ?? hex``, HEADER_NUMBERS + options.length + 1)
      : await readNumbers(key)
    if (saved[0] !== player.salt) continue
    if (atAGlance && saved[1] !== (game.version ?? 0)) saved = await readNumbers(key)
    const isUsable = await takeSaved(progress, saved)
    // Under any but its first name, what does not fit is another game's.
    if (name === names[0]) progress.outdated = !isUsable
    if (isUsable || progress.outdated) break
  }
  return progress
}

/** Returns false if the record has a paused game that this version cannot go on with. */
async function takeSaved(progress: Progress, saved: number[]): Promise<boolean> {
  const { game } = progress
  const offered = game.options ?? []
  const version = saved[1]
  const isCurrent = version === (game.version ?? 0)
  let at = HEADER_NUMBERS
  for (let i = 0; i < offered.length; i += 1) {
    if (offered[i].since > version) continue
    // A value may have been taken out of the game since it was chosen.
    const isOffered = offered[i].values[saved[at]] !== undefined
    if (isOffered && (isCurrent || game.migrate)) progress.options[i] = saved[at]
    at += 1
  }
  if (saved.length <= at) return true

  const state = isCurrent ? saved.slice(at) : await game.migrate?.(saved.slice(at), version)
  if (!state) return false
  progress.table = saved[2]
  progress.score = saved[3]
  progress.state = state
  return true
}

export async function writeProgress(progress: Progress): Promise<void> {
  const { game, table, score, options, state } = progress
  progress.outdated = false
  const saved = [player.salt, game.version ?? 0, table, score, ...options, ...state]
  await saveNumbers(progressKey(player.slot, saveNamesOf(game)[0]), saved)
}

async function readKept(game: HostedGame): Promise<number[]> {
  if (!game.keeps) return []
  const saved = await readNumbers(keptKey(player.slot, game.id))
  const kept = saved[0] === player.salt ? saved.slice(1) : []
  return [...kept, ...game.keeps.slice(kept.length)]
}

/** Writes only if `kept` differs from what the player had. */
export async function writeKept(progress: Progress, kept: number[]): Promise<void> {
  if (!progress.game.keeps || JSON.stringify(kept) === JSON.stringify(progress.kept)) return
  if (kept.length > MAX_KEPT) {
    throw new RangeError(`playing.kept has ${kept.length} numbers. The limit is ${MAX_KEPT}.`)
  }
  progress.kept = kept.slice()
  await saveNumbers(keptKey(player.slot, progress.game.id), [player.salt, ...kept])
}

/** The table of top scores that the chosen options play for. */
export function chosenTable(progress: Progress): number {
  const first = progress.game.options?.[0]
  return first?.ownScores ? progress.options[0] : 0
}
