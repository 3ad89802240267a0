// `bytes.name(…)` calls `bufferName(bytes, …)`, and `image.name()` calls `imageName(image)`.
import { fromEitherEnd } from "./indexes"

/** Importing Image would bring its library into every program. */
interface Pixels {
  width: number
  height: number
  bpp: number
  get(x: number, y: number): number
  set(x: number, y: number, color: number): void
}

// eslint-disable-next-line @typescript-eslint/no-namespace -- A declared variable would take a global.
declare namespace native {
  /** @devsNative Image */
  const Image: { alloc(width: number, height: number, bpp: number): Pixels }
}

/** A copy, since the VM has no way to share bytes. */
export function bufferSlice(bytes: Buffer, start?: number, end?: number): Buffer {
  const length = bytes.length
  return bytes.slice(fromEitherEnd(length, start, 0), fromEitherEnd(length, end, length))
}

export function bufferFill(bytes: Buffer, byte: number, start = 0, end = bytes.length): Buffer {
  if (end > start) bytes.fillAt(start, end - start, byte)
  return bytes
}

export function bufferSet(bytes: Buffer, source: Buffer | number[], offset = 0): void {
  bytes.blitAt(offset, Buffer.from(source), 0, source.length)
}

export function copyOfBytes(bytes: Buffer): Buffer {
  return Buffer.from(bytes)
}

/** The VM's own has a loop that never ends. */
export function imageTransposed(image: Pixels): Pixels {
  const turned = native.Image.alloc(image.height, image.width, image.bpp)
  const { width, height, get } = image
  const { set } = turned
  for (let x = 0; x < width; x++) for (let y = 0; y < height; y++) set(y, x, get(x, y))
  return turned
}
