import type { Activity } from "../friend/stand-in"
import { Cable } from "../host/cable"
import { Clock } from "../host/clock"
import type { Saves } from "../../lib/saves/flash-store"
import type { Button } from "../host/controls"
import { Pacer } from "../host/pacer"
import type { Replay } from "../replays/replay"
import { ReplayPlayer } from "../replays/replay-player"
import type { Frame } from "../host/frame"
import type { Shot } from "../replays/film"
import { Output } from "./output"
import { HandheldView } from "./handheld-view"
import type { Palette } from "./palettes"
import type { Firmware } from "./payload"
import { PageHandheld } from "./page-handheld"
import type { Speaker } from "./speaker"

/** A board takes this long to start, which is the player's time to get a thumb on a button. */
const SWITCHING_ON_MS = 1200
/** Held at power-on, Up opens the contrast and Down the self-test. */
const POWER_ON_BUTTONS: Button[] = ["up", "down"]
/** Longer than any tap. */
const HOLD_MS = 500

/** A handheld's screen, and the recent frames that a GIF is made from. */
export interface Snapshot {
  frame: Frame
  shots: Shot[]
}

/** All that runs on the page: one or two handhelds, their cable, and any replay being watched. */
export class Simulator {
  readonly handhelds: PageHandheld[] = []
  /** A replay that is being watched. It takes the first screen, and the live handhelds stand still. */
  playback?: { player: ReplayPlayer; output: Output }
  /** While it is set, time stands still at the first picture that is not blank. */
  isWaiting = false
  /** While a link to a friend is open, a hidden tab's handheld runs, so that it can answer theirs. */
  friend?: { activity: Activity }
  private readonly covers = new Set<Element>()
  private readonly snapshotsBeforeCover = new Map<Output, Snapshot>()
  private cable?: Cable
  private plugged = true
  private switchingOnUntil = "start" in document.documentElement.dataset ? 0 : SWITCHING_ON_MS
  private readonly clock = new Clock()
  private readonly pacer = new Pacer()

  constructor(
    readonly firmware: Firmware,
    private readonly speaker: Speaker,
  ) {
    this.addHandheld()
  }

  /** Runs up to the present. */
  advance(): void {
    const ms = this.pacer.elapsed()
    if (document.hidden && !this.friend) return
    if (!this.playback)
      this.clock.run(ms, () => this.isWaiting && this.handhelds[0].output.frame.bytes.some(Boolean))
    else if (!this.isCovered) this.playback.player.run(ms)
  }

  draw(palette: Palette): void {
    for (const handheld of this.handhelds) handheld.view.lcd.show(this.outputOf(handheld), palette)
  }

  outputOf(handheld: PageHandheld): Output {
    return (handheld === this.handhelds[0] && this.playback?.output) || handheld.output
  }

  /** What the player saw last, and not the pause menu that covering it has brought up. */
  snapshotOf(handheld: PageHandheld): Snapshot {
    const output = this.outputOf(handheld)
    return (
      this.snapshotsBeforeCover.get(output) ?? { frame: output.frame, shots: output.film.shots() }
    )
  }

  /** Behind Menu or a dialog, games pause, replays stand still and no press reaches a handheld. */
  get isCovered(): boolean {
    return this.covers.size > 0
  }

  cover(by: Element, covers: boolean): void {
    if (covers) {
      for (const handheld of this.handhelds) {
        this.snapshotsBeforeCover.set(this.outputOf(handheld), this.snapshotOf(handheld))
      }
      this.covers.add(by)
      this.pauseGames()
    } else this.covers.delete(by)
    if (!this.isCovered) this.snapshotsBeforeCover.clear()
  }

  countsAsHeldAtPowerOn(button: Button): boolean {
    return POWER_ON_BUTTONS.includes(button) && this.clock.now < this.switchingOnUntil
  }

  move(index: number, button: Button, down: boolean, holder: string): void {
    const handheld = this.handhelds[index]
    if (!handheld || this.playback || this.isCovered) return
    this.advance()
    if (down) for (const { live } of this.handhelds) live.pickUp()
    if (down && this.countsAsHeldAtPowerOn(button) && !handheld.live.keypad.isHeld(button))
      this.restartIfHeld(handheld, button)
    handheld.move(button, down, holder)
  }

  pauseGames(): void {
    for (const handheld of this.handhelds) handheld.pauseGame()
  }

  /** A match with a friend goes on, so that it can be played between two windows of one computer. */
  loseFocus(): void {
    const { isCalling, isPlaying } = this.friend?.activity ?? {}
    if (isCalling || isPlaying) this.handhelds[0].releaseButtons()
    else this.pauseGames()
  }

  restart(handheld: PageHandheld, saves: Saves, holding?: Button): void {
    handheld.restart(saves, holding)
    this.connectCable()
  }

  setSecondHandheld(present: boolean): void {
    // Some keys are about to move to another handheld, so none may be left held.
    if (this.handhelds[0].live.hasStarted) this.pauseGames()
    if (present) this.addHandheld()
    else {
      const [second] = this.handhelds.splice(1)
      second.live.powerOff()
      second.view.remove()
    }
    for (const { view, number } of this.handhelds) view.label(present ? String(number) : "")
    this.connectCable()
  }

  setPlugged(plugged: boolean): void {
    this.plugged = plugged
    if (this.cable) this.cable.plugged = plugged
  }

  /** `name` is the file's, for the message if it is refused. */
  playReplay(replay: Replay, name: string): void {
    const { firmware, speaker } = this
    ReplayPlayer.check(replay, firmware, name)
    const player = new ReplayPlayer(replay, firmware)
    const output = new Output(player.handheld, firmware.debug, (tone) => speaker.play(1, tone))
    player.cue()
    this.pauseGames()
    this.playback = { player, output }
  }

  /** The page starts too soon for anyone to hold a button first, so an early hold restarts it. */
  private restartIfHeld(handheld: PageHandheld, button: Button): void {
    const { live } = handheld
    let isUnbroken = true
    live.on("buttons", ({ down }) => (isUnbroken &&= down))
    this.clock.after(HOLD_MS, () => {
      if (!isUnbroken || !live.keypad.isHeld(button) || handheld.live !== live) return
      // The key goes on repeating, which must not restart it once more.
      this.switchingOnUntil = 0
      this.restart(handheld, live.saves, button)
    })
  }

  private addHandheld(): void {
    const index = this.handhelds.length
    const view = new HandheldView(index + 1, (...move) => this.move(index, ...move))
    this.handhelds.push(new PageHandheld(index + 1, view, this.firmware, this.clock, this.speaker))
  }

  /** A cable joins two particular handhelds, so one that has restarted needs a new cable. */
  private connectCable(): void {
    const [first, second] = this.handhelds
    if (this.cable) this.cable.plugged = false
    this.cable = second && new Cable(first.live, second.live)
    this.setPlugged(this.plugged)
  }
}
