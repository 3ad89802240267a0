/** Just enough of the WebAssembly binary format to add a counter and some exports to a module. */

export enum Section {
  Custom = 0,
  Imports = 2,
  Globals = 6,
  Exports = 7,
  Code = 10,
}

type Bytes = Uint8Array | number[]

export function joinBytes(...parts: Bytes[]): Buffer {
  return Buffer.concat(parts.map((part) => Uint8Array.from(part)))
}

/** A number in LEB128. */
export function unsigned(value: number): number[] {
  return value < 128 ? [value] : [(value & 127) | 128, ...unsigned(value >>> 7)]
}

export function withLength(bytes: Bytes): Buffer {
  return joinBytes(unsigned(bytes.length), bytes)
}

export class Reader {
  constructor(public rest: Buffer) {}

  number(): number {
    const byte = this.take(1)[0]
    return byte < 128 ? byte : byte - 128 + 128 * this.number()
  }

  chunk(): Buffer {
    return this.take(this.number())
  }

  take(length: number): Buffer {
    const bytes = this.rest.subarray(0, length)
    this.rest = this.rest.subarray(length)
    return bytes
  }

  /** The (id, content) pairs that make up the rest. */
  sections(): { id: number; content: Buffer }[] {
    const sections = []
    while (this.rest.length) sections.push({ id: this.number(), content: this.chunk() })
    return sections
  }
}

export class WasmModule {
  private readonly header: Buffer
  private readonly sections: { id: Section; content: Buffer }[]

  constructor(bytes: Buffer) {
    const reader = new Reader(bytes)
    this.header = reader.take(8)
    this.sections = reader.sections()
  }

  functionIndex(name: string): number {
    for (const { id, content } of this.sections) {
      const custom = new Reader(content)
      if (id !== Section.Custom || custom.chunk().toString() !== "name") continue
      const names = new Reader(custom.sections().filter((part) => part.id === 1)[0].content)
      names.number()
      const found = names.sections().find((entry) => entry.content.toString() === name)
      if (found) return found.id
    }
    throw new Error(`the VM has no function ${name}`)
  }

  /** Adds an entry to a section, and returns its index there. */
  append(id: Section, entry: Bytes): number {
    const section = this.section(id)
    const reader = new Reader(section.content)
    const count = reader.number()
    section.content = joinBytes(unsigned(count + 1), reader.rest, entry)
    return count
  }

  /** Inserts instructions into a function, just after the first run of bytes equal to `marker`. */
  insert(name: string, marker: number[], instructions: Bytes): void {
    const index = this.functionIndex(name)
    this.mapBodies((body, at) => {
      if (at !== index) return body
      const found = body.indexOf(Uint8Array.from(marker))
      if (found < 0) throw new Error(`the VM's ${name} is not as expected`)
      const end = found + marker.length
      return joinBytes(body.subarray(0, end), instructions, body.subarray(end))
    })
  }

  /** Replaces each function's body: its locals, and then its instructions. */
  mapBodies(change: (body: Buffer, index: number) => Buffer): void {
    const imports = new Reader(this.section(Section.Imports).content).number()
    const code = this.section(Section.Code)
    const reader = new Reader(code.content)
    const bodies = Array.from({ length: reader.number() }, () => reader.chunk()).map((body, at) =>
      change(body, imports + at),
    )
    code.content = joinBytes(unsigned(bodies.length), ...bodies.map(withLength))
  }

  toBytes(): Buffer {
    return joinBytes(
      this.header,
      ...this.sections.flatMap(({ id, content }) => [[id], withLength(content)]),
    )
  }

  private section(id: Section): { content: Buffer } {
    return this.sections.filter((section) => section.id === id)[0]
  }
}
