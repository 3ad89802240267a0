// Adds to the compiler's debug info what only the optimizer knows: stops, and inlined calls.
import type { CompilerSymbols, FunctionSymbol, VariableSymbol } from "../devs-types"
import { type InlinedCall, NO_SLOT, type Node } from "./code"
import type { Encoded } from "./encode"
import { Op } from "./ops"
import type { Tables } from "./tables"

/** `strings` are the ASCII strings as they were numbered before the passes. */
export function addSymbols(
  symbols: CompilerSymbols,
  { funcs }: Tables,
  encoded: Encoded[],
  strings: string[],
): void {
  funcs.forEach(({ parameters, locals }, index) => {
    symbols.functions[index].slots = [...parameters, ...locals].map(
      ({ symbol }) => symbol ?? { name: "", type: "tmp" },
    )
  })
  const all = (symbols.withInlined = symbols.functions.map((symbol) => ({ ...symbol })))
  symbols.stops = []

  encoded.forEach(({ code, places, stops }, host) => {
    const { startpc } = all[host]
    const indices = new Map<InlinedCall | undefined, number>([[undefined, host]])
    const indexOf = (call: InlinedCall | undefined, pc: number): number => {
      if (call && !indices.has(call)) {
        const symbol = symbolOf(call, indexOf(call.at.call, pc), pc, strings)
        indices.set(call, all.push(symbol) - 1)
      }
      return indices.get(call)!
    }

    for (const { offset, stop } of stops) {
      const pc = startpc + offset
      const index = indexOf(stop.place.call, pc)
      if (stop.isEntry && index !== host) all[index].startpc = pc
      symbols.stops.push([pc, stop.place.position, index, stop.isFirstOnLine])
    }
    places.forEach(({ offset, place }, at) => {
      if (!place.call) return
      const [from, to] = [startpc + offset, startpc + (places[at + 1]?.offset ?? code.length)]
      const inlined = all[indexOf(place.call, from)]
      const { ranges } = inlined.inlined!
      if (ranges.at(-1)?.[1] === from) ranges.at(-1)![1] = to
      else ranges.push([from, to])
      inlined.size += to - from
      all[host].size -= to - from
    })
  })
}

function symbolOf(
  { callee, at, variables }: InlinedCall,
  into: number,
  startpc: number,
  strings: string[],
): FunctionSymbol {
  return {
    ...callee.symbol,
    startpc,
    size: 0,
    slots: variables.flatMap(({ symbol, value }) =>
      value.variable?.slot === NO_SLOT ? [] : { ...symbol, heldIn: holderOf(value, strings) },
    ),
    inlined: { into, at: at.position, ranges: [] },
  }
}

function holderOf({ op, number, variable }: Node, strings: string[]): VariableSymbol["heldIn"] {
  if (variable)
    return variable.kind === "global" ? { global: variable.slot } : { slot: variable.slot }
  if (op === Op.AsciiString) return { code: JSON.stringify(strings[number]) }
  return { code: op === Op.Integer ? String(number) : Op[op].toLowerCase() }
}
