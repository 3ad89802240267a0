// Putting a program into the VM's flash store. One that is too large for the store runs on past
// its end, as on an RP2040 (tools/flash/store.ts). A larger store would also hold more saves than
// a board's does, and the VM's can have no more than 512 KB.
import { viewOf } from "../../lib/bytes"
import { INDEX_SIZE, PAGE_SIZE } from "../../lib/saves/flash-store"
import type { VmExports } from "./exports"

/** The program follows the two indexes, behind a header whose second word is its size. */
const HEADER_AT = 2 * INDEX_SIZE
const SIZE_AT = HEADER_AT + 4
const PROGRAM_AT = HEADER_AT + 128
/** Every program starts alike, and the first in the VM's memory is the one that it comes with. */
const MAGIC_BYTES = 8
const EMPTY_PROGRAM_BYTES = 160
/** The most that malloc leaves between one block and the next. */
const BLOCK_GAP = 16

/** Where the store lies in the VM's memory. */
export interface StorePlace {
  at: number
  size: number
}

/** The VM never gives out the store's last page. */
const roomIn = ({ size }: StorePlace): number => size - PAGE_SIZE - PROGRAM_AT

/** To be called as soon as the VM has allocated its store, so that the next block is free. */
export function reservePastStore(vm: VmExports, store: StorePlace, program: Uint8Array): void {
  const beyond = PROGRAM_AT + program.length - store.size
  if (beyond <= 0) return
  // Neither block is ever freed, so malloc does not miss what it wrote between them.
  const gap = vm.malloc(beyond) - (store.at + store.size)
  if (gap < 0 || gap > BLOCK_GAP) throw new Error("the memory after the VM's store is not free")
}

/** `copyAt` is the address of a copy of the program. Returns the VM's error code, or 0. */
export function deploy(vm: VmExports, store: StorePlace, copyAt: number, length: number): number {
  if (length <= roomIn(store)) return vm.jd_em_devs_deploy(copyAt, length)
  // The VM is given its own empty program, which is then replaced before it has started.
  const memory = new Uint8Array(vm.memory.buffer)
  const magic = memory.subarray(copyAt, copyAt + MAGIC_BYTES)
  const emptyAt = memory.findIndex((_, at) => magic.every((byte, i) => memory[at + i] === byte))
  vm.jd_em_devs_deploy(emptyAt, EMPTY_PROGRAM_BYTES)
  memory.copyWithin(store.at + PROGRAM_AT, copyAt, copyAt + length)
  viewOf(memory).setUint32(store.at + SIZE_AT, length, true)
  return vm.jd_em_devs_verify(store.at + PROGRAM_AT, length)
}
