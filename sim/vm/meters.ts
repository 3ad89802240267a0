import { viewOf } from "../../lib/bytes"
import type { Vm } from "./vm"

/** What tools/build/vm-binary.ts adds to the VM. The web page's copy has none of it. */
interface MeterExports {
  ops: WebAssembly.Global
  profile: WebAssembly.Global
  devsmgr_get_ctx(): number
  devs_gc(heap: number): void
}

// Places in the VM's own structures, which hold for the one build that is pinned.
const CONTEXT_HEAP = 288
const HEAP_FIRST_CHUNK = 4
const CHUNK_HEADER = 8
const FREE_TAG = 1
const END_TAG = 0x4f

const metersOf = (vm: Vm): MeterExports => vm.exports as unknown as MeterExports

/** Bytecode instructions run since power-on. */
export function opsRun(vm: Vm): number {
  return Number(metersOf(vm).ops.value)
}

/** From now on, counts how often each instruction runs, by its offset in the image. */
export function startProfile(vm: Vm): Uint32Array {
  const offsets = 2 ** 16
  const address = vm.exports.malloc(offsets * 4)
  metersOf(vm).profile.value = address
  return new Uint32Array(vm.memory.buffer, address, offsets).fill(0)
}

/** Bytes of heap in use after a collection. */
export function liveHeap(vm: Vm): number {
  const meters = metersOf(vm)
  const memory = viewOf(vm.memory)
  const word = (at: number): number => memory.getUint32(at, true)
  const context = meters.devsmgr_get_ctx()
  // A program that has stopped has no heap, and the walk below would never end.
  if (!context) return 0
  const heap = word(context + CONTEXT_HEAP)
  meters.devs_gc(heap)
  let live = 0
  // Each block starts with a word: its tag in the top byte, and its size in words below.
  let block = word(heap + HEAP_FIRST_CHUNK) + CHUNK_HEADER
  while (word(block) >>> 24 !== END_TAG) {
    const size = (word(block) & 0xffffff) * 4
    if (word(block) >>> 24 !== FREE_TAG) live += size
    block += size
  }
  return live
}
