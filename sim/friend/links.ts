import { sha256 } from "@noble/hashes/sha2"
import { concatBytes, fromHex, fromText, toHex } from "../../lib/bytes"
import { UserError } from "../../lib/errors"
import { NAME_BYTES, NOTE_BYTES, TUNE_AT } from "../../src/core/notes"

// What a link carries is in its fragment, which a browser sends to no server: `#KIND=`, and then in
// hex the bytes and a checksum. Hex has no character that a chat program would take for formatting.

export const SECRET_BYTES = 16
const CHECKSUM_BYTES = 4

export interface Link {
  kind: "friend" | "note"
  /** The secret of two friends, or a note as src/core/notes.ts lays it out. */
  bytes: Uint8Array
}

export function newFriendLink(): Link {
  return { kind: "friend", bytes: crypto.getRandomValues(new Uint8Array(SECRET_BYTES)) }
}

export function toFragment({ kind, bytes }: Link): string {
  const checksum = sha256(concatBytes(fromText(kind), bytes)).subarray(0, CHECKSUM_BYTES)
  return `#${kind}=${toHex(bytes)}${toHex(checksum)}`
}

/** Undefined for an address with no fragment. */
export function parseFragment(fragment: string): Link | undefined {
  if (fragment.length <= "#".length) return undefined
  // A link that is copied out of a sentence often brings its punctuation along.
  const text = fragment
    .toLowerCase()
    .replace("%3d", "=")
    .replace(/([.,;:!?')\]*_/]|%20|%22|%3e)+$/, "")
  const [, kind, digits] = /^#(friend|note)=((?:[\da-f]{2})+)$/.exec(text) ?? []
  const link = kind && ({ kind, bytes: fromHex(digits).slice(0, -CHECKSUM_BYTES) } as Link)
  if (link && toFragment(link) === text && isWellFormed(link)) return link
  throw new UserError(
    "This link has been cut short or altered. Ask for it again, and open the whole of it.",
  )
}

function isWellFormed({ kind, bytes }: Link): boolean {
  if (kind === "friend") return bytes.length === SECRET_BYTES
  return bytes.length >= TUNE_AT && bytes.length <= NOTE_BYTES && bytes[NAME_BYTES] > 0
}
