import * as ds from "@devicescript/core"
import { playTurn } from "../games/story/device-turn"
import { firstMemory } from "../games/story/rules"

/** Plays a story with no screen, and sends the host each turn. `choices` count from 0. */
export async function transcribe(
  table: Buffer,
  seed: number,
  player: string,
  choices: Buffer,
): Promise<void> {
  let memory = firstMemory(seed)
  for (let made = 0; memory; made += 1) {
    const turn = await playTurn(table, memory, player)
    const { prose, menu, targets, fault } = turn
    await ds._twinMessage("story/prose", prose.bytes.slice(0, prose.end + 1))
    await ds._twinMessage("story/menu", menu.bytes.slice(0, menu.end + 1))
    await ds._twinMessage("story/turn", JSON.stringify([targets.length, fault]))
    const goesOn = made < choices.length && choices[made] < targets.length
    memory = goesOn ? turn.choose(choices[made]) : undefined
  }
  await ds._twinMessage("story/end", "{}")
}
