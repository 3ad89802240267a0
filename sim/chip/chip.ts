import { GPIOPinState, RP2040, Simulator } from "rp2040js"
import { Random } from "../../src/core/random"
import type { BoardDescription } from "../../lib/board"
import { cString } from "../../lib/bytes"
import { readSaves, type Saves } from "../../lib/saves/flash-store"
import type { Frame } from "../host/frame"
import type { Button } from "../host/controls"
import { type OledModule, WiredPanel } from "../panels/wired-panel"
import { timeCable, timeUarts, wirePanel } from "./buses"
import { interruptOnAbort } from "./dma-erratum"
import { FlashCache } from "./flash-cache"
import { FLASH_AT, flashOf, flashRoutines, giveUniqueId } from "./flash-memory"
import { MainLoop } from "./main-loop"
import { QuickCore } from "./quick-core"

export interface ChipOptions {
  board: BoardDescription
  bootRom: Uint8Array
  /** What the flash holds at power-on: see `withUf2`. */
  flash: Uint8Array
  /** For the chip's id and its random bits. */
  seed?: number
  oled?: OledModule
  /** False leaves out erratum E13, without which the firmware cannot receive on the cable. */
  hasErratumE13?: boolean
}

const FLASH_BANK = FLASH_AT >>> 24
const STACK_TOP = 0x20042000
const ROM_SIZE = 0x4000
const STORE_AT = 0x100e0000
const RING_OSCILLATOR = 0x40060
const LOG_START = "start!\n"
/** By now the firmware is in its main loop, and has not yet started the program. */
const SETTLED_MS = 200
export const NANOS_A_MS = 1e6
const FIRST_ANALOGUE_PIN = 26
const ADC_STEPS_A_VOLT = 4096 / 3.3

/** A Pico, emulated instruction by instruction, with a board's panel and buttons on its pins. */
export class Chip {
  readonly panel: WiredPanel
  /**
   * The firmware spins when it has nothing to do. Skipping that makes a long run several times
   * quicker, but has the buttons sampled up to 1 ms late, so measurements turn it off.
   */
  skipsIdleTurns = true
  /** When the core last slept, which is the only way that it can freeze. */
  lastSleptAt = 0
  /** Rising edges on the buzzer's pin. */
  buzzerPulses = 0
  /** A cable replaces this, to keep both of its chips at the same time. */
  run: (ms: number) => void = (ms) => this.runUntil(this.clock.nanos + ms * NANOS_A_MS)
  onBusByte: () => void = () => {}
  /** Called with the address of each single byte read from the store, as bytecode is. */
  onStoreRead: (address: number) => void = () => {}
  private readonly clock = new Simulator().clock
  readonly mcu = new RP2040(this.clock)
  private readonly cache = new FlashCache()
  private readonly mainLoop = new MainLoop()
  private readonly romRoutines: Map<number, () => number>
  private readonly quickCore: QuickCore
  private logAt = -1
  private idleUntil = 0

  constructor(readonly options: ChipOptions) {
    const { mcu } = this
    const { board, bootRom, flash, seed = 1 } = options
    mcu.loadBootrom(new Uint32Array(Uint8Array.from(bootRom).buffer))
    mcu.flash.set(flash)
    // The ROM would only look for a flash chip and jump here.
    mcu.core.PC = FLASH_AT
    mcu.core.SP = STACK_TOP
    this.romRoutines = flashRoutines(mcu, () => this.cache.flush())
    this.quickCore = new QuickCore(mcu, this.cache, this.romRoutines.keys(), STORE_AT)
    this.completeCore(new Random(seed))

    this.panel = new WiredPanel(board.panel, options.oled)
    wirePanel(mcu, this.panel, () => this.onBusByte())
    timeUarts(mcu)
    timeCable(mcu)
    if (options.hasErratumE13 ?? true) interruptOnAbort(mcu)
    // rp2040js does not model pull-ups.
    for (const pin of [board.cable ?? [], ...Object.values(board.buttons)].flat()) {
      mcu.gpio[pin].setInputValue(true)
    }
    if (board.buzzer !== undefined) {
      mcu.gpio[board.buzzer].addListener(
        (state) => (this.buzzerPulses += +(state === GPIOPinState.High)),
      )
    }
  }

  /** Milliseconds since power-on. */
  get now(): number {
    return this.clock.nanos / NANOS_A_MS
  }

  /** What the glass shows. */
  get frame(): Frame {
    return this.panel.picture
  }

  get flash(): Uint8Array {
    return flashOf(this.mcu)
  }

  get saves(): Saves {
    return readSaves(this.mcu.flash.subarray(STORE_AT - FLASH_AT))
  }

  /** The firmware's log, since its 4 KB ring last filled. */
  get log(): string {
    const { sram } = this.mcu
    if (this.logAt < 0) this.logAt = Buffer.from(sram.buffer).indexOf(LOG_START)
    return cString(sram, this.logAt)
  }

  isHigh(pin: number): boolean {
    return this.mcu.gpio[pin].value === GPIOPinState.High
  }

