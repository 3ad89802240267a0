import { LOAD_PC, LOOP_HEAD, meteredVmBinary, vmBinary } from "../../build/vm-binary"
import {
  joinBytes,
  Reader,
  Section,
  unsigned,
  WasmModule,
  withLength,
} from "../../build/wasm-sections"

// The desktop's VM is compiled from the same C as a Pico's firmware. So the WebAssembly that it runs
// is a measure of the chip's work which sees all that a count of ops cannot: pixels drawn, fields
// searched for, allocation, collection and arithmetic with fractions.

// These were measured on the emulated Pico with 17 small loops, none from a game: sums, fields, calls,
// allocation, text, fractions and each way of drawing.

/**
 * The RP2040's cycles for each kind of WebAssembly instruction, by least squares. Leaving out waits
 * for flash, they give every loop's time within 14%.
 */
const CYCLES = { plain: 1.35, memory: 4.5, call: 23.5, fraction: 190, fill: 0.85 }
/**
 * The firmware runs from flash, through a 16 KB cache. A call pushes the interpreter out of it, so the
 * ops that follow wait for flash: loops that draw sprites or text lose 100 to 150 cycles an op, and
 * loops with no calls lose none.
 */
const FLASH_WAIT_CYCLES = 120
const OPS_THAT_WAIT_AFTER_A_CALL = 40

const enum Op {
  Block = 0x02,
  Loop = 0x03,
  If = 0x04,
  Else = 0x05,
  End = 0x0b,
  Branch = 0x0c,
  BranchIf = 0x0d,
  BranchTable = 0x0e,
  Call = 0x10,
  CallIndirect = 0x11,
  LocalGet = 0x20,
  GlobalGet = 0x23,
  GlobalSet = 0x24,
  FirstLoad = 0x28,
  LoadByte = 0x2d,
  StoreWord = 0x36,
  LastStore = 0x3e,
  I32Const = 0x41,
  I64Const = 0x42,
  F32Const = 0x43,
  F64Const = 0x44,
  I32Add = 0x6a,
  I32Subtract = 0x6b,
  I32ShiftLeft = 0x74,
  I64Add = 0x7c,
  I64FromU32 = 0xad,
}

const NO_RESULT = 0x40
const LOAD_WORD = Op.FirstLoad

const within = (op: number, first: number, last: number): boolean => op >= first && op <= last

let compiled: WebAssembly.Module | undefined

/** The metered VM, with what sim/vm/work-meter.ts reads too. */
export function loadWorkMeteredVm(): WebAssembly.Module {
  return (compiled ??= new WebAssembly.Module(new Uint8Array(workMeteredBinary())))
}

export function workMeteredBinary(): Buffer {
  const module = new WasmModule(vmBinary())
  const addGlobal = (name: string, type: number[]): number => {
    const index = module.append(Section.Globals, type)
    module.append(Section.Exports, joinBytes(withLength(Buffer.from(name)), [3, index]))
    return index
  }
  const i32 = [0x7f, 1, Op.I32Const, 0, Op.End]
  const cycles = addGlobal("cycles", [0x7e, 1, Op.I64Const, 0, Op.End])
  const names = ["pending", "counted", "counts", "waits", "costs", "cost"]
  const [pending, counted, counts, waits, costs, cost] = names.map((name) => addGlobal(name, i32))

  // The VM fills memory at every allocation. On the chip a routine in ROM does that, and only its stores count.
  const memset = module.functionIndex("__memset")
  const cyclesInFill = (op: number): number =>
    within(op, Op.FirstLoad, Op.LastStore) ? CYCLES.fill : 0
  const call = module.functionIndex("devs_fiber_call_function")
  const startWaits = [...constant(OPS_THAT_WAIT_AFTER_A_CALL), Op.GlobalSet, waits]
  module.mapBodies((body, index) =>
    countCycles(
      body,
      pending,
      index === memset ? cyclesInFill : cyclesOf,
      index === call ? startWaits : [],
    ),
  )
  // prettier-ignore
  module.insert("devs_vm_exec_opcodes", LOOP_HEAD, [
    // if (counts) { cycles += pending; *cost += pending }
    Op.GlobalGet, counts, Op.If, NO_RESULT,
    Op.GlobalGet, pending, Op.I64FromU32, Op.GlobalGet, cycles, Op.I64Add, Op.GlobalSet, cycles,
    Op.GlobalGet, cost, Op.GlobalGet, cost, LOAD_WORD, 2, 0, Op.GlobalGet, pending, Op.I32Add, Op.StoreWord, 2, 0, Op.End,
    // pending = 0; if (waits) { waits -= 1; pending = FLASH_WAIT_CYCLES }
    ...constant(0), Op.GlobalSet, pending, Op.GlobalGet, waits, Op.If, NO_RESULT,
    Op.GlobalGet, waits, ...constant(1), Op.I32Subtract, Op.GlobalSet, waits,
    ...constant(FLASH_WAIT_CYCLES), Op.GlobalSet, pending, Op.End,
    // if (counted) counts = counted[pc]
    Op.GlobalGet, counted, Op.If, NO_RESULT,
    Op.GlobalGet, counted, ...LOAD_PC, Op.I32Add, Op.LoadByte, 0, 0, Op.GlobalSet, counts, Op.End,
    // cost = &costs[pc]
    Op.GlobalGet, costs, ...LOAD_PC, ...constant(2), Op.I32ShiftLeft, Op.I32Add, Op.GlobalSet, cost,
  ])
  // The other meters come second, so that their own instructions are not counted.
  return meteredVmBinary(module.toBytes())
}

