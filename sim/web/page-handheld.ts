import { randomHex } from "../../lib/bytes"
import type { Clock } from "../host/clock"
import type { Saves } from "../../lib/saves/flash-store"
import { type Button, BUTTONS } from "../host/controls"
import { LiveHandheld } from "../host/live-handheld"
import type { Replay } from "../replays/replay"
import { shareSaves } from "../../lib/saves/shared-saves"
import { BrowserSaves } from "../../lib/browser/browser-saves"
import { Output } from "./output"
import type { HandheldView } from "./handheld-view"
import type { DebugInfo } from "../../lib/program"
import type { Firmware } from "./payload"
import type { Speaker } from "./speaker"

const BATCH_BYTES = 5

export interface SwitchedOn {
  live: LiveHandheld
  debug: DebugInfo
  number: number
}

/** A handheld on the page: the running program, its view and its saves. */
export class PageHandheld {
  readonly saves: BrowserSaves
  /** The running one, which a restart replaces. */
  live!: LiveHandheld
  output!: Output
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
    const old = this.live
    this.replayBeforeRestart = this.latestReplay()
    this.powerOn(saves, holding)
    old.powerOff()
    this.showHeld()
  }

  move(button: Button, down: boolean, holder: string): void {
    this.live.keypad.set(button, down, holder)
    this.showHeld()
  }

  /** Pauses any running game first. If the storage was cleared, these come from the handheld itself. */
  allSaves(): Saves {
    this.pauseGame()
    const stored = this.saves.read()
    return stored.size ? stored : this.live.saves
  }

  latestReplay(): Replay | undefined {
    return this.live.recorder.latest() ?? this.replayBeforeRestart
  }

  pauseGame(): void {
    this.live.putDown()
    this.showHeld()
  }

  releaseButtons(): void {
    this.live.keypad.releaseAll()
    this.showHeld()
  }

  private showHeld(): void {
    for (const button of BUTTONS) this.view.showHeld(button, this.live.keypad.isHeld(button))
  }

  private powerOn(saves: Saves, holding?: Button): void {
    const { firmware, clock, number } = this
    // A friend's page has a first handheld too, and the link needs two serial numbers.
    const batch = randomHex(BATCH_BYTES)
    this.live = new LiveHandheld({ ...firmware, clock, number, batch, saves, holding })
    this.output = new Output(this.live, firmware.debug, (tone) => this.speaker.play(number, tone))
    shareSaves(this.live, this.saves)
    // `brick play` and `brick debug` add scripts that listen for these.
    const detail: SwitchedOn = { live: this.live, debug: firmware.debug, number }
    dispatchEvent(new CustomEvent("brick:switched-on", { detail }))
    if (number === 1) dispatchEvent(new CustomEvent("brick:power-on", { detail: this.live }))
  }
}
