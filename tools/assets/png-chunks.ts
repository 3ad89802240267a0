// pngjs refuses some files that every viewer shows. This hands it only what it needs of a PNG.
import { gzipSync } from "node:zlib"

const SIGNATURE_BYTES = 8
/** A chunk is four bytes of length, four of name, its data, and four of checksum. */
const FRAME_BYTES = 12
const FULL_PALETTE_BYTES = 256 * 3

/**
 * The picture's own chunks, without notes or whatever follows its end, and with an end if it has
 * none. The palette is filled up with black, because an editor may mark as clear a colour past it.
 */
export function essentialChunks(png: Buffer): Buffer {
  const kept = [png.subarray(0, SIGNATURE_BYTES)]
  for (let at = SIGNATURE_BYTES; at + FRAME_BYTES <= png.length;) {
    const whole = png.subarray(at, at + FRAME_BYTES + png.readUInt32BE(at))
    const name = whole.toString("latin1", 4, 8)
    if (name === "IEND") break
    if (name === "PLTE")
      kept.push(chunk(name, Buffer.concat([whole.subarray(8, -4)], FULL_PALETTE_BYTES)))
    else if (["IHDR", "tRNS", "IDAT"].includes(name)) kept.push(whole)
    at += whole.length
  }
  return Buffer.concat([...kept, chunk("IEND", Buffer.alloc(0))])
}

function chunk(name: string, data: Buffer): Buffer {
  const bytes = Buffer.alloc(FRAME_BYTES + data.length)
  bytes.writeUInt32BE(data.length)
  bytes.write(name, 4, "latin1")
  data.copy(bytes, 8)
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4)
  return bytes
}

/** A gzip file ends with this checksum and a length. Node has zlib.crc32 only from 20.15. */
function crc32(bytes: Buffer): number {
  return gzipSync(bytes).subarray(-8).readUInt32LE()
}
