import { concatBytes, fromHex, fromText, randomHex, toHex } from "../../lib/bytes"
import { nameIn } from "./notes"

const ID_BYTES = 8

/** A browser's place on a link, which it keeps through a reload. */
export interface Seat {
  id: string
  /** Two who were both sent the link do not join each other. */
  isInviter: boolean
  /** Who has the other seat. */
  friendId?: string
  /** The page closed in a match. */
  wasPlaying?: boolean
}

/** How things stand on a page. */
export interface Doing {
  /** The player who is logged in, or "". */
  name: string
  isAway: boolean
  isPlaying: boolean
}

/** What a page tells others of itself. */
export interface Card extends Doing, Pick<Seat, "id" | "isInviter"> {}

export const IDLE: Doing = { name: "", isAway: false, isPlaying: false }

// A card is a byte of these flags, then the id, then the name.
const INVITER = 1
const AWAY = 2
const PLAYING = 4

export function newSeat(isInviter: boolean): Seat {
  return { id: randomHex(ID_BYTES), isInviter }
}

export function packCard({ id, isInviter, name, isAway, isPlaying }: Card): Uint8Array {
  const flags = (isInviter ? INVITER : 0) | (isAway ? AWAY : 0) | (isPlaying ? PLAYING : 0)
  return concatBytes(Uint8Array.of(flags), fromHex(id), fromText(name))
}

export function unpackCard(bytes: Uint8Array): Card {
  const [flags] = bytes
  return {
    id: toHex(bytes.subarray(1, 1 + ID_BYTES)),
    name: nameIn(bytes.subarray(1 + ID_BYTES)),
    isInviter: (flags & INVITER) !== 0,
    isAway: (flags & AWAY) !== 0,
    isPlaying: (flags & PLAYING) !== 0,
  }
}
