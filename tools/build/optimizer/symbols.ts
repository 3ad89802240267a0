// Adds to the compiler's debug info what only the optimizer knows.
import type { Symbols } from "../devs-types"
import type { Func } from "./code"
import type { Encoded } from "./encode"

export function addSymbols(symbols: Symbols, funcs: Func[], encoded: Encoded[]): void {
  symbols.stops = []
  funcs.forEach(({ parameters, locals }, index) => {
    const symbol = symbols.functions[index]
    symbol.slots = [...parameters, ...locals].map(
      (each) => each.symbol ?? { name: "", type: "tmp" },
    )
    for (const { offset, stop } of encoded[index].stops) {
      symbols.stops.push([symbol.startpc + offset, stop.place.position, index, stop.isFirstOnLine])
    }
  })
}
