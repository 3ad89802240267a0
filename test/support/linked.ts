import { type CableFaults, linkedPair } from "../../sim/host/cable"
import type { Saves } from "../../lib/saves/flash-store"
import { parseKeys, playKeys } from "../../sim/host/key-script"
import { jsonRecord, openRecord, sealRecord } from "../../lib/saves/records"
import { opsRun } from "../../sim/vm/meters"
import { NAME_BYTES, noteKey, TEXT_BYTES } from "../../src/core/notes"
import { TestHandheld } from "./handheld"

const STILL_MS = 1000

/** A handheld that also keeps each call of its game, with the time, and its longest slice. */
export class LinkedHandheld extends TestHandheld {
  calls = []
  tickTimes: number[] = []
  longestSlice = 0

  constructor(options) {
    super(options)
    this.on("game", ({ event, state, outcome }) => {
      this.calls.push({ event, state, outcome })
      if (event === "tick") this.tickTimes.push(this.clock.now)
    })
    let ops: number
    this.on("frame", () => (ops ??= opsRun(this.vm)))
    this.on("yielded", () => {
      if (ops === undefined) return
      this.longestSlice = Math.max(this.longestSlice, opsRun(this.vm) - ops)
      ops = opsRun(this.vm)
    })
  }

  /** Runs until some text is on the screen, and a little longer, as a reader would. */
  sees(text: string, withinMs = 10_000) {
    for (let waited = 0; !this.shows(text); waited += 100) {
      if (waited >= withinMs) throw new Error(`no "${text}" on\n${this.frame}`)
      this.run(100)
    }
    this.run(600)
    return this
  }

  /** The payloads of the notes that it keeps. */
  notes() {
    return [...this.saves]
      .filter(([key]) => key.startsWith("note"))
      .sort()
      .map(([key, record]) => Buffer.from(openRecord(key, record)))
      .filter((note) => note.length)
  }
}

export function noteBytes(author: string, text: string, tune: number[] = []) {
  const padded = author.padEnd(NAME_BYTES, "\0") + text.padEnd(TEXT_BYTES, "\0")
  return Buffer.concat([Buffer.from(padded, "latin1"), Buffer.from(tune)])
}

/** The saves of a handheld that welcomes `name` back, and holds these notes. */
export function savesOf(name: string, notes: Buffer[] = []): Saves {
  return new Map([
    ["player0", jsonRecord("player0", [name, 1, 0, 0, ""])],
    ["prefs", jsonRecord("prefs", [1, 8, 1, 2, 0])],
    ...notes.map((note, slot) => [noteKey(slot), sealRecord(noteKey(slot), note)] as const),
  ])
}

function withKeys({ handhelds, cable }) {
  const [anna, ben]: LinkedHandheld[] = handhelds
  const keys = (script: string) => playKeys(parseKeys(script, 2), handhelds)
  return { anna, ben, cable, keys }
}

/** Anna's and Ben's handhelds on a cable, each at its home screen. */
export function twoAtHome({
  faults = {} as CableFaults,
  notes = [[], []],
  saves = [savesOf("ANNA", notes[0]), savesOf("BEN", notes[1])],
  programs = [],
  ...options
} = {}) {
  const make = (place) =>
    new LinkedHandheld({
      saves: saves[place.number - 1],
      program: programs[place.number - 1],
      launch: { seed: 1, trace: true },
      ...options,
      ...place,
    })
  const pair = linkedPair(make, faults)
  pair.handhelds[0].run(4000)
  return withKeys(pair)
}

/** Anna has called Ben for a game, and both have just started it. The faults begin there. */
export function twoPlaying(title: string, { faults = {} as CableFaults, ...options } = {}) {
  const pair = twoAtHome(options)
  const { anna, ben, cable } = pair
  anna.pick(title).pick("Play by link")
  ben.sees("ACCEPT").hold("right")
  ben.clock.after(30, () => ben.release("right"))
  anna.clock.run(5000, () => anna.calls.length > 0 && ben.calls.length > 0)
  cable.faults = faults
  return pair
}

/** A duel whose first step is 200 ms away. */
export function twoInDuel(options = {}) {
  const pair = twoPlaying("Duel", options)
  pair.anna.run(STILL_MS)
  return pair
}
