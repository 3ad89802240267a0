import { i2cKHz } from "../../lib/board"
import type { Sleeper } from "../host/clock"
import type { Button } from "../host/controls"
import { BoardHandheld, type BoardHandheldOptions } from "./board-handheld"
import { Esp32Settings } from "./esp32-settings"

const TICK_MS = 10
/** The gamepad is sampled by the first turn of the loop that is this long after the last sample. */
const SAMPLE_MS = 9
/** An op's cost on the emulated RP2040. No ESP32 has been timed, and each has a faster clock. */
const OP_MS = 0.004
const I2C_CLOCKS_A_BYTE = 9
/** The bus shim waits for an SPI transfer with `sleep(1)`, so none takes less here. */
const LEAST_SPI_MS = 1

/**
 * A board on the VM as the ESP32 firmware runs it. Whatever wake time the VM asks for, that
 * firmware's loop turns only every 10 ms, when a Jacdac frame comes, and when an SPI transfer ends.
 * Ops and the panel's bytes take time here, and the buttons are seen only between slices.
 */
export class Esp32Handheld extends BoardHandheld {
  /** When the latest byte reached the panel, which may be a little after `clock.now`. */
  shownAt = 0
  private readonly loop: Sleeper
  private readonly closed = new Set<Button>()
  private readonly sampled = new Set<Button>()
  private readonly startedAt = this.clock.now
  private framesWaiting = 0
  private sampleAt = 0
  private opsAtTurn = 0
  private blockedMs = 0
  private busyUntil = 0
  private spiEndsAt = Infinity
  private hasSentFrame = false

  constructor(options: BoardHandheldOptions) {
    super(options)
    const { clock, vm } = this
    this.loop = { wakeAt: clock.now, wake: () => this.turn() }
    clock.remove(vm)
    clock.add(this.loop)
    this.opsAtTurn = this.ops
    vm.sliceMs = () => (this.ops - this.opsAtTurn) * OP_MS + this.blockedMs

    const settings = new Esp32Settings()
    this.on("jacdac", (frame) => settings.takeSent(frame))
    const receive = vm.receive.bind(vm)
    vm.receive = (frame) => {
      settings.takeReceived(frame)
      receive(frame)
      this.framesWaiting += 1
      this.loop.wakeAt = Math.max(clock.now, this.busyUntil)
    }
    // A frame to one of the chip's own services comes straight back to the loop.
    this.on("jacdac", () => (this.hasSentFrame = true))
    this.timeBus(i2cKHz(options.panel))
  }

  /** A frame can span turns, so it is over only when a whole turn has sent nothing. */
  override get isBusQuiet(): boolean {
    return this.clock.now - this.shownAt > TICK_MS
  }

  override hold(...buttons: Button[]): void {
    buttons.forEach((button) => this.closed.add(button))
  }

  override release(...buttons: Button[]): void {
    buttons.forEach((button) => this.closed.delete(button))
  }

  override powerOff(): void {
    super.powerOff()
    this.clock.remove(this.loop)
  }

  /** I2C blocks the slice for as long as it takes. SPI goes on by itself. */
  private timeBus(kHz: number | undefined): void {
    let counted = 0
    this.on("message", () => {
      const bytes = this.busBytes - counted
      if (!bytes) return
      counted = this.busBytes
      if (kHz) this.blockedMs += (bytes * I2C_CLOCKS_A_BYTE) / kHz
      this.shownAt = this.clock.now + this.vm.sliceMs()
      if (kHz) return
      this.shownAt += (bytes * 8 * 1000) / this.panel.spiHz
      this.spiEndsAt = Math.max(this.shownAt, this.clock.now + this.vm.sliceMs() + LEAST_SPI_MS)
    })
  }

  private turn(): void {
    const { now } = this.clock
    if (now >= this.spiEndsAt) this.spiEndsAt = Infinity
    if (now >= this.sampleAt) this.sampleButtons()
    this.hasSentFrame = false
    if (this.framesWaiting) this.framesWaiting -= 1
    this.vm.wake()

    this.busyUntil = now + this.vm.sliceMs()
    this.opsAtTurn = this.ops
    this.blockedMs = 0
    const tick = this.startedAt + (Math.floor((now - this.startedAt) / TICK_MS) + 1) * TICK_MS
    const next = this.framesWaiting || this.hasSentFrame ? now : Math.min(tick, this.spiEndsAt)
    this.loop.wakeAt = Math.max(next, this.busyUntil)
  }

  private sampleButtons(): void {
    const { closed, sampled } = this
    this.sampleAt = this.clock.now + SAMPLE_MS
    const opened = [...sampled].filter((button) => !closed.has(button))
    const pressed = [...closed].filter((button) => !sampled.has(button))
    opened.forEach((button) => sampled.delete(button))
    pressed.forEach((button) => sampled.add(button))
    if (opened.length) super.release(...opened)
    if (pressed.length) super.hold(...pressed)
  }
}
