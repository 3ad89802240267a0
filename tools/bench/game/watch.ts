import type { Call, Rig } from "../rigs/rig"

/** Seconds start between two frames, so that a frame which is a little early stays in its own. */
const SLACK_MS = 16

/** Follows a rig in and out of a game, so that menus are not taken for its frames. */
export class GameWatch<R extends Rig = Rig> {
  private readonly starts: Call[]
  private readonly pauses: Call[]
  private readonly results: Call[]

  constructor(readonly rig: R) {
    this.starts = rig.watch(/playing\/game-loop/, /^runGame$/)
    this.pauses = rig.watch(/playing\/pause/, /^showPause$/)
    this.results = rig.watch(/playing\/result/, /^showResult$/)
  }

  get hasStarted(): boolean {
    return this.starts.length > 0
  }

  isPlaying(): boolean {
    const stoppedAt = Math.max(latest(this.pauses), latest(this.results))
    return latest(this.starts) > stoppedAt
  }

  isPaused(): boolean {
    return latest(this.pauses) > latest(this.results)
  }

  /** The drawings that have another after them in the same stretch of play, but for its first. */
  inPlay<T extends { at: number }>(drawings: T[]): T[] {
    return this.stretches(drawings).flatMap((stretch) => stretch.slice(0, -1))
  }

  /** The drawings of each whole second of play. */
  seconds<T extends { at: number }>(drawings: T[]): T[][] {
    return this.stretches(drawings).flatMap((stretch) => {
      const secondOf = ({ at }: T): number => Math.floor((at - stretch[0].at + SLACK_MS) / 1000)
      const whole = stretch.length ? secondOf(stretch[stretch.length - 1]) : 0
      return Array.from({ length: whole }, (_, second) =>
        stretch.filter((drawing) => secondOf(drawing) === second),
      )
    })
  }

  /** From each start or Continue until play stops. The first drawing, which is whole, is left out. */
  private stretches<T extends { at: number }>(drawings: T[]): T[][] {
    const stops = [...this.starts, ...this.pauses, ...this.results].map(({ at }) => at)
    return this.starts.map((start) => {
      const end = Math.min(...stops.filter((at) => at > start.at))
      return drawings.filter(({ at }) => at >= start.at && at < end).slice(1)
    })
  }
}

function latest(calls: Call[]): number {
  return calls.at(-1)?.at ?? -Infinity
}
