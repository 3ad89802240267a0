// The simulator's entry point for two linked handhelds: it reports each step of a duel to the
// host, and can open one at once. No other program carries this code.
import * as ds from "@devicescript/core"
import { Game } from "./core/contract"
import { Kind } from "./core/link-protocol"
import { Key } from "./core/machine"
import { duel, rules } from "./games/snake/duel/duel"
import { DUEL_STEP_MS } from "./games/snake/duel/rules"
import { COLUMNS } from "./games/snake/shared/field"
import { Snake, SNAKE_NUMBERS } from "./games/snake/shared/snake"
import { runHandheld } from "./handheld"
import { isRinging, withoutCalls, waitFor } from "./shell/link/conversation"
import { invite, join } from "./shell/link/match"
import { launch } from "./simulator/launch"
import { readLaunch } from "./simulator/read-launch"
import { simulatorPanel } from "./simulator/panel"

/** The first round's position, in the form that `report` gives, if the host chose one. */
let position: number[]

async function launchDuel(games: Game[]): Promise<boolean> {
  if (await launch(games)) return true
  const request = await readLaunch()
  if (request.game !== "duel") return false
  position = request.state
  await withoutCalls(duel.title, async (): Promise<string> => {
    // The one option is this handheld's side.
    if (!request.options[0]) return await invite(duel, Kind.Duel, DUEL_STEP_MS)
    return (await waitFor(duel.title, isRinging)) ? await join(duel, DUEL_STEP_MS) : ""
  })
  return true
}

function reportSteps(): void {
  const { start, step } = duel
  let steps: number
  duel.start = (seed: number, isTeam: boolean, side: number): void => {
    start(seed, isTeam, side)
    if (position) load(position)
    position = undefined
    report((steps = 0))
  }
  duel.step = (mine: Key, theirs: number): number => {
    const wait = step(mine, theirs)
    report((steps += 1))
    return wait
  }
}

function load(state: number[]): void {
  rules.field.columns = state.slice(0, COLUMNS)
  rules.snakes[0] = new Snake(rules.field, state.slice(COLUMNS))
  rules.snakes[1] = new Snake(rules.field, state.slice(COLUMNS + SNAKE_NUMBERS))
  rules.food = state[COLUMNS + 2 * SNAKE_NUMBERS]
}

function report(step: number): void {
  const { field, snakes, food, ending } = rules
  const state = [...field.columns, ...snakes[0].save(), ...snakes[1].save(), food]
  send.start(JSON.stringify({ step, state, ending }))
}

async function send(json: string): Promise<void> {
  await ds._twinMessage("brick/duel", json)
}

reportSteps()
await runHandheld(simulatorPanel(), new ds.Gamepad("buttons"), new ds.Buzzer("buzzer"), launchDuel)
