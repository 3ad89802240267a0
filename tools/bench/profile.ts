import { type DebugInfo, sourceAt } from "../../lib/program"
import { opsByFunction } from "../../sim/vm/profile"
import type { CodeRange } from "../../sim/vm/work-meter"
import { type Row, rowsFor } from "./row"

const BUSIEST = 15
/** What only a measurement runs. */
const RIGGING = /bus-shim|generated\/marks/

/** Where each function that only a measurement runs starts and ends in the image. */
export function riggingOf(debug: DebugInfo, paths = RIGGING): CodeRange[] {
  const functions = debug.functions.toSorted((a, b) => a.startpc - b.startpc)
  return functions.flatMap(({ startpc, size, location }, index) => {
    const path = (location && sourceAt(debug, location[0])?.path) ?? ""
    return paths.test(path) ? [[startpc, functions[index + 1]?.startpc ?? startpc + size]] : []
  })
}

/** The busiest functions of a profile, to go under the row of what was profiled. */
export function profileRows(
  costs: ArrayLike<number>,
  debug: DebugInfo,
  where: string,
  unit = "ops",
): Row[] {
  return opsByFunction(costs, debug)
    .filter(({ path, ops }) => ops >= 0.5 && !RIGGING.test(path))
    .slice(0, BUSIEST)
    .map(({ name, path, line, ops }) =>
      rowsFor(where)(`    ${name} (${path}:${line})`, Math.round(ops), unit),
    )
}
