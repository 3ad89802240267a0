import { readFileSync } from "node:fs"
import { fileURLToPath } from "node:url"
import { concatBytes, fromText } from "../../lib/bytes"
import type { Chip } from "../../sim/chip/chip"
import { ChipPort } from "../../sim/chip/usb-port"
import type { Handheld } from "../../sim/host/handheld"
import { packetsOf, toFrame } from "../../lib/jacdac"
import { parseSaves } from "../../lib/saves/saves-file"
import { connect } from "../../lib/usb/board"
import { Unwrapper, wrapFrame } from "../../lib/usb/framing"
import { type Port, Unplugged } from "../../lib/usb/port"

const BROADCAST_INDEX = 0x3d
const GET_NAME = 0x1180

/** The real VM behind a stand-in for the firmware's USB bridge. Reading runs its clock. */
export class VmPort implements Port {
  /** Is shown each packet that is sent to the board, and returns false to lose it. */
  onCommand = (packet): boolean | void => void packet
  isPlugged = true
  private forwards = false
  private waiting = []
  private unwrapper = new Unwrapper(
    (frame) => this.take(frame),
    () => {},
  )

  /** `name` is what the firmware's settings would give. The VM has only its own. */
  constructor(
    readonly handheld: Handheld,
    public name = "Pocket Brick",
  ) {
    this.say("start!")
    handheld.on("log", (line) => this.say(line))
    handheld.on("jacdac", (frame) => this.forward(frame))
  }

  get now() {
    return this.handheld.clock.now
  }

  /** What a restart does to a classic ESP32, whose port stays open. */
  forgetStartCommand() {
    this.forwards = false
  }

  say(line: string) {
    this.waiting.push(fromText(`${line}\n`))
  }

  forward(frame: Uint8Array) {
    if (this.forwards) this.waiting.push(wrapFrame(frame))
  }

  write(bytes: Uint8Array) {
    if (this.isPlugged) this.unwrapper.push(bytes)
  }

  async read(ms: number) {
    if (!this.isPlugged) throw new Unplugged()
    this.handheld.clock.run(ms, () => this.forwards && this.waiting.length > 0)
    return concatBytes(...(this.forwards ? this.waiting.splice(0) : []))
  }

  async close() {}

  private take(frame: Uint8Array) {
    const [packet] = packetsOf(frame)
    if (this.onCommand(packet) === false) return
    if (packet.serviceIndex === BROADCAST_INDEX) this.forwards = true
    else if (packet.serviceIndex === 0 && packet.command === GET_NAME) {
      this.forward(toFrame({ ...packet, isCommand: false, payload: fromText(this.name) }))
    } else this.handheld.vm.receive(frame)
  }
}

export const hexOf = (saves) =>
  Object.fromEntries([...saves].map(([key, value]) => [key, Buffer.from(value).toString("hex")]))

/** What the first release saved: three players, with games paused, scores and a note. */
export const RELEASED_FILE = fileURLToPath(new URL("../fixtures/saves-v1.json", import.meta.url))
export const releasedSaves = parseSaves(readFileSync(RELEASED_FILE, "utf8"), "the fixture")

export const isWrite = ({ serviceIndex, command }) =>
  command === 0x81 && serviceIndex !== BROADCAST_INDEX

/** Powers an emulated Pico from USB, and connects. */
export async function plugInChip(chip: Chip) {
  const port = new ChipPort(chip)
  return { chip, port, board: await connect(port) }
}
