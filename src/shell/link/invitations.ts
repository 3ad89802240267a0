import { GameForTwo } from "../../core/link"
import { Kind } from "../../core/link-protocol"
import { Input, Signal } from "../../ui/input"
import { askToAccept, pickUp, withoutCalls } from "./conversation"
import { link, partnerName } from "./connection"
import { join } from "./match"
import { receiveNote } from "./memories"

/** Puts the call that is ringing to the player, in the middle of whatever menu they are in. */
export async function answerCall(game: GameForTwo): Promise<Input> {
  const kind = link.heardKind
  const body = link.heardBody
  const name = partnerName()
  pickUp()
  await withoutCalls(kind === Kind.Note ? "Memories" : game.title, async (): Promise<string> => {
    if (kind === Kind.Note) return await receiveNote(name, body)
    const question = kind === Kind.Team ? " wants to team up with you." : " wants a duel with you."
    return (await askToAccept(game.icon, name + question)) ? await join(game) : ""
  })
  return Signal.News
}
