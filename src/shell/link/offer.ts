import { Kind } from "../../core/link-protocol"
import { NAME_BYTES, plainText } from "../../core/notes"
import { packNumbers, unpackNumbers } from "../../core/numbers"
import { HostedGame } from "../../core/released-game"
import { digest } from "../storage/digest"
import { link } from "./connection"

// A call for a game has its title, for a handheld that lacks it. Then come packed numbers: a digest
// of its id, the hash of its rules, the seed and the options.

const TITLE_BYTES = 16

export interface Offer {
  game: HostedGame
  seed: number
  options: number[]
  /** Why this handheld cannot play it. */
  refusal?: Kind
}

export function offerBytes(offer: Offer): Buffer {
  const { game } = offer
  const title = Buffer.alloc(TITLE_BYTES)
  title.blitAt(0, Buffer.from(game.title), 0, TITLE_BYTES)
  const numbers = [digest(game.id, ""), game.rulesHash | 0, offer.seed, ...offer.options]
  return title.concat(packNumbers(numbers))
}

export function offeredTitle(): string {
  return plainText(link.heardBody, NAME_BYTES, TITLE_BYTES)
}

/** What the call that is ringing offers, of `games`. */
export function readOffer(games: HostedGame[]): Offer {
  const numbers = unpackNumbers(link.heardBody.slice(NAME_BYTES + TITLE_BYTES))
  const game = games.find((each: HostedGame): boolean => digest(each.id, "") === numbers[0])
  const options = numbers.slice(3)
  let refusal = game ? undefined : Kind.Lacks
  if (game) {
    const known = game.options ?? []
    if (game.rulesHash !== numbers[1] || known.length !== options.length) refusal = Kind.OtherRules
    for (let i = 0; i < known.length; i += 1) {
      if (known[i].values[options[i]] === undefined) refusal = Kind.OtherRules
    }
  }
  return { game, seed: numbers[2], options, refusal }
}
