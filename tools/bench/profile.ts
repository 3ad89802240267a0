import type { DebugInfo } from "../../sim/host/program"
import { opsByFunction } from "../../sim/vm/profile"
import { type Row, rowsFor } from "./row"

const BUSIEST = 20

/** The busiest functions of a profile, to go under the row of what was profiled. */
export function profileRows(
  costs: ArrayLike<number>,
  debug: DebugInfo,
  where: string,
  unit = "ops",
): Row[] {
  return opsByFunction(costs, debug)
    .slice(0, BUSIEST)
    .filter(({ ops }) => ops)
    .map(({ name, path, line, ops }) =>
      rowsFor(where)(`    ${name} (${path}:${line})`, Math.round(ops), unit),
    )
}
