/** A byte, or two that will hold the address of an instruction, plus an offset, or of some data. */
export type Part = number | { instruction: number; offset?: number } | { data: Uint8Array }

export interface Linked {
  table: Buffer
  /** The address of each instruction. */
  addresses: number[]
}

/**
 * Lays out a header, the parts of each instruction, and then each distinct piece of data.
 * The table also gets the data of `elsewhere`, and `bytesOf` gives such a part's address in it.
 */
export function link(
  header: Part[],
  encoded: Part[][],
  elsewhere: Part[] = [],
): Linked & { bytesOf: (part: Part) => number[] } {
  const addresses: number[] = []
  let size = sizeOf(header)
  for (const parts of encoded) {
    addresses.push(size)
    size += sizeOf(parts)
  }

  const data: Uint8Array[] = []
  const dataAddresses = new Map<string, number>()
  const addressOf = (part: Exclude<Part, number>): number => {
    if ("instruction" in part) return addresses[part.instruction] + (part.offset ?? 0)
    const key = Buffer.from(part.data).toString("latin1")
    const address = dataAddresses.get(key) ?? size
    if (address === size) {
      dataAddresses.set(key, address)
      data.push(part.data)
      size += part.data.length
    }
    return address
  }
  const bytesOf = (part: Part): number[] =>
    typeof part === "number" ? [part] : u16(addressOf(part))
  const code = [header, ...encoded].flat().flatMap(bytesOf)
  elsewhere.forEach(bytesOf)
  return { table: Buffer.concat([Buffer.from(code), ...data]), addresses, bytesOf }
}

export function sizeOf(parts: Part[]): number {
  return parts.reduce<number>((size, part) => size + (typeof part === "number" ? 1 : 2), 0)
}

export function u16(value: number): number[] {
  return [value & 255, (value >> 8) & 255]
}

/** The instructions that put a number together, in a table whose codes for them are `ops`. */
export function numberParts(
  value: number,
  ops: Record<"small" | "push" | "add" | "subtract" | "multiply", number>,
): Part[] {
  const push = (part: number): Part[] => numberParts(part, ops)
  if (value < 0 && value >= -0xffff) return [...push(0), ...push(-value), ops.subtract]
  if (value >= 0 && value < 256 - ops.small) return [ops.small + value]
  if (value >= 0 && value <= 0xffff) return [ops.push, ...u16(value)]
  return [...push(value >> 8), ...push(256), ops.multiply, ...push(value & 255), ops.add]
}
