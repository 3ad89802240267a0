import type { Handheld } from "../../sim/host/handheld"
import type { Button } from "../../sim/host/controls"
import { liveHeap } from "../../sim/vm/meters"
import { Random } from "../../src/core/random"
import { goHome, press } from "../testing/navigate"
import { watchHeap } from "./heap"
import { median } from "./row"
import { watchSlices } from "../../sim/host/slices"

export interface SoakResult {
  presses: number
  longestSlice: number
  peakHeap: number
  /** How far the heap at home ended above its lowest, beyond what players' names explain. */
  heapGrowth: number
}

/** Right and Down are the likeliest, because they lead deeper into the menus. */
const BUTTONS = "right right right right right right down down down down down up up left left left"
  .split(" ")
  .map((button) => [button as Button])
const PAIRS: Button[][] = [["left", "right"], ["up", "down"], ["pause"]]
const PRESSES_A_ROUND = 300
/** The heap at home varies by about this much as players come and go. */
const PLAYERS_BYTES = 600

/**
 * Presses at random for `ms` of virtual time, on handhelds that share a clock. After each round it
 * finds the home screen, to show that there is a way. A panic or a caught exception throws.
 */
export function soak(handhelds: Handheld[], seed: number, ms: number): SoakResult {
  const random = new Random(seed)
  const { clock } = handhelds[0]
  const errors: string[] = []
  const slices = handhelds.map(watchSlices)
  const heaps = handhelds.map(watchHeap)
  for (const handheld of handhelds)
    handheld.on("log", (line) => line.startsWith("!") && errors.push(line))

  const heapsAtHome: number[] = []
  let presses = 0
  for (const end = clock.now + ms; clock.now < end;) {
    for (let left = PRESSES_A_ROUND * handhelds.length; left > 0; left--) {
      const handheld = handhelds[random.below(handhelds.length)]
      pressAtRandom(handheld, random)
      if (errors.length) throw new Error(errors.join("\n"))
      presses++
    }
    handhelds.forEach(goHome)
    heapsAtHome.push(Math.max(...handhelds.map(({ vm }) => liveHeap(vm))))
    // Starting each round somewhere else along the home menu reaches every item.
    for (const handheld of handhelds) press(handheld, "down ".repeat(random.below(10)))
  }

  const lastQuarter = heapsAtHome.slice((heapsAtHome.length * 3) >> 2)
  const rise = median(lastQuarter) - Math.min(...heapsAtHome)
  return {
    presses,
    longestSlice: Math.max(...slices.map(({ longest }) => longest)),
    peakHeap: Math.max(...heaps.map(({ peak }) => peak)),
    heapGrowth: Math.max(0, rise - PLAYERS_BYTES),
  }
}

function pressAtRandom(handheld: Handheld, random: Random): void {
  const choices = random.below(25) ? BUTTONS : PAIRS
  const buttons = choices[random.below(choices.length)]
  handheld.hold(...buttons)
  handheld.run(random.below(40) ? 10 + random.below(60) : 900)
  handheld.release(...buttons)
  // Mostly a player's pace; at times a flurry; and now and then long enough for the panel to darken.
  const pace = random.below(1000)
  handheld.run(pace === 0 ? 130_000 : random.below(pace < 200 ? 30 : 400))
}
