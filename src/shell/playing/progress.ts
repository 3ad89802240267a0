import { Game, GameOption } from "../../core/game"
import { packNumbers, unpackNumbers } from "../../core/numbers"
import { breathe } from "../../ui/screen"
import { player } from "../players/players"
import { readRecord, writeRecord } from "../storage/records"

/** What one player has in one game: the options they chose, and a paused game or none. */
export interface Slot {
  game: Game
  options: number[]
  /** The paused game's table of top scores, its score so far, and its state or an empty list. */
  table: number
  score: number
  state: number[]
  /** Whether there is a paused game that another version of the game saved. */
  outdated: boolean
}

const HEADER_NUMBERS = 4
// Coding a whole record at once would keep the buttons waiting.
const NUMBERS_A_PART = 16
const BYTES_A_PART = 64

export async function readSlot(game: Game): Promise<Slot> {
  const options = (game.options ?? []).map((option: GameOption): number => option.initial ?? 0)
  const slot: Slot = { game, options, table: 0, score: 0, state: [], outdated: false }
  const payload = await readRecord(player.slot + game.id)
  const saved = payload ? await unpackInParts(payload) : []
  if (saved[0] !== player.salt) return slot

  const stateAt = HEADER_NUMBERS + options.length
  if (saved[1] === (game.version ?? 0)) {
    slot.table = saved[2]
    slot.score = saved[3]
    slot.options = saved.slice(HEADER_NUMBERS, stateAt)
    slot.state = saved.slice(stateAt)
  } else slot.outdated = saved.length > stateAt
  return slot
}

export async function writeSlot(slot: Slot): Promise<void> {
  const { game } = slot
  slot.outdated = false
  const saved = [
    player.salt,
    game.version ?? 0,
    slot.table,
    slot.score,
    ...slot.options,
    ...slot.state,
  ]
  await writeRecord(player.slot + game.id, await packInParts(saved))
}

async function packInParts(numbers: number[]): Promise<Buffer> {
  let bytes = hex``
  for (let at = 0; at < numbers.length; at += NUMBERS_A_PART) {
    await breathe()
    bytes = bytes.concat(packNumbers(numbers.slice(at, at + NUMBERS_A_PART)))
  }
  return bytes
}

async function unpackInParts(bytes: Buffer): Promise<number[]> {
  const numbers: number[] = []
  for (let at = 0; at < bytes.length;) {
    // Past its end, a Buffer's slice is padded with zeros.
    let end = Math.min(at + BYTES_A_PART, bytes.length)
    // A number goes on for as long as the top bit of its bytes is set.
    while (bytes[end - 1] > 127) end += 1
    numbers.pushRange(unpackNumbers(bytes.slice(at, end)))
    at = end
    await breathe()
  }
  return numbers
}

/** The table of top scores that the chosen options play for. */
export function chosenTable(slot: Slot): number {
  const first = slot.game.options?.[0]
  return first?.ownScores ? slot.options[0] : 0
}
