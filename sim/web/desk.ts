import { Cable } from "../host/cable"
import { Clock } from "../host/clock"
import type { Saves } from "../../lib/saves/flash-store"
import type { Button } from "../host/controls"
import { Pacer } from "../host/pacer"
import type { Replay } from "../replays/replay"
import { ReplayPlayer } from "../replays/replay-player"
import type { Frame } from "../host/frame"
import type { Shot } from "../replays/film"
import { Feed } from "./feed"
import { HandheldView } from "./handheld-view"
import type { Palette } from "./palettes"
import type { Firmware } from "./payload"
import { Seat } from "./seat"
import type { Speaker } from "./speaker"

/** A board takes this long to start, which is the player's time to get a thumb on a button. */
const SWITCHING_ON_MS = 1200
/** Held at power-on, Up opens the contrast and Down the self-test. */
const POWER_ON_BUTTONS: Button[] = ["up", "down"]
/** Longer than any tap. */
const HOLD_MS = 500

/** A handheld's screen, and the film that leads up to it. */
export interface Scene {
  frame: Frame
  shots: Shot[]
}

/** All that runs on the page: one or two handhelds, their cable, and any replay being watched. */
export class Desk {
  readonly seats: Seat[] = []
  /** While there is one, it has the first handheld's screen, and the live handhelds stand still. */
  showing?: { player: ReplayPlayer; feed: Feed }
  /** While it is set, time stands still at the first picture that is not blank. */
  isWaiting = false
  private readonly covers = new Set<Element>()
  private readonly scenesBeforeCover = new Map<Feed, Scene>()
  private cable?: Cable
  private plugged = true
  private switchingOnUntil = "start" in document.documentElement.dataset ? 0 : SWITCHING_ON_MS
  private readonly clock = new Clock()
  private readonly pacer = new Pacer()

  constructor(
    readonly firmware: Firmware,
    private readonly speaker: Speaker,
  ) {
    this.addSeat()
  }

  /** Runs up to the present. */
  advance(): void {
    const ms = this.pacer.elapsed()
    if (document.hidden) return
    if (!this.showing)
      this.clock.run(ms, () => this.isWaiting && this.seats[0].feed.frame.bytes.some(Boolean))
    else if (!this.isCovered) this.showing.player.run(ms)
  }

  draw(palette: Palette): void {
    for (const seat of this.seats) seat.view.lcd.show(this.feedOf(seat), palette)
  }

  feedOf(seat: Seat): Feed {
    return (seat === this.seats[0] && this.showing?.feed) || seat.feed
  }

  /** What the player saw last, and not the pause menu that covering it has brought up. */
  sceneOf(seat: Seat): Scene {
    const feed = this.feedOf(seat)
    return this.scenesBeforeCover.get(feed) ?? { frame: feed.frame, shots: feed.film.shots() }
  }

  /** Under a cover, games pause, replays stand still and no press reaches a handheld. */
  get isCovered(): boolean {
    return this.covers.size > 0
  }

  cover(by: Element, covers: boolean): void {
    if (covers) {
      for (const seat of this.seats) {
        this.scenesBeforeCover.set(this.feedOf(seat), this.sceneOf(seat))
      }
      this.covers.add(by)
      this.putDown()
    } else this.covers.delete(by)
    if (!this.isCovered) this.scenesBeforeCover.clear()
  }

  countsAsHeldAtPowerOn(button: Button): boolean {
    return POWER_ON_BUTTONS.includes(button) && this.clock.now < this.switchingOnUntil
  }

  move(index: number, button: Button, down: boolean, holder: string): void {
    const seat = this.seats[index]
    if (!seat || this.showing || this.isCovered) return
    this.advance()
    if (down) for (const { handheld } of this.seats) handheld.pickUp()
    if (down && this.countsAsHeldAtPowerOn(button) && !seat.handheld.keypad.isHeld(button))
      this.restartIfHeld(seat, button)
    seat.move(button, down, holder)
  }

  putDown(): void {
    for (const seat of this.seats) seat.putDown()
  }

  restart(seat: Seat, saves: Saves, holding?: Button): void {
    seat.restart(saves, holding)
    this.layCable()
  }

  setSecondHandheld(present: boolean): void {
    // The keys are about to change hands, so none may be left held.
    if (this.seats[0].handheld.hasStarted) this.putDown()
    if (present) this.addSeat()
    else {
      const [second] = this.seats.splice(1)
      second.handheld.powerOff()
      second.view.remove()
    }
    for (const { view, number } of this.seats) view.label(present ? String(number) : "")
    this.layCable()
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
    const feed = new Feed(player.handheld, firmware.debug, (tone) => speaker.play(1, tone))
    player.cue()
    this.putDown()
    this.showing = { player, feed }
  }

  /** This handheld starts too soon for anyone to hold a button first, so it starts again for one who does. */
  private restartIfHeld(seat: Seat, button: Button): void {
    const { handheld } = seat
    let isUnbroken = true
    handheld.on("buttons", ({ down }) => (isUnbroken &&= down))
    this.clock.after(HOLD_MS, () => {
      if (!isUnbroken || !handheld.keypad.isHeld(button) || seat.handheld !== handheld) return
      // The key goes on repeating, which must not restart it once more.
      this.switchingOnUntil = 0
      this.restart(seat, handheld.saves, button)
    })
  }

  private addSeat(): void {
    const index = this.seats.length
    const view = new HandheldView(index + 1, (...move) => this.move(index, ...move))
    this.seats.push(new Seat(index + 1, view, this.firmware, this.clock, this.speaker))
  }

  /** A cable joins two particular handhelds, so one that has restarted needs a new cable. */
  private layCable(): void {
    const [first, second] = this.seats
    if (this.cable) this.cable.plugged = false
    this.cable = second && new Cable(first.handheld, second.handheld)
    this.setPlugged(this.plugged)
  }
}
