import assert from "node:assert/strict"
import { test } from "node:test"
import { Handheld } from "../../sim/host/handheld"
import { withSourceLines } from "../../lib/program"
import { pick, press } from "./navigate"
import { showsText } from "./read-screen"
import { buildSimulator } from "../build/program"
import { loadVm } from "../build/vm-binary"
import { loadProject } from "../project"
import type { Opening, TestedHandheld } from "./api"

export { assert, test }

const project = loadProject()
const program = await buildSimulator(project)

export function held(...keys: number[]): number {
  return keys.reduce((mask, key) => mask | (1 << key), 0)
}

export function open(id: string, { seed = 1, options, state }: Opening = {}): TestedHandheld {
  const ids = [...project.games.keys()]
  assert.ok(ids.includes(id), `"${id}" is not built in. Open one of ${ids.join(", ")}.`)
  const launch = { game: id, seed, options, state, trace: true }
  return new Tested(new Handheld({ vm: loadVm(), program: program.bytes, launch }))
}

class Tested implements TestedHandheld {
  state: number[] = []
  notes: number[] = []

  constructor(private readonly handheld: Handheld) {
    const fail = (log: string): never => assert.fail(withSourceLines(log, program.debug))
    handheld.on("panic", fail).on("fault", fail)
    handheld.on("game", ({ state }) => (this.state = state))
    handheld.on("tone", ({ hertz }) => this.notes.push(Math.round(hertz)))
    handheld.boot()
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
