// Gives a program back to the compiler, to be laid out as an image.
import { viewOf } from "../../../lib/bytes"
import type { Program } from "../patches/internals"
import { encode, type Encoded } from "./encode"
import { FLAGS, HEADER, NAME } from "./header"
import type { Origins } from "./read-program"
import type { Tables } from "./tables"

export function writeProgram(program: Program, tables: Tables, origins: Origins): Encoded[] {
  const { funcs, globals } = tables
  funcs.forEach((func, index) => (func.index = index))
  globals.forEach((global, slot) => (global.slot = slot))
  program.procs = funcs.map((func) => origins.procedures.get(func)!)
  program.globals = globals.map((global) => origins.globals.get(global)!)
  program.asciiLiterals = tables.asciiStrings
  program.bufferLiterals = tables.buffers

  return funcs.map((func, index) => {
    const encoded = encode(func)
    const { writer } = program.procs[index]
    writer.binary = encoded.code
    writer.binPtr = encoded.code.length
    writer.srcmap = encoded.places.flatMap(({ offset, place }) => [
      place.position,
      place.length,
      offset,
    ])
    const header = viewOf(writer.desc)
    header.setUint32(HEADER.length, encoded.code.length, true)
    header.setUint16(HEADER.slots, func.slots, true)
    header.setUint8(HEADER.parameters, func.parameters.length)
    if (!func.takesThis) writer.desc[HEADER.flags] &= ~(FLAGS.takesThis | FLAGS.isConstructor)
    const table = NAME.tables.indexOf(func.name.op) << NAME.indexBits
    header.setUint16(HEADER.name, table | func.name.number, true)
    return encoded
  })
}
