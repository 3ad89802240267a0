import { cString, fromText, viewOf } from "../../lib/bytes"
import type { Clock, Sleeper } from "../host/clock"
import { frameLength } from "../../lib/jacdac"
import { deploy, reservePastStore, type StorePlace } from "./deploy"
import type { VmExports } from "./exports"

/** What the VM tells its host. The bytes are lent only for the call. */
export interface VmListener {
  frame(frame: Uint8Array): void
  /** From `ds._twinMessage`. */
  message(topic: string, data: Uint8Array): void
  log(line: string): void
  panic(code: number): void
  storeWritten(store: Uint8Array): void
  /** The end of a slice: the firmware has had its turn. */
  yielded(): void
}

export interface VmOptions {
  /** 16 hex digits. */
  deviceId: string
  program: Uint8Array
  /** The flash store as the last run left it. */
  store: Uint8Array
}

/** The VM takes a time of 0 for "never". The half keeps its millisecond count from lagging. */
const EPOCH_MS = 1000.5
const MESSAGE_HEADER = 16
const MAX_FRAME = 256

/** The real DeviceScript VM on a virtual clock. It is synchronous, and needs no emscripten glue. */
export class Vm implements Sleeper {
  wakeAt: number
  /** How long the present slice has taken, for a host that gives ops a duration. */
  sliceMs: () => number = () => 0
  /** What `Buffer.fillRandom` gives next: the one way to hand the program bytes at once. */
  nextRandom: Uint8Array = new Uint8Array()
  readonly exports: VmExports
  readonly memory: Uint8Array
  private readonly inbox: Uint8Array[] = []
  private readonly frameBuffer: number
  private readonly poweredAt: number
  private readonly storePlace: StorePlace
  private deployed = false

  constructor(
    module: WebAssembly.Module,
    private readonly clock: Clock,
    { deviceId, program, store }: VmOptions,
    private readonly listener: VmListener,
  ) {
    this.wakeAt = this.poweredAt = clock.now
    this.storePlace = { at: 0, size: store.length }
    const instance = new WebAssembly.Instance(module, this.imports(store, program))
    const vm = (this.exports = instance.exports as unknown as VmExports)
    // The memory has a fixed size, so this view stays good.
    this.memory = new Uint8Array(vm.memory.buffer)
    vm.emscripten_stack_init()
    vm.__wasm_call_ctors()
    vm.jd_em_set_device_id_string(this.copyIn(fromText(`${deviceId}\0`)))
    vm.jd_em_init()
    this.frameBuffer = vm.malloc(MAX_FRAME)
    const error = deploy(vm, this.storePlace, this.copyIn(program), program.length)
    if (error) throw new Error(`the VM refused the program (error ${error})`)
    this.deployed = true
  }

  receive(frame: Uint8Array): void {
    this.inbox.push(frame)
    this.wakeAt = this.clock.now
  }

  wake(): void {
    const frame = this.inbox.shift()
    if (frame) {
      this.memory.set(frame, this.frameBuffer)
      this.exports.jd_em_frame_received(this.frameBuffer)
    }
    const sleepMs = Math.ceil(this.exports.jd_em_process() / 1000)
    this.wakeAt = this.clock.now + (this.inbox.length ? 0 : Math.max(1, sleepMs))
    this.listener.yielded()
  }

  private copyIn(bytes: Uint8Array): number {
    const address = this.exports.malloc(bytes.length)
    this.memory.set(bytes, address)
    return address
  }

  private imports(store: Uint8Array, program: Uint8Array): WebAssembly.Imports {
    const { listener } = this
    const bytes = (at: number, length: number): Uint8Array => this.memory.subarray(at, at + length)
    const unsupported = (): number => -1
    const stop = (): never => {
      throw new Error("the VM aborted")
    }
    return {
      env: {
        em_time_now: () => EPOCH_MS + this.clock.now + this.sliceMs() - this.poweredAt,
        em_flash_size: () => store.length,
        em_flash_load: (at: number) => {
          this.storePlace.at = at
          this.memory.set(store, at)
          reservePastStore(this.exports, this.storePlace, program)
        },
        // The size that the VM passes is one byte short, so it is not used.
        em_flash_save: (at: number) =>
          this.deployed && listener.storeWritten(bytes(at, store.length)),
        em_send_frame: (at: number) => listener.frame(bytes(at, frameLength(bytes(at, MAX_FRAME)))),
        em_send_large_frame: (at: number, length: number) => {
          const body = bytes(at + MESSAGE_HEADER, length - MESSAGE_HEADER)
          listener.message(cString(body, 0), body.subarray(body.indexOf(0) + 1))
        },
        em_print_dmesg: (at: number) => listener.log(cString(this.memory, at)),
        _devs_panic_handler: (code: number) => listener.panic(code),
        em_deploy_handler: () => {},
        em_jd_crypto_get_random: (at: number, length: number) => {
          bytes(at, length).fill(0x5a).set(this.nextRandom.subarray(0, length))
          this.nextRandom = this.nextRandom.subarray(length)
        },
        emscripten_memcpy_big: (to: number, from: number, length: number) =>
          this.memory.copyWithin(to, from, from + length),
        emscripten_resize_heap: () => 0,
        _jd_tcpsock_is_available: () => 0,
        _jd_tcpsock_new: unsupported,
        _jd_tcpsock_write: unsupported,
        _jd_tcpsock_close: unsupported,
        abort: stop,
        exit: stop,
      },
      wasi_snapshot_preview1: {
        fd_close: unsupported,
        fd_seek: unsupported,
        // The log comes through em_print_dmesg, so stdout is only told that all was written.
        fd_write: (_file: number, pieces: number, count: number, written: number) => {
          const memory = viewOf(this.memory)
          let total = 0
          for (let i = 0; i < count; i++) total += memory.getUint32(pieces + 8 * i + 4, true)
          memory.setUint32(written, total, true)
          return 0
        },
      },
    }
  }
}
