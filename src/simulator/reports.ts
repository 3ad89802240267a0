import * as ds from "@devicescript/core"
import { Game, round } from "../core/game"
import { Key } from "../core/machine"

/** Makes a game tell the host when it starts or is loaded and, if `traced`, of every move. */
export function reportPlay(game: Game, traced: boolean): void {
  const { start, load, press, tick } = game

  function report(event: string, wait: number, seed?: number, options?: number[]): number {
    const state = game.save()
    for (const number of state) {
      // A board would quietly keep only the whole part, so the game's author is told here.
      if (number !== (number | 0))
        throw new TypeError(`save() gave ${number}, which is no 32-bit integer`)
    }
    send.start(JSON.stringify({ event, game: game.id, state, seed, options, ...round }))
    return wait
  }

  game.start = (seed: number, options: number[]): number =>
    report("start", start(seed, options), seed, options)
  game.load = (state: number[]): number => report("load", load(state))
  if (!traced) return
  game.press = (key: Key): number => report("press", press(key))
  game.tick = (): number => report("tick", tick())
}

async function send(json: string): Promise<void> {
  await ds._twinMessage("brick/game", json)
}
