import { viewOf, words } from "../../lib/bytes"
import type { Sleeper } from "./clock"
import { packetsOf, toFrame } from "../../lib/jacdac"

/**
 * The Jacdac gamepad's bit for each button. `pause` is the spare one that some boards have. No board
 * has `away`, by which the page and the terminal say that the player has looked away.
 */
const BUTTON_BITS = { left: 1, up: 2, right: 4, down: 8, pause: 0x40, away: 0x80 }

export type Button = keyof typeof BUTTON_BITS
/** Those that a person can press. */
export const BUTTONS: Button[] = ["left", "up", "right", "down", "pause"]

export interface Tone {
  hertz: number
  ms: number
}

const GAMEPAD = { index: 1, serviceClass: 0x108f7456, buttonsChanged: 3, getReading: 0x1101 }
const BUZZER = { index: 2, serviceClass: 0x1b57b1d7, playTone: 0x80 }
const EVENT = 0x8000
const ANNOUNCE_MS = 500
const STEADY = 15

/** A Jacdac device with a standard gamepad and a standard buzzer. */
export class Controls implements Sleeper {
  onTone: (tone: Tone) => void = () => {}
  private held = 0
  private announcements = 0
  private events = 0

  constructor(
    private readonly device: string,
    public wakeAt: number,
    private readonly send: (frame: Uint8Array) => void,
  ) {}

  wake(): void {
    this.wakeAt += ANNOUNCE_MS
    this.announcements = Math.min(STEADY, this.announcements + 1)
    this.report(0, 0, words(this.announcements, GAMEPAD.serviceClass, BUZZER.serviceClass))
  }

  /** Moves some buttons at the same instant. */
  set(buttons: Button[], down: boolean): void {
    const bits = buttons.reduce((all, button) => all | BUTTON_BITS[button], 0)
    const held = down ? this.held | bits : this.held & ~bits
    if (held === this.held) return
    this.held = held
    this.reportButtons()
  }

  receive(frame: Uint8Array): void {
    for (const { device, isCommand, serviceIndex, command, payload } of packetsOf(frame)) {
      if (!isCommand || device !== this.device) continue
      // Like the firmware's, it then tells of buttons that were down before the program listened.
      const asksForButtons = serviceIndex === GAMEPAD.index && command === GAMEPAD.getReading
      if (asksForButtons && this.held) this.reportButtons()
      if (serviceIndex !== BUZZER.index || command !== BUZZER.playTone) continue
      const fields = viewOf(payload)
      this.onTone({ hertz: 1e6 / fields.getUint16(0, true), ms: fields.getUint16(4, true) })
    }
  }

  private reportButtons(): void {
    this.events = (this.events + 1) & 0x7f
    const event = EVENT | (this.events << 8) | GAMEPAD.buttonsChanged
    this.report(GAMEPAD.index, event, words(this.held))
  }

  private report(serviceIndex: number, command: number, payload: Uint8Array): void {
    this.send(toFrame({ device: this.device, isCommand: false, serviceIndex, command, payload }))
  }
}
