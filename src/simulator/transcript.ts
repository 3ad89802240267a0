import * as ds from "@devicescript/core"
import { spend } from "../games/story/device"
import { Story, Turn } from "../games/story/rules"
import { firstPosition, loadPosition, savePosition } from "../games/story/value-rules"

const OPS_A_RUN = 600

/** Plays a story with no screen, saving at each choice, and sends the host each turn. */
export async function transcribe(
  story: Story,
  seed: number,
  player: string,
  choices: Buffer,
): Promise<void> {
  let position = firstPosition(story.table, seed)
  for (let made = 0; ; made += 1) {
    const turn = new Turn(story, position, player)
    while (turn.running) {
      await spend(OPS_A_RUN)
      turn.playOn()
    }
    const { prose, menu, places, fault } = turn
    await ds._twinMessage("story/prose", prose.bytes.slice(0, prose.end + 1))
    await ds._twinMessage("story/menu", menu.bytes.slice(0, menu.end + 1))
    await ds._twinMessage("story/turn", JSON.stringify([places.length, fault]))
    if (made === choices.length || choices[made] >= places.length) break
    position = loadPosition(story, savePosition(story, turn.choose(choices[made])))
  }
  await ds._twinMessage("story/end", "{}")
}
