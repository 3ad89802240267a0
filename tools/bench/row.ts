/** One figure of `brick bench`. */
export interface Row {
  what: string
  /** The board, or "simulator". */
  board: string
  measured: number
  unit: string
  /** The most that `measured` may be; the least, if `atLeast`. A row without one only informs. */
  budget?: number
  atLeast?: boolean
  /** The row is a timed scene's cost in ops, and its budget is the ceiling that CI keeps. */
  isScene?: boolean
}

type RowMaker = (what: string, measured: number, unit: string, budget?: number) => Row

export function rowsFor(board: string): RowMaker {
  return (what, measured, unit, budget) => ({ what, board, measured, unit, budget })
}

export function isOverBudget({ measured, budget, atLeast }: Row): boolean {
  if (budget === undefined) return false
  // Written so that a figure which could not be measured, NaN, fails too.
  return !(atLeast ? measured >= budget : measured <= budget)
}

export function figure(value?: number): string {
  return value?.toLocaleString("en", { maximumFractionDigits: 1 }) ?? ""
}

export function formatRows(rows: Row[]): string {
  const table = [
    ["What", "Where", "Measured", "Budget", ""],
    ...rows.map((row) => [
      row.what,
      row.board,
      figure(row.measured),
      (row.atLeast && row.budget !== undefined ? "≥ " : "") + figure(row.budget),
      row.unit + (isOverBudget(row) ? "  MISSED" : ""),
    ]),
  ]
  const width = (column: number): number => Math.max(...table.map((cells) => cells[column].length))
  const pad = (cell: string, column: number): string =>
    column === 2 || column === 3 ? cell.padStart(width(column)) : cell.padEnd(width(column))
  return table.map((cells) => cells.map(pad).join("  ").trimEnd()).join("\n")
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN
}

/** The value that this share of the values do not exceed. */
export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? NaN
}
