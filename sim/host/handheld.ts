import type { Outcome, Rival } from "../../src/core/contract"
import type { Launch, RecordingStart } from "../../src/simulator/request"
import { concatBytes, fromText, toText, words } from "../../lib/bytes"
import { Clock } from "./clock"
import {
  INDEX_SIZE,
  readSaves,
  type Saves,
  SIMULATOR_EXTRA,
  STORE_SIZE,
  storeWith,
} from "../../lib/saves/flash-store"
import { Frame } from "./frame"
import { type Button, Controls, type Tone } from "./controls"
import { listingsOf } from "../../lib/saves/keys"
import { sealRecord } from "../../lib/saves/records"
import { Vm } from "../vm/vm"

export type { Launch }

/** From src/simulator/reports.ts. */
export interface GameReport {
  event: "start" | "load" | "press" | "tick"
  game: string
  state: number[]
  player: string
  best: number
  rival: Rival
  outcome: Outcome
  /** With "start" only. */
  seed?: number
  options?: number[]
}

export interface PanelState {
  contrast: number
  backlight: boolean
  awake: boolean
}

export interface HandheldEvents {
  frame: Frame
  panel: PanelState
  tone: Tone
  game: GameReport
  /** With `record` or `replay` in the launch: the player has entered a game, or left it. */
  recording: RecordingStart | undefined
  buttons: { buttons: Button[]; down: boolean }
  /** After each write to flash. */
  saved: Saves
  log: string
  /** The program has stopped. It carries the log's lines with the cause and the stack. */
  panic: string
  /** The same for an error that the program has outlived, such as one that the shell caught. */
  fault: string
  /** Any message from the program, including those that the events above are made from. */
  message: { topic: string; data: Uint8Array }
  /** A Jacdac frame that the VM sent. */
  jacdac: Uint8Array
  /** The end of a slice. */
  yielded: undefined
}

export interface HandheldOptions {
  vm: WebAssembly.Module
  program: Uint8Array
  saves?: Saves
  launch?: Launch
  /** Handhelds that are to be linked share a clock, and each has its own number. */
  clock?: Clock
  number?: number
  /** Ten hex digits of the serial number, which tell apart handhelds that have the same number. */
  batch?: string
}

/** A launch can be longer than a record, so it is spread over `launch`, `launch1` and so on. */
const LAUNCH_KEY = "launch"
const LAUNCH_PART_BYTES = 200
/** The log marks errors with "!", but an exception's name, message and stack with "*". */
const FAULT_LINE = /^(!|\* Exception|\* {2})/
const LOG_LINES = 40
const BOOT_LIMIT_MS = 10_000

type Listeners = { [Name in keyof HandheldEvents]?: ((value: HandheldEvents[Name]) => void)[] }

/** A whole simulated handheld: the program on the real VM, with buttons, a buzzer and flash. */
export class Handheld {
  readonly clock: Clock
  readonly vm: Vm
  frame = new Frame()
  saves: Saves
  private readonly controls: Controls
  private readonly listeners: Listeners = {}
  private readonly log: string[] = []
  private readonly faultLines: string[] = []
  private readonly launchJson: Uint8Array
  private ready = false
  private panicked = false

  constructor(options: HandheldOptions) {
    const { launch, number = 1, batch = "b71cb71cb7" } = options
    this.clock = options.clock ?? new Clock()
    this.saves = new Map(options.saves)
    this.launchJson = fromText(JSON.stringify({ ...launch, found: listingsOf(this.saves) }))

    const id = (kind: string): string => `${kind}${String(number).padStart(4, "0")}${batch}`
    this.controls = new Controls(id("c0"), this.clock.now, (frame) => this.vm.receive(frame))
    this.controls.onTone = (tone) => this.emit("tone", tone)
    this.vm = new Vm(
      options.vm,
      this.clock,
      {
        deviceId: id("a0"),
        program: options.program,
        store: storeWith(this.saves, STORE_SIZE + SIMULATOR_EXTRA),
      },
      {
        frame: (frame) => {
          this.controls.receive(frame)
          this.emit("jacdac", frame.slice())
        },
        message: (topic, data) => this.takeMessage(topic, data.slice()),
        log: (line) => this.takeLog(line),
        panic: () => (this.panicked = true),
        storeWritten: (store) => this.takeStore(store),
        yielded: () => this.endSlice(),
      },
    )
    if (launch?.record || launch?.replay) this.answerOwnPacketsAtOnce()
    this.clock.add(this.vm)
    this.clock.add(this.controls)
  }

