import * as ds from "@devicescript/core"
import { Game, playing, Wait } from "../core/contract"
import { MAX_SCORE_TABLES } from "../core/keys"
import { Key } from "../core/machine"

const DOT = 46
const LETTER_N = 110

/** Makes a game tell the host when it starts or is loaded and, if `traced`, of every move. */
export function reportPlay(game: Game, traced: boolean): void {
  const { start, load, press, tick } = game
  requireFewTables(game)

  function report(event: string, wait: Wait, seed?: number, options?: number[]): Wait {
    const state = game.save()
    if (event !== "load" || mayBeNoIntegers(state)) requireIntegers(state)
    send.start(JSON.stringify({ ...playing, event, game: game.id, state, seed, options }))
    return wait
  }

  game.start = (seed: number, options: number[]): Wait =>
    report("start", start(seed, options), seed, options)
  game.load = (state: number[]): Wait => report("load", load(state))
  if (!traced) return
  // A trace has a line for each load, and so must have none that the player did not ask for.
  game.loadsAhead = false
  if (press) game.press = (key: Key, side: number): Wait => report("press", press(key, side))
  game.tick = (held: number, second: number): Wait => report("tick", tick(held, second))
}

/** The build can count only those of an option's values that the source spells out. */
function requireFewTables(game: Game): void {
  const first = game.options?.[0]
  const tables = first?.ownScores ? first.values.length : 0
  if (tables <= MAX_SCORE_TABLES) return
  throw new RangeError(
    `${game.id} has ${tables} tables of top scores. The limit is ${MAX_SCORE_TABLES}.`,
  )
}

/** A save would keep only the whole part, so the game's author is told as soon as can be. */
function requireIntegers(state: number[]): void {
  for (const number of state) {
    if (number !== (number | 0))
      throw new TypeError(`save() gave ${number}, which is no 32-bit integer`)
  }
}

/** Finds a fraction or a null in no ops, where checking a large loaded state would overrun its slice. */
function mayBeNoIntegers(state: number[]): boolean {
  const json = Buffer.from(JSON.stringify(state))
  return json.indexOf(DOT) >= 0 || json.indexOf(LETTER_N) >= 0
}

async function send(json: string): Promise<void> {
  await ds._twinMessage("brick/game", json)
}
