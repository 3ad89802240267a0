import { sha256 } from "@noble/hashes/sha2"
import { concatBytes, cString, fromText, toHex, toText, viewOf, words } from "../bytes"
import { quote, UserError } from "../errors"
import { DELETED, isDeleted } from "../saves/flash-store"
import { noAnswer, OTHER_FIRMWARE } from "./advice"
import { type Address, Bus } from "./bus"
import { ignoreUnplugged, type Port } from "./port"
import { DEVICE_NAME } from "./stamp"

const GET = 0x1000
const SET = 0x2000
const CONTROL = { reset: 0x82, name: 0x180, firmwareVersion: 0x185 }
const SETTINGS = { class: 0x1107dc4a, get: 0x80, set: 0x81, longestKey: 14 }
const MANAGER = {
  class: 0x1134ea2b,
  deploy: 0x80,
  running: 0x80,
  autostart: 0x81,
  sha256: 0x182,
  runtimeVersion: 0x183,
}
const PIPE = { index: 0x3e, portShift: 7, counterMask: 0x1f, close: 0x20, chunk: 224 }

/** Opening the port may restart an ESP32, which then needs some seconds. */
const ROLL_CALLS = 8
const RESET_MS = 1000
const ERASE_PATIENCE_MS = 8000

/** The same text as a board gives for its program. */
export function hashOfProgram(program: Uint8Array): string {
  return toHex(sha256(program))
}

/** Opens Jacdac on a port, and returns the devices that can run a program: two, if they are linked. */
export async function findBoards(bus: Bus): Promise<UsbBoard[]> {
  for (let calls = 0; calls < ROLL_CALLS; calls++) {
    await bus.callRoll()
    const found = [...bus.devices].filter(([, classes]) => classes.includes(MANAGER.class))
    if (found.length) return found.map(([device, classes]) => new UsbBoard(bus, device, classes))
  }
  throw new UserError(noAnswer(bus.port.vendor))
}

/** Both of two linked handhelds answer on either's port, and nothing says which is which. */
export function onlyBoard(boards: UsbBoard[]): UsbBoard {
  if (boards.length === 1) return boards[0]
  throw new UserError("two handhelds are linked. Pull out the link cable, and try again.")
}

export async function connect(port: Port): Promise<UsbBoard> {
  return onlyBoard(await findBoards(new Bus(port)))
}

/** A board with the DeviceScript firmware, at the other end of a port. */
export class UsbBoard {
  private readonly control: Address
  private readonly settings: Address
  private readonly manager: Address

  constructor(
    readonly bus: Bus,
    device: string,
    classes: number[],
  ) {
    this.control = { device, serviceIndex: 0 }
    this.settings = { device, serviceIndex: classes.indexOf(SETTINGS.class) }
    this.manager = { device, serviceIndex: classes.indexOf(MANAGER.class) }
  }

  /** The name in the firmware's settings: see stamp.ts. */
  async name(): Promise<string> {
    return toText(await this.bus.ask(this.control, GET | CONTROL.name))
  }

  async requirePocketBrick(): Promise<void> {
    const name = await this.name()
    if (name.startsWith(DEVICE_NAME)) return
    throw new UserError(`the board has other firmware, named ${quote(name)}. ${OTHER_FIRMWARE}`)
  }

  /** The version of the release, and that of the bytecode which it runs. */
  async versions(): Promise<{ release: string; runtime: string }> {
    const release = toText(await this.bus.ask(this.control, GET | CONTROL.firmwareVersion))
    const [patch, , minor, major] = await this.bus.ask(this.manager, GET | MANAGER.runtimeVersion)
    return { release, runtime: `${major}.${minor}.${patch}` }
  }

  /** Undefined if it has no whole program. */
  async programHash(): Promise<string | undefined> {
    const hash = await this.bus.ask(this.manager, GET | MANAGER.sha256)
    return hash.some(Boolean) ? toHex(hash) : undefined
  }

  /** Undefined if the record is missing or deleted. */
  async readRecord(key: string): Promise<Uint8Array | undefined> {
    const value = await this.readValue(key)
    return value && !isDeleted(value) ? value : undefined
  }

  /** Like `readRecord`, but it gives the byte that stands for a deleted record too. */
  async readValue(key: string): Promise<Uint8Array | undefined> {
    const payload = fromText(key)
    // The firmware does not answer for a longer key.
    if (payload.length > SETTINGS.longestKey) return undefined
    const accepts = (reply: Uint8Array): boolean => cString(reply, 0) === key
    const reply = await this.bus.ask(this.settings, SETTINGS.get, { payload, accepts })
    const value = reply.slice(payload.length + 1)
    return value.length ? value : undefined
  }

  /** With no value, it deletes the record. A full store drops either without a word. */
  writeRecord(key: string, value?: Uint8Array): Promise<void> {
    const payload = concatBytes(fromText(`${key}\0`), value?.length ? value : DELETED)
    return this.bus.tell(this.settings, SETTINGS.set, payload)
  }

  /** Stops the program for as long as `work` takes, and then starts it afresh. */
  async whileStopped<Result>(work: () => Promise<Result>): Promise<Result> {
    const set = (register: number, value: number): Promise<void> =>
      this.bus.tell(this.manager, SET | register, Uint8Array.of(value))
    // Otherwise the firmware would start it again within eight seconds.
    await set(MANAGER.autostart, 0)
    await set(MANAGER.running, 0)
    try {
      return await work()
    } finally {
      // A new program may make the firmware restart, and take the port with it.
      await set(MANAGER.autostart, 1).catch(ignoreUnplugged)
    }
  }

  /** Replaces the program, and leaves the saves. `progress` is told each share, up to 1, that is sent. */
  async deploy(program: Uint8Array, progress: (share: number) => void): Promise<void> {
    const asking = { payload: words(program.length), patienceMs: ERASE_PATIENCE_MS }
    const port = viewOf(await this.bus.ask(this.manager, MANAGER.deploy, asking)).getUint16(0, true)
    const pipe = { device: this.manager.device, serviceIndex: PIPE.index }
    let packets = 0
    const nextCommand = (): number => (port << PIPE.portShift) | (packets++ & PIPE.counterMask)
    for (let at = 0; at < program.length; at += PIPE.chunk) {
      await this.bus.tell(pipe, nextCommand(), program.subarray(at, at + PIPE.chunk))
      progress(Math.min(1, (at + PIPE.chunk) / program.length))
    }
    await this.bus.tell(pipe, nextCommand() | PIPE.close)
  }

  /** Restarts the chip, which is not acknowledged. Open the port anew afterwards. */
  async reset(): Promise<void> {
    this.bus.send(this.control, CONTROL.reset)
    await this.bus.waitUntil(() => false, RESET_MS).catch(ignoreUnplugged)
  }
}
