import { playing, Rival } from "../../core/contract"
import { Kind, Phase } from "../../core/link-protocol"
import { HostedGame } from "../../core/released-game"
import { ignorePresses, ignoreStrayPresses } from "../../ui/input"
import { stopMusic } from "../../ui/sound"
import { newSeed } from "../playing/seeds"
import { countRound, showEnding, showTally, summaryOf } from "../playing/tally"
import { call, confirmLeaving, hangUp, isOver, pickUp } from "./conversation"
import { link, partnerName } from "./connection"
import { Offer, offerBytes, readOffer } from "./offer"
import { playRound } from "./round"
import { dropRound } from "./steps"

/** Time for the other handheld to get the digest that differs, and to log the step too. */
const LAST_WORD_MS = 500

/** Invites the other player, and plays if they accept. Returns how it ended, to be shown. */
export async function invite(game: HostedGame, options: number[]): Promise<string> {
  const offer: Offer = { game, seed: newSeed(), options }
  if (!(await call(game.title, Kind.Game, offerBytes(offer)))) return ""
  const { phase, heardKind } = link
  if (phase === Phase.Playing) return await playMatch(offer)
  if (phase !== Phase.Ringing) return refusalText(heardKind, game.title)
  // Two players who invite each other to the same game need not be asked.
  const theirs = readOffer([game])
  const isSame =
    heardKind === Kind.Game && !theirs.refusal && theirs.options.join() === options.join()
  return isSame ? await join(game) : ""
}

/** Why the other handheld will not play. */
export function refusalText(kind: Kind, title: string): string {
  const name = partnerName()
  if (kind === Kind.Lacks) return `${name} does not have ${title}.`
  if (kind === Kind.OtherRules) return `${name} has other rules for ${title}.`
  return name + (kind === Kind.Declined ? " says no thanks." : " did not answer.")
}

/** Accepts the game that is ringing, and plays it. Returns how it ended, to be shown. */
export async function join(game: HostedGame): Promise<string> {
  pickUp()
  link.accept()
  return await playMatch(readOffer([game]))
}

/** Plays rounds until a player leaves. */
async function playMatch(offer: Offer): Promise<string> {
  const { game, seed } = offer
  const { lockstep } = link
  const rival = partnerName()
  // The call may have come over the pause menu of another game.
  const before = { ...playing }
  let tally = 0
  playing.rival = Rival.Link
  playing.side = lockstep.side
  playing.options = offer.options
  playing.kept = (game.keeps ?? []).slice()
  playing.round = playing.best = 0
  try {
    while (await playRound(game, lockstep, (seed + playing.round) | 0)) {
      await showEnding(game)
      if (lockstep.differs) break
      tally = countRound(tally)
      if (!(await showTally(tally, rival, confirmLeaving))) break
    }
    if (!isOver()) return ""
    ignoreStrayPresses()
    if (lockstep.differs) {
      console.error(`${game.id}: the two handhelds differ at step ${lockstep.agreed >> 1}.`)
      await ignorePresses(LAST_WORD_MS)
      hangUp(Kind.Differs)
    } else if (link.heardKind !== Kind.Differs) return `${rival} has left.\n${summaryOf(tally)}`
    return "The two games differ, so the match has stopped."
  } finally {
    stopMusic()
    game.leave?.()
    dropRound()
    Object.assign(playing, before)
  }
}
