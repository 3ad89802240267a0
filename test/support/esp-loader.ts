import { inflateSync } from "node:zlib"

const [END, ESCAPE, ESCAPED_END, ESCAPED_ESCAPE] = [0xc0, 0xdb, 0xdc, 0xdd]
const OP = {
  runStub: 0x06,
  sync: 0x08,
  write: 0x09,
  read: 0x0a,
  begin: 0x10,
  data: 0x11,
  eraseAll: 0xd0,
}
const CHIP_MAGIC_AT = 0x40001000
const MAGIC = { esp32: 0x00f01d83, esp32c3: 0x1b31506f }
const [MINOR_REVISION_AT, MAJOR_REVISION_AT] = [0x60008850, 0x60008858]
const SPI_COMMAND_AT = [0x60002000, 0x3ff42000]
const SECTOR = 4096

/** A stand-in for an ESP32's loader and its stub: enough for esptool-js to flash. */
export class EspLoader {
  flash = Buffer.alloc(0x200000, 0x5a)
  private registers: Map<number, number>
  private packet = []
  private isEscaped = false
  private writing

  constructor(chip: keyof typeof MAGIC, major = 0, minor = 4) {
    this.registers = new Map([
      [CHIP_MAGIC_AT, MAGIC[chip]],
      [MINOR_REVISION_AT, minor << 18],
      [MAJOR_REVISION_AT, major << 24],
    ])
  }

  exchange(bytes: Uint8Array) {
    const answers = []
    for (const byte of bytes) {
      if (byte === END && this.packet.length) answers.push(...this.obey(this.packet.splice(0)))
      else if (this.isEscaped) this.packet.push(byte === ESCAPED_END ? END : ESCAPE)
      else if (byte !== END && byte !== ESCAPE) this.packet.push(byte)
      this.isEscaped = byte === ESCAPE
    }
    return Uint8Array.from(answers)
  }

  private obey(packet: number[]) {
    const [op, body] = [packet[1], Buffer.from(packet.slice(8))]
    const word = (index: number) => body.readUInt32LE(4 * index)
    const reply = Buffer.from([1, op, 2, 0, 0, 0, 0, 0, 0, 0])
    // A stub would answer with 0.
    if (op === OP.sync) reply[4] = 1
    if (op === OP.read) reply.writeUInt32LE(this.registers.get(word(0)) ?? 0, 4)
    if (op === OP.write && !SPI_COMMAND_AT.includes(word(0))) this.registers.set(word(0), word(1))
    if (op === OP.eraseAll) this.flash.fill(0xff)
    if (op === OP.begin) {
      this.writing = { count: word(1), at: word(3), blocks: [] }
      this.flash.fill(0xff, word(3), word(3) + Math.ceil(word(0) / SECTOR) * SECTOR)
    }
    if (op === OP.data && this.writing.blocks.push(body.subarray(16)) === this.writing.count) {
      this.flash.set(inflateSync(Buffer.concat(this.writing.blocks)), this.writing.at)
    }
    const escaped = [...reply].flatMap((byte) =>
      byte === END ? [ESCAPE, ESCAPED_END] : byte === ESCAPE ? [ESCAPE, ESCAPED_ESCAPE] : byte,
    )
    if (op === OP.runStub) escaped.push(END, END, ...Buffer.from("OHAI"))
    return Array.from({ length: op === OP.sync ? 8 : 1 }, () => [END, ...escaped, END]).flat()
  }
}
