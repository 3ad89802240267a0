import type { Handheld } from "../../../sim/host/handheld"
import { type KeyStep, playKeys } from "../../../sim/host/key-script"
import type { Button } from "../../../sim/host/controls"
import type { Replay } from "../../../sim/replays/replay"
import { Random } from "../../../src/core/random"
import type { GameWatch } from "./watch"

/** Plays a game that a rig is starting. */
export type Pressing = (watch: GameWatch) => void

/** Never two opposite buttons, which would pause. */
const GRIPS: Button[][] = [
  ...(["up", "down", "left", "right"] as const).map((button) => [button]),
  ["right", "up"],
  ["right", "down"],
]
/** Longer than the window of the pause pair. */
const GAP_MS = 60
/** A screen that comes unasked takes no press for about this long. */
const DEAF_MS = 700

/** Taps and holds buttons at random, and starts again whenever the game ends. */
export function seededPressing(seed: number, ms: number): Pressing {
  return (watch) => {
    const { rig } = watch
    const random = new Random(seed)
    const grip = (buttons: Button[], heldMs: number): void => {
      rig.hold(...buttons)
      rig.run(heldMs)
      rig.release(...buttons)
      rig.run(GAP_MS)
    }
    rig.runUntil(() => watch.hasStarted)
    for (const end = rig.now + ms; rig.now < end;) {
      if (watch.isPlaying()) grip(GRIPS[random.below(GRIPS.length)], 30 + random.below(400))
      else {
        rig.run(DEAF_MS)
        grip([watch.isPaused() ? "left" : "right"], GAP_MS)
      }
    }
  }
}

export function holding(button: Button, ms: number): Pressing {
  return (watch) => {
    watch.rig.runUntil(() => watch.hasStarted)
    watch.rig.hold(button)
    watch.rig.run(ms)
  }
}

export function scriptedPressing(steps: KeyStep[]): Pressing {
  return (watch) => {
    const { rig } = watch
    rig.runUntil(() => watch.hasStarted)
    const player: Pick<Handheld, "hold" | "release" | "run"> = {
      hold: (...buttons) => rig.hold(...buttons),
      release: (...buttons) => rig.release(...buttons),
      run: (ms) => rig.run(ms),
    }
    // A script asks its clock only for the time.
    playKeys(steps, [{ ...player, clock: rig } as unknown as Handheld])
  }
}

export function replayedPressing({ presses, ms }: Replay): Pressing {
  return ({ rig }) => {
    const recordings = rig.watch(/simulator\/recording/, /^playRecorded$/)
    rig.runUntil(() => recordings.length > 0)
    const runTo = (at: number): void => rig.run(Math.max(0, recordings[0].at + at - rig.now))
    for (const [at, button, edge] of presses) {
      runTo(at)
      if (edge === "down") rig.hold(button)
      else rig.release(button)
    }
    runTo(ms)
  }
}
