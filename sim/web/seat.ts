import type { Clock } from "../host/clock"
import type { Saves } from "../../lib/saves/flash-store"
import { type Button, BUTTONS } from "../host/controls"
import { LiveHandheld } from "../host/live-handheld"
import { warnOfLongSlices } from "../host/slices"
import type { Replay } from "../replays/replay"
import { shareSaves } from "../../lib/saves/shared-saves"
import { BrowserSaves } from "../../lib/browser/browser-saves"
import { Feed } from "./feed"
import type { HandheldView } from "./handheld-view"
import { warn } from "../../lib/browser/notices"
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
  restart(saves: Saves, holding?: Button): void {
    const old = this.handheld
    this.replayBeforeRestart = this.latestReplay()
    this.powerOn(saves, holding)
    old.powerOff()
    this.showHeld()
  }

  move(button: Button, down: boolean, holder: string): void {
    this.handheld.keypad.set(button, down, holder)
    this.showHeld()
  }

  /** With any running game paused among them. The handheld has them even if the storage was cleared. */
  allSaves(): Saves {
    this.putDown()
    const stored = this.saves.read()
    return stored.size ? stored : this.handheld.saves
  }

  latestReplay(): Replay | undefined {
    return this.handheld.recorder.latest() ?? this.replayBeforeRestart
  }

  putDown(): void {
    this.handheld.putDown()
    this.showHeld()
  }

  private showHeld(): void {
    for (const button of BUTTONS) this.view.showHeld(button, this.handheld.keypad.isHeld(button))
  }

  private powerOn(saves: Saves, holding?: Button): void {
    const { firmware, clock, number } = this
    this.handheld = new LiveHandheld({ ...firmware, clock, number, saves, holding })
    this.feed = new Feed(this.handheld, firmware.debug, (tone) => this.speaker.play(number, tone))
    shareSaves(this.handheld, this.saves)
    warnOfLongSlices(this.handheld, firmware.debug, (text) => warn("slice", text))
    // `brick debug` adds a script that listens for this.
    if (number === 1) dispatchEvent(new CustomEvent("brick:power-on", { detail: this.handheld }))
  }
}
