import { Cable } from "../host/cable"
import { Clock } from "../host/clock"
import type { Saves } from "../saves/flash-store"
import type { Button } from "../jacdac/controls"
import { Pacer } from "../host/pacer"
import type { Replay } from "../replays/replay"
import { ReplayPlayer } from "../replays/replay-player"
import { Feed } from "./feed"
import { HandheldView } from "./handheld-view"
import type { Palette } from "./palettes"
import type { Firmware } from "./payload"
import { Seat } from "./seat"
import type { Speaker } from "./speaker"

/** All that runs on the page: one or two handhelds, their cable, and any replay being watched. */
export class Desk {
  readonly seats: Seat[] = []
  /** While there is one, it has the first handheld's screen, and the live handhelds stand still. */
  showing?: { player: ReplayPlayer; feed: Feed }
  private cable?: Cable
  private plugged = true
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
    if (this.showing) this.showing.player.run(ms)
    else this.clock.run(ms)
  }

  draw(palette: Palette): void {
    for (const seat of this.seats) seat.view.lcd.show(this.feedOf(seat), palette)
  }

  feedOf(seat: Seat): Feed {
    return (seat === this.seats[0] && this.showing?.feed) || seat.feed
  }

  move(seat: number, button: Button, down: boolean): void {
    if (this.showing || seat >= this.seats.length) return
    this.advance()
    this.seats[seat].handheld.keypad.set(button, down)
    this.seats[seat].view.showHeld(button, down)
  }

  putDown(): void {
    for (const seat of this.seats) seat.putDown()
  }

  restart(seat: Seat, saves: Saves): void {
    seat.restart(saves)
    this.layCable()
  }

  setSecondHandheld(present: boolean): void {
    // The keys are about to change hands, so none may be left held.
    this.putDown()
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

  playReplay(replay: Replay): void {
    const { firmware, speaker } = this
    const player = new ReplayPlayer(replay, firmware)
    const feed = new Feed(player.handheld, firmware.debug, (tone) => speaker.play(1, tone))
    player.cue()
    this.putDown()
    this.showing = { player, feed }
  }

  private addSeat(): void {
    const index = this.seats.length
    const view = new HandheldView(index + 1, (button, down) => this.move(index, button, down))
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
