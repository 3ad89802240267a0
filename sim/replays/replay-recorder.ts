import { toHex } from "../../lib/bytes"
import type { Handheld } from "../host/handheld"
import { isSound } from "../../lib/saves/replacement"
import { belongsInReplay, MAX_REPLAY_MS, type Replay, type RecordingStart } from "./replay"

/** Records each visit to a game on a handheld that was launched with `record`, and nothing outside one. */
export class ReplayRecorder {
  private replay?: Replay
  /** Undefined between recordings. */
  private startedAt?: number

  constructor(
    private readonly handheld: Handheld,
    private readonly build: string,
  ) {
    handheld.on("recording", (recording) => (recording ? this.start(recording) : this.stop()))
    handheld.on("panic", () => this.stop())
    handheld.on("buttons", ({ buttons, down }) => {
      if (this.startedAt === undefined) return
      const at = handheld.clock.now - this.startedAt
      if (at > MAX_REPLAY_MS) return
      for (const button of buttons) this.replay?.presses.push([at, button, down ? "down" : "up"])
    })
  }

  /** The recording in progress, up to now, or else the last one. */
  latest(): Replay | undefined {
    if (!this.replay || this.startedAt === undefined) return this.replay
    const ms = Math.min(this.handheld.clock.now - this.startedAt, MAX_REPLAY_MS)
    return { ...this.replay, presses: [...this.replay.presses], ms }
  }

  private start(start: RecordingStart): void {
    const { saves } = this.handheld
    const records = Object.fromEntries(
      [...saves]
        .filter(([key]) => belongsInReplay(key, start.game) && isSound(saves, key))
        .map(([key, value]) => [key, toHex(value)]),
    )
    this.replay = { build: this.build, start, records, presses: [], ms: 0 }
    this.startedAt = this.handheld.clock.now
  }

  private stop(): void {
    this.replay = this.latest()
    this.startedAt = undefined
  }
}
