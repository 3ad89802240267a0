import type { Clock } from "../host/clock"
import type { Saves } from "../saves/flash-store"
import { BUTTONS } from "../jacdac/controls"
import { LiveHandheld } from "../host/live-handheld"
import type { Replay } from "../replays/replay"
import { shareSaves } from "../saves/shared-saves"
import { BrowserSaves } from "./browser-saves"
import { Feed } from "./feed"
import type { HandheldView } from "./handheld-view"
import type { Firmware } from "./payload"
import type { Speaker } from "./speaker"

/** One player's place on the page: a running handheld, its view and its saves. */
export class Seat {
  readonly saves: BrowserSaves
  handheld!: LiveHandheld
  feed!: Feed
  private replayBeforeRestart?: Replay

  constructor(
    readonly number: number,
    readonly view: HandheldView,
    private readonly firmware: Firmware,
    private readonly clock: Clock,
    private readonly speaker: Speaker,
  ) {
    this.saves = new BrowserSaves(number)
    this.powerOn(this.saves.read())
  }

  /** Saves that a handheld cannot start from are refused before anything has changed. */
  restart(saves: Saves): void {
    const old = this.handheld
    this.replayBeforeRestart = this.latestReplay()
    this.powerOn(saves)
    old.powerOff()
  }

  latestReplay(): Replay | undefined {
    return this.handheld.recorder.latest() ?? this.replayBeforeRestart
  }

  putDown(): void {
    this.handheld.putDown()
    for (const button of BUTTONS) this.view.showHeld(button, false)
  }

  private powerOn(saves: Saves): void {
    const { firmware, clock, number } = this
    this.handheld = new LiveHandheld({ ...firmware, clock, number, saves })
    this.feed = new Feed(this.handheld, firmware.debug, (tone) => this.speaker.play(number, tone))
    shareSaves(this.handheld, this.saves)
  }
}
