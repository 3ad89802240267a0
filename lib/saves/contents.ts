import * as z from "zod/mini"
import { GUEST_SLOT, playerKey } from "../../src/core/keys"
import { toText } from "../bytes"
import type { Saves } from "./flash-store"
import { openRecord } from "./records"

// What the records hold, as docs/saves.md describes it.

export const PLAYER_SLOTS = [0, 1, 2, 3]
const VERSION_AT = 4

const upTo = (most: number, least = 0): z.ZodMiniType<number> =>
  z.int().check(z.gte(least), z.lte(most))

/** Sound, contrast, backlight, the break reminder and the last player's slot. */
export const PREFS = z.tuple([upTo(1), upTo(15), upTo(1), upTo(4), upTo(GUEST_SLOT, -1)], z.int())
/** Name, salt, hash, whether the passcode is asked for, and the last game. */
export const PLAYER = z.tuple([z.string(), z.int(), z.int(), upTo(1), z.string()], z.unknown())
export const DELETED_PLAYER = z.tuple([])
/** A score and a name for each place, best first. */
export const SCORES = z
  .array(z.union([z.number(), z.string()]))
  .check(
    z.refine(
      (list) =>
        list.length % 2 === 0 &&
        list.every((item, at) => typeof item === (at % 2 ? "string" : "number")),
    ),
  )

export type Player = z.infer<typeof PLAYER>

/** Whether a record is whole, but in a format that this version does not know. */
export function isNewer(saves: Saves, key: string): boolean {
  const record = saves.get(key)
  return !!record && record[VERSION_AT] > 1 && !!openRecord(key, record)
}

/** Undefined if the record is missing, damaged or from a newer version. */
export function payloadIn(saves: Saves, key: string): Uint8Array | undefined {
  const record = saves.get(key)
  return record && !isNewer(saves, key) ? openRecord(key, record) : undefined
}

/** Like `payloadIn`, for a record that should hold JSON of some shape. */
export function jsonIn<T>(saves: Saves, key: string, shape: z.ZodMiniType<T>): T | undefined {
  try {
    return shape.safeParse(JSON.parse(toText(payloadIn(saves, key) ?? new Uint8Array()))).data
  } catch {
    return undefined
  }
}

export function playerIn(saves: Saves, slot: number): Player | undefined {
  return jsonIn(saves, playerKey(slot), PLAYER)
}
