import { sha256 } from "@noble/hashes/sha2"
import * as z from "zod/mini"
import type { RecordingStart } from "../../src/simulator/request"
import { fromHex, toHex } from "../../lib/bytes"
import { UserError } from "../../lib/errors"
import { parseOwnJson } from "../../lib/own-json"
import { BUTTONS } from "../host/controls"
import type { Saves } from "../../lib/saves/flash-store"
import { isSound } from "../../lib/saves/replacement"

// A replay covers one visit to a game: from New game or Continue until the player is back in the game's menu.

const FORMAT = "pocket-brick-replay"
/** Every version has the same fields. src/core/replay-format.ts says how they play differently. */
const VERSION = 3
const OWN_FORMAT = { format: FORMAT, version: VERSION, kind: "a Pocket Brick replay" }
const HOUR_MS = 3600 * 1000

/** The longest replay. A file could otherwise keep `brick run` busy for hours. */
export const MAX_REPLAY_MS = 24 * HOUR_MS

const milliseconds = z.int32().check(z.gte(0))
const numbers = z.array(z.int()).check(z.maxLength(256))

const START: z.ZodMiniType<RecordingStart> = z.object({
  game: z.string().check(z.maxLength(11)),
  player: z.string().check(z.maxLength(32)),
  /** The seed of the next new game. Each later one takes the next number. */
  seed: z.int(),
  options: numbers,
  /** The player's paused game, if `state` is not empty, and whether it is the one played. */
  table: z.int(),
  score: z.int(),
  state: numbers,
  continues: z.boolean(),
  /** What the game keeps for this player between games. */
  kept: z.optional(numbers),
  /** How a new game of a game for two is played. */
  rival: z.optional(z.int()),
  sinceBreakMs: milliseconds.check(z.lte(HOUR_MS)),
})

const REPLAY = z.object({
  build: z.string(),
  start: START,
  /** The settings and the game's top scores, by key, in hex. */
  records: z.record(z.string(), z.string().check(z.regex(/^([0-9a-f]{2}){1,217}$/))),
  /** Times count from the start. */
  presses: z.array(z.tuple([milliseconds, z.enum([...BUTTONS, "away"]), z.enum(["down", "up"])])),
  ms: milliseconds,
})

export type { RecordingStart }
export type Replay = z.infer<typeof REPLAY>

/** The records that can change what a game shows. Players' own records are never among them. */
export function belongsInReplay(key: string, game: string): boolean {
  return key === "prefs" || (/^s\d/.test(key) && key.slice(2) === game)
}

export function savesOf({ records }: Replay): Saves {
  return new Map(Object.entries(records).map(([key, hex]) => [key, fromHex(hex)]))
}

export function buildId(program: Uint8Array): string {
  return toHex(sha256(program).subarray(0, 6))
}

/** What to tell the player of a replay that this program may not reproduce. */
export function buildWarning(
  replay: Replay,
  program: Uint8Array,
  name: string,
): string | undefined {
  if (replay.build === buildId(program)) return undefined
  return `${name} was made by another build of Pocket Brick, so it may play differently.`
}

export function formatReplay(replay: Replay): string {
  const { format: version = VERSION, ...start } = replay.start
  return `${JSON.stringify({ format: FORMAT, version, ...replay, start })}\n`
}

/** `name` says where the text is from, for the message if it is refused. */
export function parseReplay(text: string, name: string): Replay {
  const refuse = (problem: string): never => {
    throw new UserError(`${name} ${problem}`)
  }
  const file = parseOwnJson(text, name, OWN_FORMAT)
  if (typeof file.ms === "number" && file.ms > MAX_REPLAY_MS) {
    refuse(
      `is too long: its "ms" is ${Math.ceil(file.ms / HOUR_MS)} hours, and a replay may last ` +
        `${MAX_REPLAY_MS / HOUR_MS}. Lower that number, or choose another file.`,
    )
  }

  const damaged = (part: string): never =>
    refuse(`is damaged: its "${part}" cannot be read. Choose another file.`)
  const { data: replay, error } = REPLAY.safeParse(file)
  if (!replay) return damaged(String(error.issues[0].path[0]))
  const { presses, start, ms } = replay
  const saves = savesOf(replay)
  const isFit = (key: string): boolean => belongsInReplay(key, start.game) && isSound(saves, key)
  if (![...saves.keys()].every(isFit)) damaged("records")
  if (presses.some(([at], index) => at > (presses[index + 1]?.[0] ?? ms))) damaged("presses")
  return file.version < VERSION ? { ...replay, start: { ...start, format: file.version } } : replay
}