/** Starts each run of instructions that has no way in or out with an addition to `counter`. */
function countCycles(
  body: Buffer,
  counter: number,
  costOf: (op: number) => number,
  atEntry: number[],
): Buffer {
  const reader = new Reader(body)
  for (let locals = 2 * reader.number(); locals > 0; locals--) reader.number()
  let taken = 0
  const sinceLast = (): Buffer => body.subarray(taken, (taken = body.length - reader.rest.length))
  const parts: Uint8Array[] = [sinceLast(), Uint8Array.from(atEntry)]
  for (let cycles = 0; reader.rest.length;) {
    const [op] = reader.take(1)
    skipOperands(op, reader)
    cycles += costOf(op)
    if (!within(op, Op.Loop, Op.BranchTable)) continue
    const add = [Op.GlobalGet, counter, ...constant(cycles), Op.I32Add, Op.GlobalSet, counter]
    parts.push(Uint8Array.from(cycles ? add : []), sinceLast())
    cycles = 0
  }
  return Buffer.concat(parts)
}

/** A constant is signed, so it gets a last byte whose sign is clear. */
function constant(value: number): number[] {
  return [Op.I32Const, ...unsigned(Math.round(value)).map((byte) => byte | 128), 0]
}

function skipOperands(op: number, reader: Reader): void {
  let numbers = 0
  if (op === Op.F32Const || op === Op.F64Const) reader.take(op === Op.F32Const ? 4 : 8)
  else if (op === Op.BranchTable) numbers = reader.number() + 1
  else if (op === Op.CallIndirect || within(op, Op.FirstLoad, Op.LastStore)) numbers = 2
  else if (within(op, Op.Block, Op.If) || within(op, Op.LocalGet, Op.I64Const)) numbers = 1
  else if (op === Op.Branch || op === Op.BranchIf || op === Op.Call) numbers = 1
  while (numbers--) reader.number()
}

function cyclesOf(op: number): number {
  if (op === Op.Call || op === Op.CallIndirect) return CYCLES.call
  if (within(op, Op.FirstLoad, Op.LastStore)) return CYCLES.memory
  // Labels, variables and constants cost a chip next to nothing.
  if (within(op, Op.Block, Op.Loop) || op === Op.End || within(op, Op.LocalGet, Op.F64Const))
    return 0
  // Comparisons, arithmetic and conversions of floats, which are routines on an RP2040.
  if (
    within(op, 0x5b, 0x66) ||
    within(op, 0x8b, 0xa6) ||
    within(op, 0xa8, 0xab) ||
    within(op, 0xae, 0xbb)
  ) {
    return CYCLES.fraction
  }
  return CYCLES.plain
}
