// Takes a program from the compiler, once every function has its code.
import { viewOf } from "../../../lib/bytes"
import type * as Devs from "../patches/internals"
import { type Func, node, type Place, type Variable } from "./code"
import { decode } from "./decode"
import { FLAGS, HEADER, NAME } from "./header"
import { Op } from "./ops"
import type { Tables } from "./tables"

type TypeScript = Devs.Internals["ts"]

/** The compiler's own object for each function and global. */
export interface Origins {
  procedures: Map<Func, Devs.Procedure>
  globals: Map<Variable, Devs.Variable>
}

export function readProgram(
  program: Devs.Program,
  { ts, BUILTIN_STRING__VAL }: Devs.Internals,
): { tables: Tables; origins: Origins } {
  const { procs } = program
  const locations = procs.map(({ sourceNode }) => program.getSrcLocation(sourceNode))
  const text = program.srcFiles.map((source) => source.text).join("")
  const lineAt = lineFinder(program.srcFiles)
  const placeOf = (position: number, length: number): Place => ({
    position,
    length,
    line: lineAt(position),
    call: undefined,
  })
  const variableOf = variableReader(program, ts)

  const globals = program.globals.map((each, slot) => variableOf(each, "global", slot))
  const funcs = procs.map((proc): Func => {
    const { desc } = proc.writer
    const place = placeOf(...locations[proc.index])
    const name = viewOf(desc).getUint16(HEADER.name, true)
    const local = (each: Devs.Variable): Variable =>
      variableOf(each, "local", each.getClosureIndex())
    return {
      index: proc.index,
      body: [],
      parameters: proc.params.map(local),
      locals: proc.locals.map(local),
      slots: 0,
      isDebuggable: true,
      takesThis: !!(desc[HEADER.flags] & FLAGS.takesThis),
      hasRest: !!(desc[HEADER.flags] & FLAGS.hasRest),
      isConstructor: !!(desc[HEADER.flags] & FLAGS.isConstructor),
      isLibrary: isInLibrary(proc.sourceNode),
      isAsync:
        !proc.index ||
        !!(ts.getCombinedModifierFlags(proc.sourceNode as never) & ts.ModifierFlags.Async),
      makesClosures: false,
      hasTry: desc[HEADER.tryDepth] > 0,
      name: node(NAME.tables[name >> NAME.indexBits], place, [], name % (1 << NAME.indexBits)),
      symbol: { name: proc.name, location: locations[proc.index], constVars: proc.constVars },
    }
  })
  const frames = funcs.map(
    ({ parameters, locals }) =>
      new Map([...parameters, ...locals].map((each) => [each.slot, each])),
  )

  for (const proc of procs) {
    const { binary, binPtr, srcmap } = proc.writer
    const [start, length] = locations[proc.index]
    let next = 0
    let place: Place
    decode(funcs[proc.index], binary.subarray(0, binPtr), {
      funcs,
      globals,
      variable(slot, levelsOut) {
        let owner = proc
        for (let level = 0; level < levelsOut; level++) owner = owner.parentProc!
        const frame = frames[owner.index]
        if (!frame.has(slot)) frame.set(slot, { kind: "temporary", slot })
        return frame.get(slot)!
      },
      placeAt(offset) {
        for (; srcmap[next + 2] <= offset; next += 3)
          place = placeOf(srcmap[next], srcmap[next + 1])
        return place
      },
      isWritten: ({ op, place }) =>
        op === Op.Jump
          ? /^(break|continue|return)\b/.test(text.substr(place.position, 9))
          : place.position !== start || place.length !== length,
    })
  }

  const stored = new Set(funcs.flatMap(({ body }) => body.map(({ variable }) => variable)))
  for (const { parameters } of funcs)
    for (const parameter of parameters) parameter.isConstant = !stored.has(parameter)

  return {
    tables: {
      funcs,
      globals,
      asciiStrings: program.asciiLiterals,
      builtinStrings: BUILTIN_STRING__VAL,
      buffers: program.bufferLiterals,
    },
    origins: {
      procedures: new Map(funcs.map((func, index) => [func, procs[index]])),
      globals: new Map(globals.map((global, index) => [global, program.globals[index]])),
    },
  }
}

function isInLibrary(node: Devs.Procedure["sourceNode"]): boolean {
  return node.getSourceFile().fileName.includes("node_modules/@devicescript/")
}

function variableReader(
  { checker }: Devs.Program,
  ts: TypeScript,
): (from: Devs.Variable, kind: Variable["kind"], slot: number) => Variable {
  const { NumberLike, BooleanLike, EnumLike } = ts.TypeFlags
  return (from, kind, slot) => {
    const { definition } = from
    const isPlain = (): boolean => {
      if (!definition) return false
      const type = checker.getTypeAtLocation(definition.name ?? definition)
      return (type.isUnion() ? type.types : [type]).every(
        ({ flags }) => flags & (NumberLike | BooleanLike | EnumLike),
      )
    }
    const isDeclared =
      !!definition && (ts.isVariableDeclaration(definition) || ts.isBindingElement(definition))
    const isConstant = isDeclared && !!(ts.getCombinedNodeFlags(definition) & ts.NodeFlags.Const)
    const startsUndefined =
      !!definition &&
      ts.isVariableDeclaration(definition) &&
      !definition.initializer &&
      ts.isVariableStatement(definition.parent.parent)
    const startsSet =
      isDeclared &&
      !!definition.initializer &&
      ts.isVariableDeclaration(definition) &&
      !!(ts.getCombinedNodeFlags(definition) & ts.NodeFlags.BlockScoped)
    const isLoopItem = isDeclared && ts.isForOfStatement(definition.parent.parent)
    const isLibrary = !!definition && isInLibrary(definition)
    return {
      kind,
      slot,
      symbol: from.debugInfo(),
      isLibrary,
      isLoopItem,
      isConstant,
      startsUndefined,
      startsSet,
      isPlain,
    }
  }
}

/** Numbers the lines of all of the sources, one after another. */
function lineFinder(sources: { text: string }[]): (position: number) => number {
  const starts: number[] = []
  let offset = 0
  for (const { text } of sources) {
    starts.push(offset)
    for (let at = 0; (at = text.indexOf("\n", at) + 1);) starts.push(offset + at)
    offset += text.length
  }
  return (position) => {
    let [low, high] = [0, starts.length]
    while (high - low > 1) {
      const middle = (low + high) >> 1
      if (starts[middle] <= position) low = middle
      else high = middle
    }
    return low
  }
}
