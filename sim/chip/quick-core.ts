import type { RP2040 } from "rp2040js"
import type { FlashCache } from "./flash-cache"
import { FLASH_AT } from "./flash-memory"

// rp2040js finds each instruction by a chain of up to eighty tests, and then looks at its clock, so
// a second of a Pico takes it about seven. This runs the common instructions in one loop, with the
// same results and cycles, and stops at any other and at any access to a peripheral.

const RAM_AT = 0x20000000
const SP = 13
const LR = 14
const PC = 15
const WORD = 4

/** By bits 9 to 11 of a load or store with a register offset: its bytes, negative if it has a sign. */
const SIZES = [4, 2, 1, -1, 4, 2, 1, -2]

/** Bit `NZCV` of an entry says whether that condition holds for those flags. */
const CONDITIONS = [
  0xf0f0, 0x0f0f, 0xcccc, 0x3333, 0xff00, 0x00ff, 0xaaaa, 0x5555, 0x0c0c, 0xf3f3, 0xaa55, 0x55aa,
  0x0a05, 0xf5fa,
]

/** What is left to do for an instruction once it is decoded. */
const enum Then {
  Nothing,
  SetFlags,
  Add,
  Load,
  Store,
}

export class QuickCore {
  /** How many instructions the last `run` ran. */
  instructions = 0
  private readonly registers: Int32Array
  private readonly ram: DataView
  private readonly flash: DataView
  private readonly rom: DataView
  private readonly romStops: Uint8Array

  /** It leaves to rp2040js the instructions at `romStops`, and single bytes read from `watchedFrom` on. */
  constructor(
    private readonly mcu: RP2040,
    private readonly cache: FlashCache,
    romStops: Iterable<number>,
    private readonly watchedFrom: number,
  ) {
    this.registers = new Int32Array(mcu.core.registers.buffer)
    this.ram = new DataView(mcu.sram.buffer)
    this.flash = new DataView(mcu.flash.buffer)
    this.rom = new DataView(mcu.bootrom.buffer)
    this.romStops = new Uint8Array(mcu.bootrom.byteLength)
    for (const address of romStops) this.romStops[address] = 1
  }

