import { playing, Rival } from "../../core/contract"
import { Kind, Phase } from "../../core/link-protocol"
import { agreed, closeStreams, differs, openStreams } from "../../core/lockstep"
import { HostedGame } from "../../core/released-game"
import { ignorePresses, ignoreStrayPresses } from "../../ui/input"
import { leave } from "../playing/play"
import { newSeed } from "../playing/seeds"
import { setGameAside, takeGameBack } from "../playing/set-aside"
import { countRound, showEnding, showTally, summaryOf } from "../playing/tally"
import { call, confirmLeaving, hangUp, isOver, pickUp } from "./conversation"
import { link, partnerName } from "./connection"
import { heardOffer, makeOffer, Offer, offerBytes } from "./offer"
import { playRound } from "./round"

/** Time for the other handheld to get the digest that differs, and to log the step too. */
const LAST_WORD_MS = 500

/** Invites the other player, and plays if they accept. Returns how it ended, to be shown. */
export async function invite(game: HostedGame, options: number[]): Promise<string> {
  const offer = makeOffer(game, newSeed(), options)
  if (!(await call(game.title, Kind.Game, offerBytes(game.title, offer)))) return ""
  const { phase, heardKind } = link
  if (phase === Phase.Playing) return await playMatch(game, offer, 0)
  if (phase !== Phase.Ringing) return refusalText(heardKind, game.title)
  // Two players who invite each other to the same game need not be asked.
  const theirs = heardOffer()
  offer[Offer.Seed] = theirs[Offer.Seed]
  const isSame = heardKind === Kind.Game && theirs.join() === offer.join()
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
  return await playMatch(game, heardOffer(), 1)
}

/** Plays rounds until a player leaves. The caller's `side` is 0. */
async function playMatch(game: HostedGame, offer: number[], side: number): Promise<string> {
  const rival = partnerName()
  // The call may have come over the pause menu of another game.
  const before = { ...playing }
  setGameAside()
  let tally = 0
  playing.rival = Rival.Link
  playing.side = side
  playing.options = offer.slice(Offer.Options)
  playing.kept = (game.keeps ?? []).slice()
  playing.round = playing.best = 0
  openStreams(side)
  try {
    while (await playRound(game, (offer[Offer.Seed] + playing.round) | 0)) {
      await showEnding(game)
      if (differs) break
      tally = countRound(tally)
      if (!(await showTally(tally, rival, confirmLeaving))) break
    }
    if (!isOver()) return ""
    ignoreStrayPresses()
    if (differs) {
      console.error(`${game.id}: the two handhelds differ at step ${agreed >> 1}.`)
      await ignorePresses(LAST_WORD_MS)
      hangUp(Kind.Differs)
    } else if (link.heardKind !== Kind.Differs) {
      return `${rival} has left.\n${tally ? summaryOf(tally) : ""}`
    }
    return "The two games differ, so the match has stopped."
  } finally {
    closeStreams()
    takeGameBack()
    leave(game)
    Object.assign(playing, before)
  }
}
