import { compile } from "../../tools/build/compiler"

const TABLE_BYTES = 55_000
const TABLES = Array.from({ length: 19 }, (_, index) => index + 1)

/** What `largestProgram` logs if it can read the last byte of each of its tables. */
export const LAST_BYTES = `last: ${TABLES.join(" ")}`

/** Within 4 KB of the most that an RP2040 holds. */
export function largestProgram() {
  const tables = TABLES.map(
    (last) => `const T${last} = hex\`${Buffer.alloc(TABLE_BYTES, last).toString("hex")}\``,
  )
  const reads = TABLES.map((last) => `T${last}[${TABLE_BYTES - 1}]`)
  const main = `${tables.join("\n")}\nconsole.log("last: " + [${reads}].join(" "))`
  return compile(new Map([["src/main.ts", main]]), "src/main.ts")
}
