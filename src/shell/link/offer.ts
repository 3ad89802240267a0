import { NAME_BYTES, plainText } from "../../core/notes"
import { packNumbers, unpackNumbers } from "../../core/numbers"
import { HostedGame } from "../../core/released-game"
import { joined } from "../joined"
import { digest } from "../storage/digest"
import { link } from "./connection"

// A call for a game has its title, for a handheld that lacks it, and then some packed numbers.

const TITLE_BYTES = 16

/** Where those numbers have what. */
export enum Offer {
  Seed,
  /** A digest of the game's id. */
  Game,
  RulesHash,
  Options,
}

export function makeOffer(game: HostedGame, seed: number, options: number[]): number[] {
  return [seed, digest(game.id, ""), game.rulesHash | 0, ...options]
}

export function offerBytes(title: string, offer: number[]): Buffer {
  const padded = Buffer.alloc(TITLE_BYTES)
  padded.blitAt(0, Buffer.from(title), 0, TITLE_BYTES)
  return joined(padded, packNumbers(offer))
}

export function offeredTitle(): string {
  return plainText(link.heardBody, NAME_BYTES, TITLE_BYTES)
}

/** The numbers of the call that is ringing. They may be anything. */
export function heardOffer(): number[] {
  return unpackNumbers(link.heardBody.slice(NAME_BYTES + TITLE_BYTES))
}