  /** Runs until `budget` cycles have passed or the instruction at `stopAt` is next. Returns the cycles. */
  run(budget: number, stopAt: number): number {
    const { registers: r, ram, flash, rom, romStops, cache, watchedFrom } = this
    const { core, sram } = this.mcu
    const ramEnd = RAM_AT + sram.length
    const flashEnd = FLASH_AT + this.mcu.flash.length
    const romEnd = romStops.length
    let n = core.N ? 1 : 0
    let z = core.Z ? 1 : 0
    let c = core.C ? 1 : 0
    let v = core.V ? 1 : 0
    let pc = r[PC]
    let cycles = 0
    let instructions = 0

    running: while (cycles < budget && pc !== stopAt && !(pc & 1)) {
      let op: number
      if (pc >= FLASH_AT && pc < flashEnd) {
        cache.touch(pc)
        op = flash.getUint16(pc - FLASH_AT, true)
      } else if (pc >= RAM_AT && pc < ramEnd) op = ram.getUint16(pc - RAM_AT, true)
      else if (pc >= 0 && pc < romEnd && !romStops[pc]) op = rom.getUint16(pc, true)
      else break

      const source = r[(op >> 3) & 7]
      const five = (op >> 6) & 31
      const upper = (op >> 8) & 7
      let next = pc + 2
      let cost = 1
      let then = Then.SetFlags
      /** The register that is written or stored, or -1. */
      let target = op & 7
      /** The result, the first addend or the address. */
      let value = 0
      let addend = 0
      let carry = 0
      let size = WORD

      switch (op >> 11) {
        case 0: // LSLS
          value = source << five
          if (five) c = (source >>> (32 - five)) & 1
          break
        case 1: // LSRS, where 0 stands for 32
          value = five ? source >>> five : 0
          c = (source >>> (five - 1)) & 1
          break
        case 2: // ASRS
          value = source >> (five || 31)
          c = (source >>> (five - 1)) & 1
          break
        case 3: // ADDS and SUBS
          then = Then.Add
          value = source
          carry = (op >> 9) & 1
          addend = (op & 0x400 ? five & 7 : r[five & 7]) ^ -carry
          break
        case 4: // MOVS
          target = upper
          value = op & 255
          break
        case 5: // CMP, ADDS and SUBS of a constant
        case 6:
        case 7:
          then = Then.Add
          target = op >> 11 === 5 ? -1 : upper
          value = r[upper]
          carry = (op >> 11) & 1
          addend = (op & 255) ^ -carry
          break
        case 8:
          if (op & 0x400) {
            // ADD, CMP, MOV, BX and BLX, of any register
            const from = (op >> 3) & 15
            target = ((op >> 4) & 8) | (op & 7)
            if (from === PC) break running
            then = Then.Nothing
            if (upper === 7) {
              // An address with its top bit set may be the return from an interrupt.
              if (r[from] < 0 || op & 7 || (from === LR && op & 0x80)) break running
              if (op & 0x80) r[LR] = next | 1
              next = r[from] & ~1
              cost = 2
            } else if (target === PC || target === SP) break running
            else if (upper === 4) r[target] += r[from]
            else if (upper === 6) r[target] = r[from]
            else {
              then = Then.Add
              value = r[target]
              addend = ~r[from]
              carry = 1
              target = -1
            }
            break
          }
          value = r[target]
          switch (five & 15) {
            case 0: // ANDS
              value &= source
              break
            case 1: // EORS
              value ^= source
              break
            case 2: // LSLS, LSRS and ASRS by a register
            case 3:
            case 4: {
              const by = source & 255
              if (by > 31) break running
              if (!by) break
              c = (value >>> (five === 2 ? 32 - by : by - 1)) & 1
              value = five === 2 ? value << by : five === 3 ? value >>> by : value >> by
              break
            }
            case 5: // ADCS and SBCS
            case 6:
              then = Then.Add
              addend = five === 5 ? source : ~source
              carry = c
              break
            case 8: // TST
              value &= source
              target = -1
              break
            case 9: // NEGS and CMP
            case 10:
              then = Then.Add
              if (five === 9) value = 0
              else target = -1
              addend = ~source
              carry = 1
              break
            case 12: // ORRS
              value |= source
              break
            case 13: // MULS
              value = Math.imul(value, source)
              break
            case 14: // BICS
              value &= ~source
              break
            case 15: // MVNS
              value = ~source
              break
            default:
              break running
          }
          break
        case 9: // LDR of a literal
          then = Then.Load
          target = upper
          value = ((pc + 4) & ~3) + (op & 255) * WORD
          break
        case 10: // Stores and loads with a register offset
        case 11:
          then = ((op >> 9) & 7) < 3 ? Then.Store : Then.Load
          size = SIZES[(op >> 9) & 7]
          value = (source + r[five & 7]) | 0
          break
        case 12: // The same with a constant offset: words, bytes and halves
        case 13:
        case 14:
        case 15:
        case 16:
        case 17:
          then = op & 0x800 ? Then.Load : Then.Store
          size = op < 0x7000 ? WORD : op < 0x8000 ? 1 : 2
          value = (source + five * size) | 0
          break
        case 18: // The same on the stack
        case 19:
          then = op & 0x800 ? Then.Load : Then.Store
          target = upper
          value = (r[SP] + (op & 255) * WORD) | 0
          break
        case 21: // ADD to SP, into a register
          then = Then.Nothing
          r[upper] = r[SP] + (op & 255) * WORD
          break
        case 22:
        case 23: {
          then = Then.Nothing
          let sp = r[SP] - RAM_AT
          if (op >> 8 === 0xb0) r[SP] += (op & 127) * (op & 128 ? -WORD : WORD)
          else if (op >> 8 === 0xb2) {
            // SXTH, SXTB, UXTH and UXTB
            const unused = op & 0x40 ? 24 : 16
            r[target] = op & 0x80 ? (source << unused) >>> unused : (source << unused) >> unused
          } else if (sp < 9 * WORD || sp > sram.length - 9 * WORD) break running
          else if (op >> 9 === 0x5a) {
            // PUSH
            if (op & 0x100) ram.setInt32((sp -= WORD), r[LR], true)
            for (let i = 7; i >= 0; i--) {
              if (!(op & (1 << i))) continue
              ram.setInt32((sp -= WORD), r[i], true)
              cost++
            }
            r[SP] = RAM_AT + sp
          } else if (op >> 9 === 0x5e && !core.IPSR) {
            // POP, outside an interrupt
            for (let i = 0; i < 8; i++) {
              if (!(op & (1 << i))) continue
              r[i] = ram.getInt32(sp, true)
              sp += WORD
              cost++
            }
            if (op & 0x100) {
              next = ram.getInt32(sp, true) & ~1
              sp += WORD
              cost += 2
            }
            r[SP] = RAM_AT + sp
          } else break running
          break
        }
        case 24: // STMIA and LDMIA
        case 25: {
          then = Then.Nothing
          let at = r[upper] - RAM_AT
          if (at < 0 || at > sram.length - 8 * WORD || at & 3) break running
          for (let i = 0; i < 8; i++) {
            if (!(op & (1 << i))) continue
            if (op & 0x800) r[i] = ram.getInt32(at, true)
            else ram.setInt32(at, r[i], true)
            at += WORD
            cost++
          }
          if (!(op & (1 << upper))) r[upper] = RAM_AT + at
          break
        }
        case 26: // B with a condition
        case 27:
          if (op >= 0xde00) break running
          then = Then.Nothing
          if ((CONDITIONS[(op >> 8) & 15] >> ((n << 3) | (z << 2) | (c << 1) | v)) & 1) {
            next += 2 + ((op << 24) >> 23)
            cost = 2
          }
          break
        case 28: // B
          then = Then.Nothing
          next += 2 + ((op << 21) >> 20)
          cost = 2
          break
        case 30: {
          // BL, in flash and by less than 4 MB
          if (pc < FLASH_AT || next >= flashEnd) break running
          const low = flash.getUint16(next - FLASH_AT, true)
          if (low < 0xf800) break running
          then = Then.Nothing
          cache.touch(next)
          r[LR] = (pc + 4) | 1
          next = pc + 4 + ((op << 21) >> 9) + ((low & 0x7ff) << 1)
          cost = 3
          break
        }
        default:
          break running
      }

      if (then === Then.Load || then === Then.Store) {
        const isInRam = value >= RAM_AT && value < ramEnd
        if (value & (Math.abs(size) - 1)) break
        cost = 2
        if (then === Then.Store) {
          if (!isInRam) break
          if (size === WORD) ram.setInt32(value - RAM_AT, r[target], true)
          else if (size === 2) ram.setInt16(value - RAM_AT, r[target], true)
          else ram.setInt8(value - RAM_AT, r[target])
        } else if (isInRam) r[target] = read(ram, value - RAM_AT, size)
        else if (value >= FLASH_AT && value < (size & 1 ? watchedFrom : flashEnd)) {
          cache.touch(value)
          r[target] = read(flash, value - FLASH_AT, size)
        } else break
      } else if (then !== Then.Nothing) {
        if (then === Then.Add) {
          const sum = (value + addend + carry) | 0
          c = ((value & addend) | ((value | addend) & ~sum)) >>> 31
          v = ((value ^ sum) & (addend ^ sum)) >>> 31
          value = sum
        }
        n = value >>> 31
        z = value ? 0 : 1
        if (target >= 0) r[target] = value
      }
      pc = next
      cycles += cost + cache.stall
      cache.stall = 0
      instructions++
    }

    r[PC] = pc
    core.N = !!n
    core.Z = !!z
    core.C = !!c
    core.V = !!v
    this.instructions = instructions
    return cycles
  }
}

function read(memory: DataView, at: number, size: number): number {
  if (size === WORD) return memory.getInt32(at, true)
  if (size & 1) return size > 0 ? memory.getUint8(at) : memory.getInt8(at)
  return size > 0 ? memory.getUint16(at, true) : memory.getInt16(at, true)
}