  on<Name extends keyof HandheldEvents>(
    name: Name,
    listener: (value: HandheldEvents[Name]) => void,
  ): this {
    const listeners: ((value: HandheldEvents[Name]) => void)[] = (this.listeners[name] ??= [])
    listeners.push(listener)
    return this
  }

  /** Runs until the first picture is on the screen. */
  boot(): this {
    if (!this.clock.run(BOOT_LIMIT_MS, () => this.ready)) {
      throw new Error(`the program showed nothing:\n${this.log.join("\n")}`)
    }
    return this
  }

  run(ms: number): void {
    this.clock.run(ms)
  }

  /** Presses buttons at the same instant, and holds them. */
  hold(...buttons: Button[]): void {
    this.controls.set(buttons, true)
    this.emit("buttons", { buttons, down: true })
  }

  release(...buttons: Button[]): void {
    this.controls.set(buttons, false)
    this.emit("buttons", { buttons, down: false })
  }

  powerOff(): void {
    this.clock.remove(this.vm)
    this.clock.remove(this.controls)
  }

  private emit<Name extends keyof HandheldEvents>(name: Name, value: HandheldEvents[Name]): void {
    this.listeners[name]?.forEach((listener) => listener(value))
  }

  /**
   * The VM leaves a packet to itself, such as a read of a save, until something next wakes it. That
   * may be an announcement, whose timing a replay does not reproduce.
   */
  private answerOwnPacketsAtOnce(): void {
    let hasSent = false
    this.on("jacdac", () => (hasSent = true))
    this.on("yielded", () => {
      if (hasSent) this.vm.wakeAt = this.clock.now
      hasSent = false
    })
  }

  private takeMessage(topic: string, data: Uint8Array): void {
    this.emit("message", { topic, data })
    if (topic === "brick/launch") this.vm.nextRandom = framed(this.launchJson)
    if (topic === "brick/game") this.emit("game", JSON.parse(toText(data)) as GameReport)
    if (topic === "brick/panel") this.emit("panel", JSON.parse(toText(data)) as PanelState)
    if (topic === "brick/entered")
      this.emit("recording", JSON.parse(toText(data)) as RecordingStart)
    if (topic === "brick/left") this.emit("recording", undefined)
    if (topic.endsWith("/pixels")) {
      this.ready = true
      this.emit("frame", (this.frame = new Frame(data)))
    }
  }

  private takeLog(line: string): void {
    if (this.log.push(line) > LOG_LINES) this.log.shift()
    if (FAULT_LINE.test(line)) this.faultLines.push(line)
    this.emit("log", line)
  }

  private takeStore(store: Uint8Array): void {
    this.saves = readSaves(store.subarray(0, 2 * INDEX_SIZE))
    this.emit("saved", this.saves)
  }

  private endSlice(): void {
    this.emit("yielded", undefined)
    if (!this.panicked && !this.faultLines.length) return
    const event = this.panicked ? "panic" : "fault"
    this.panicked = false
    this.emit(event, this.faultLines.splice(0).join("\n"))
  }
}

/** The records that carry a launch to a program on the emulated chip, which has no host to ask. */
export function launchRecords(launch?: Launch): Saves {
  const json = fromText(launch ? JSON.stringify(launch) : "")
  const records: Saves = new Map()
  for (let at = 0; at < json.length; at += LAUNCH_PART_BYTES) {
    const key = LAUNCH_KEY + (records.size || "")
    records.set(key, sealRecord(key, json.subarray(at, at + LAUNCH_PART_BYTES)))
  }
  return records
}

/** As src/simulator/read-launch.ts takes it: the length twice, which noise would not give, then the bytes. */
function framed(bytes: Uint8Array): Uint8Array {
  return concatBytes(words(bytes.length, ~bytes.length), bytes)
}