  /** Gives the battery this voltage, which its pin sees through the board's divider. */
  setBattery(volts: number): void {
    const { battery } = this.options.board
    if (!battery) throw new Error("the board's file describes no battery")
    const reading = Math.round((volts / battery.divider) * ADC_STEPS_A_VOLT)
    this.mcu.adc.channelValues[battery.pin - FIRST_ANALOGUE_PIN] = reading
  }

  hold(...buttons: Button[]): void {
    this.setButtons(buttons, true)
  }

  release(...buttons: Button[]): void {
    this.setButtons(buttons, false)
  }

  /** Cuts the power, and returns the chip as it starts again, with `flash` if that is given. */
  powerCycle(flash = this.flash): Chip {
    return new Chip({ ...this.options, flash })
  }

  /** Runs this chip alone, until `end` nanoseconds after power-on. */
  runUntil(end: number): void {
    const { clock, cache, mainLoop, mcu } = this
    const { core } = mcu
    while (clock.nanos < end) {
      if (core.waiting) {
        this.lastSleptAt = this.now
        this.skipTo(end)
        continue
      }
      if (clock.nanos < this.idleUntil) {
        this.skipTo(Math.min(end, this.idleUntil))
        // An event in a peripheral may have given the firmware something to do.
        if (clock.nanos < end) this.idleUntil = 0
        else return
      }
      const pc = core.PC
      if (pc < ROM_SIZE) this.standInForRom(pc)
      else if (clock.nanos > SETTLED_MS * NANOS_A_MS && mainLoop.endsIdleTurn(pc, core.SP)) {
        // Fibers fall due just after a whole millisecond.
        const nextMs = (Math.floor(this.now - 0.002) + 1.002) * NANOS_A_MS
        if (this.skipsIdleTurns) this.idleUntil = nextMs
      }
      const cycles = core.executeInstruction() + cache.stall
      cache.stall = 0
      clock.tick((cycles * 1e9) / mcu.clkSys)
      if (!core.interruptsUpdated && !core.waiting && !mainLoop.isSurveying) this.runQuickly(end)
    }
  }

  /** Runs on until `end`, the next event in a peripheral, or an instruction that needs rp2040js. */
  private runQuickly(end: number): void {
    const { clock, mainLoop, mcu, quickCore } = this
    if (clock.nanos < this.idleUntil) return
    const until = mainLoop.place < 0 ? Math.min(end, SETTLED_MS * NANOS_A_MS) : end
    const nanosACycle = 1e9 / mcu.clkSys
    const cycles = quickCore.run(Math.ceil(this.nanosUntil(until) / nanosACycle), mainLoop.place)
    mainLoop.countInstructions(quickCore.instructions)
    clock.tick(cycles * nanosACycle)
  }

  /** Lets time pass until `nanos` or the next event in a peripheral. */
  private skipTo(nanos: number): void {
    this.clock.tick(this.nanosUntil(nanos))
  }

  private nanosUntil(nanos: number): number {
    const { clock } = this
    const hasAlarm = !!(clock as unknown as { nextAlarm: unknown }).nextAlarm
    return Math.min(nanos - clock.nanos, hasAlarm ? clock.nanosToNextAlarm : Infinity)
  }

  private standInForRom(pc: number): void {
    const routine = this.romRoutines.get(pc)
    if (!routine) return
    const { core } = this.mcu
    this.clock.tick(routine() * NANOS_A_MS)
    core.PC = core.LR & ~1
  }

  private setButtons(buttons: Button[], down: boolean): void {
    for (const button of buttons) {
      const [pin] = button === "away" ? [] : [this.options.board.buttons[button] ?? []].flat()
      this.mcu.gpio[pin].setInputValue(!down)
    }
  }

  /** Adds what the firmware needs of the chip and rp2040js lacks. */
  private completeCore(random: Random): void {
    const { mcu, cache } = this
    const { core } = mcu
    const ignore = (): void => {}
    // rp2040js only logs the instruction that sets the event flag.
    const info = (_source: string, text: string): void =>
      void (core.eventRegistered ||= text === "SEV")
    mcu.logger = { debug: ignore, info, warn: ignore, error: ignore }
    mcu.onBreak = () => {
      throw new Error(`the firmware stopped:\n${this.log}`)
    }
    mcu.peripherals[RING_OSCILLATOR].readUint32 = () => random.below(2)
    giveUniqueId(mcu, () => random.below(256))

    const inFlash = (address: number): boolean => address >>> 24 === FLASH_BANK
    core.readUint8 = (address) => {
      if (inFlash(address)) {
        cache.touch(address)
        if (address >= STORE_AT) this.onStoreRead(address)
      }
      return mcu.readUint8(address)
    }
    core.readUint16 = (address) => {
      if (inFlash(address)) cache.touch(address)
      return mcu.readUint16(address)
    }
    core.readUint32 = (address) => {
      if (inFlash(address)) cache.touch(address)
      return mcu.readUint32(address)
    }
  }
}
