import assert from "node:assert/strict"
import { test } from "node:test"
import type { Place } from "../../sim/host/cable"
import { Handheld, type Launch } from "../../sim/host/handheld"
import { parseKeys, playKeys } from "../../sim/host/key-script"
import { Rival } from "../../src/core/contract"
import { withSourceLines } from "../../lib/program"
import { pick, press } from "./navigate"
import { showsText } from "./read-screen"
import { loadVm } from "../build/vm-binary"
import { builtInGames, loadProject } from "../project"
import { buildForTwo, MAX_DELAY_MS, openMatch, requireLink, throwOnWrongRival } from "../run/two"
import type { LinkedOpening, Opening, TestedHandheld, TestedPair } from "./api"

export { assert, test }

const project = loadProject()
const program = await buildForTwo(project)

/** How to ask for each `Rival`. */
const WAYS = ["Rival.None", "Rival.Computer", "Rival.Person", "openTwo"]

export function held(...keys: number[]): number {
  return keys.reduce((mask, key) => mask | (1 << key), 0)
}

export function open(id: string, how: Opening = {}): TestedHandheld {
  const launch = launchFor(id, how)
  const tested = new Tested(launch)
  tested.handheld.boot()
  return tested
}

export function openTwo(id: string, how: LinkedOpening = {}): TestedPair {
  const { loss = 0, delay = 0 } = how
  assert.ok(loss >= 0 && loss <= 1, "loss must be from 0 to 1.")
  assert.ok(delay >= 0 && delay <= MAX_DELAY_MS, `delay must be from 0 to ${MAX_DELAY_MS}.`)
  requireLink(project)
  const both: Tested[] = []
  const make = (place: Place, launch: Launch): Handheld => {
    both.push(new Tested(launch, place))
    return both[both.length - 1].handheld
  }
  const { handhelds, cable } = openMatch(launchFor(id, how), make, { loss, delayMs: delay })
  const pair: TestedPair = {
    first: both[0],
    second: both[1],
    keys(script) {
      playKeys(parseKeys(script, 2), handhelds)
      return pair
    },
    plug(isIn) {
      cable.plugged = isIn
      return pair
    },
  }
  return pair
}

function launchFor(id: string, { seed = 1, options, state, rival }: Opening): Launch {
  const ids = [...builtInGames(project).keys()]
  assert.ok(ids.includes(id), `"${id}" is not built in. Open one of ${ids.join(", ")}.`)
  assert.ok(rival !== Rival.Link, "For Rival.Link, use openTwo.")
  return { game: id, seed, options, state, rival, trace: true }
}

class Tested implements TestedHandheld {
  state: number[] = []
  notes: number[] = []
  readonly handheld: Handheld

  constructor(launch: Launch, place?: Place) {
    const handheld = new Handheld({ vm: loadVm(), program: program.bytes, launch, ...place })
    this.handheld = handheld
    const fail = (log: string): never => assert.fail(withSourceLines(log, program.debug))
    handheld.on("panic", fail).on("fault", fail)
    handheld.on("game", ({ state }) => (this.state = state))
    handheld.on("tone", ({ hertz }) => this.notes.push(Math.round(hertz)))
    throwOnWrongRival(handheld, launch, WAYS)
  }

  keys(script: string): this {
    press(this.handheld, script)
    return this
  }

  pick(item: string): this {
    pick(this.handheld, item)
    return this
  }

  shows(text: string): boolean {
    return showsText(this.handheld.frame, text)
  }

  picture(): string {
    return this.handheld.frame.toString()
  }

  assertPicture(x: number, y: number, picture: string): void {
    const rows = picture.trim().split(/\s+/)
    const shown = this.handheld.frame.crop(x, y, rows[0].length, rows.length)
    if (shown === rows.join("\n")) return
    const pairs = shown.split("\n").map((row, index) => `${row}   ${rows[index]}`)
    throw new Error(
      `At ${x}, ${y} the screen has the left picture, not the right:\n${pairs.join("\n")}`,
    )
  }
}
