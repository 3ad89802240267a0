import { Game } from "../../core/contract"
import { Kind } from "../../core/link-protocol"
import { Input, Signal } from "../../ui/input"
import { breathe } from "../../ui/screen"
import { askToAccept, hangUp, noteTaker, pickUp, ring, withoutCalls } from "./conversation"
import { link, partnerName } from "./connection"
import { join } from "./match"
import { offeredTitle, readOffer } from "./offer"

/** Puts the call that is ringing to the player, in the middle of whatever menu they are in. */
export async function answerCall(games: Game[]): Promise<Input> {
  const isNote = link.heardKind === Kind.Note
  const title = isNote ? "Memories" : offeredTitle()
  const name = partnerName()
  pickUp()
  await withoutCalls(title, async (): Promise<string> => {
    if (isNote && noteTaker) return await noteTaker.receive(name, link.heardBody)
    await breathe()
    const { game, options, refusal } = readOffer(isNote ? [] : games)
    if (refusal) {
      hangUp(refusal)
      await ring()
      const lack = refusal === Kind.Lacks ? "does not have it." : "has other rules."
      return `${name} calls for ${title}. This Brick ${lack}`
    }
    const question = `${name} wants to play ${title}.${unusualOptions(game, options)}`
    return (await askToAccept(game.icon, question)) ? await join(game) : ""
  })
  return Signal.News
}

/** A line for each option that the caller has changed. A level is the computer's, or a pace. */
function unusualOptions(game: Game, chosen: number[]): string {
  let lines = ""
  for (let i = 0; i < chosen.length; i += 1) {
    const { name, values, initial, isLevel } = game.options[i]
    if (!isLevel && chosen[i] !== (initial ?? 0)) lines += `\n${name}: ${values[chosen[i]]}`
  }
  return lines
}
