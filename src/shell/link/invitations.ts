import { Kind } from "../../core/link-protocol"
import { HostedGame } from "../../core/released-game"
import { Input, Signal } from "../../ui/input"
import { breathe } from "../../ui/screen"
import { digest } from "../storage/digest"
import { askToAccept, hangUp, noteTaker, pickUp, ring, withoutCalls } from "./conversation"
import { link, partnerName } from "./connection"
import { join } from "./match"
import { heardOffer, Offer, offeredTitle } from "./offer"

/** Puts the call that is ringing to the player, in the middle of whatever menu they are in. */
export async function answerCall(games: HostedGame[]): Promise<Input> {
  const isNote = link.heardKind === Kind.Note
  const title = isNote ? "Memories" : offeredTitle()
  const name = partnerName()
  pickUp()
  await withoutCalls(title, async (): Promise<string> => {
    if (isNote && noteTaker) return await noteTaker.receive(name, link.heardBody)
    await breathe()
    const offer = isNote ? [] : heardOffer()
    const game = games.find(
      (each: HostedGame): boolean => digest(each.id, "") === offer[Offer.Game],
    )
    const options = game && describeOptions(game, offer)
    if (options === undefined) {
      hangUp(game ? Kind.OtherRules : Kind.Lacks)
      await ring()
      return `${name} calls for ${title}. This Brick ${game ? "has other rules." : "does not have it."}`
    }
    const accepts = await askToAccept(game.icon, `${name} wants to play ${title}.${options}`)
    return accepts ? await join(game) : ""
  })
  return Signal.News
}

/**
 * A line for each option that the caller has changed. Levels and options with top scores are left
 * out, as they are mostly for playing alone. Undefined if the offer does not fit this handheld's rules.
 */
function describeOptions(game: HostedGame, offer: number[]): string {
  let lines = ""
  let at: number = Offer.Options
  for (const option of game.options ?? []) {
    const value = option.values[offer[at]]
    if (value === undefined) return undefined
    if (!option.isLevel && !option.ownScores && offer[at] !== (option.initial ?? 0))
      lines += `\n${option.name}: ${value}`
    at += 1
  }
  return at === offer.length && game.rulesHash === offer[Offer.RulesHash] ? lines : undefined
}
