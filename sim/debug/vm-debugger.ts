import { concatBytes, viewOf, words } from "../../lib/bytes"
import type { Handheld } from "../host/handheld"
import { DebugService } from "./debug-service"
import { type DebugEvent, type Frame, Tag, type Value } from "./protocol"

enum Command {
  ReadStack = 0x81,
  ReadIndexed = 0x82,
  ReadNamed = 0x83,
  ReadBytes = 0x85,
  SetBreakpoints = 0x90,
  ClearBreakpoints = 0x91,
  Resume = 0x93,
  Halt = 0x94,
  Step = 0x96,
  Enable = 0x2001,
  StopAtUncaught = 0x2080,
  StopAtCaught = 0x2081,
}

const STEP_OUT = 1
const STEP_IN = 2
const WORDS_PER_PACKET = 56
/** The VM aborts when asked for a thousand items. */
const ITEMS_PER_READ = 500

/**
 * The VM keeps breakpoints in 32 lists, by their low bits, and searches one until it meets a higher
 * address, if need be through all of memory. These, which no code reaches, end each list.
 */
const LIST_ENDS = Array.from({ length: 32 }, (_, index) => 0xffff - index)

// Places in the VM's own structures, which hold for the one build that is pinned.
const CONTEXT_FRAME = 232
const FRAME_PC = 4
const FRAME_CLOSURE = 8

/** `console.log`, `debug`, `data`, `warn` and `error` each start their line with a sign. */
const CONSOLE_LINE = /^([>?#*!]) (.*)/s
/** So does the VM's own account of an exception, which comes whole as a fault. */
const EXCEPTION_LINE = /^[*!] (Exception: |Unhandled exception$| )/

/**
 * Stops, steps and reads a handheld's program, on the metered VM. It must be made before the clock
 * first runs: the program then stops at its entry, as it does again after any restart.
 */
export class VmDebugger {
  private readonly service: DebugService
  private isAttached = true

  constructor(
    private readonly handheld: Handheld,
    report: (event: DebugEvent) => void,
  ) {
    this.service = new DebugService(handheld, (payload) => {
      if (!this.isAttached) return
      handheld.clock.isStopped = true
      report({ event: "stopped", fiber: viewOf(payload).getUint32(0, true), reason: payload[4] })
    })
    this.service.send(Command.Enable, Uint8Array.of(1))

    handheld.on("log", (line) => {
      const [, sign, text] = CONSOLE_LINE.exec(line) ?? []
      if (!sign || EXCEPTION_LINE.test(line)) return
      // The VM logs from within the call, so the frame is still the caller's. Its own lines have none.
      const pc = this.runningPc()
      if (pc) report({ event: "printed", text, isError: "*!".includes(sign), pc })
    })
    for (const name of ["fault", "panic"] as const) {
      handheld.on(name, (lines) => {
        const log = lines.split("\n").filter((line) => EXCEPTION_LINE.test(line))
        if (log.length) report({ event: "failed", log: log.join("\n") })
      })
    }
  }

  changeBreakpoints(added: number[], removed: number[]): void {
    this.sendInParts(Command.SetBreakpoints, LIST_ENDS)
    this.sendInParts(Command.ClearBreakpoints, removed)
    this.sendInParts(Command.SetBreakpoints, added)
  }

  stopAtExceptions(uncaught: boolean, caught: boolean): void {
    this.service.send(Command.StopAtUncaught, Uint8Array.of(+uncaught))
    this.service.send(Command.StopAtCaught, Uint8Array.of(+caught))
  }

  pause(): void {
    this.service.send(Command.Halt)
  }

  resume(): void {
    this.run(Command.Resume)
  }

  /** Runs until `frame` returns or reaches one of `stops`, or with `into`, until it makes a call. */
  step(frame: Value, stops: number[], into: boolean): void {
    const flags = STEP_OUT | (into ? STEP_IN : 0)
    this.run(Command.Step, words(frame.id, flags, ...stops.slice(0, WORDS_PER_PACKET)))
  }

  /** Lets the program run on by itself. */
  detach(): void {
    this.isAttached = false
    this.run(Command.Enable, Uint8Array.of(0))
  }

  stack(fiber: number): Frame[] {
    return this.service.read(Command.ReadStack, words(fiber)).map((item) => {
      const [id, pc] = new Uint32Array(item.buffer)
      const closures: Value[] = []
      for (let at = id; (at = this.word(at + FRAME_CLOSURE));) {
        closures.push({ tag: Tag.Frame, id: at })
      }
      return { self: { tag: Tag.Frame, id }, pc, closures }
    })
  }

  /** The items of an array, the slots of a frame, or the globals. */
  items(of: Value, start: number, count: number): Value[] {
    return this.readRange(Command.ReadIndexed, of, start, count).map(toValue)
  }

  fields(of: Value): [key: Value, value: Value][] {
    return this.service
      .read(Command.ReadNamed, words(of.id, of.tag))
      .map((item) => [toKey(viewOf(item).getUint32(0, true)), toValue(item.subarray(4))])
  }

  /** Of a string or a buffer. */
  bytes(of: Value, start: number, count: number): number[] {
    return [...concatBytes(...this.readRange(Command.ReadBytes, of, start, count))]
  }

  private readRange(command: Command, of: Value, start: number, count: number): Uint8Array[] {
    const items: Uint8Array[] = []
    for (let done = 0; done < count; done += ITEMS_PER_READ) {
      const length = Math.min(ITEMS_PER_READ, count - done)
      const request = words(of.id, of.tag | ((start + done) << 16), length)
      items.push(...this.service.read(command, request))
    }
    return items
  }

  private sendInParts(command: Command, pcs: number[]): void {
    for (let at = 0; at < pcs.length; at += WORDS_PER_PACKET) {
      this.service.send(command, words(...pcs.slice(at, at + WORDS_PER_PACKET)))
    }
  }

  private run(command: Command, payload?: Uint8Array): void {
    this.handheld.clock.isStopped = false
    this.service.send(command, payload)
  }

  private runningPc(): number {
    const exports = this.handheld.vm.exports as unknown as { devsmgr_get_ctx(): number }
    const context = exports.devsmgr_get_ctx()
    const frame = context && this.word(context + CONTEXT_FRAME)
    return frame && this.word(frame + FRAME_PC) & 0xffff
  }

  private word(at: number): number {
    return viewOf(this.handheld.vm.memory).getUint32(at, true)
  }
}

function toValue(item: Uint8Array): Value {
  const view = viewOf(item)
  const tag: Tag = item[10]
  return {
    tag,
    id: view.getUint32(0, true),
    length: view.getUint32(4, true) & 0x7fffffff,
    number: tag === Tag.Number ? String(view.getFloat64(0, true)) : undefined,
    fn: view.getUint16(8, true) || undefined,
  }
}

/** A key is a string on the heap, or with its top bit set, the tag and index of one in the image. */
function toKey(key: number): Value {
  return key >>> 31
    ? { tag: (key >>> 24) & 0x7f, id: (key & 0xffffff) >> 1 }
    : { tag: Tag.String, id: key }
}
