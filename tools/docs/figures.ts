// Fills in the tables of docs/figures.md: `npx tsx tools/docs/figures.ts`. It runs the whole
// benchmark, or takes the rows from files that `brick bench --json` has written. With
// --set-ceilings the same run also sets CI's ceilings.
import { spawnSync } from "node:child_process"
import { join } from "node:path"
import { format, resolveConfig } from "prettier"
import { figure, isOverBudget, type Row } from "../bench/row"
import { readText, writeWhole } from "../files"
import { PACKAGE_ROOT } from "../paths"

const PAGE = join(PACKAGE_ROOT, "docs/figures.md")
const flags = process.argv.slice(2).filter((word) => word.startsWith("--"))
const files = process.argv.slice(2).filter((word) => !flags.includes(word))

function runBenchmark(...options: string[]): string {
  const command = [join(PACKAGE_ROOT, "bin/brick.js"), "bench", "--json", ...options]
  return spawnSync(process.execPath, command, {
    cwd: PACKAGE_ROOT,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  }).stdout
}

const reports = files.length
  ? files.map(readText)
  : [runBenchmark(...flags), runBenchmark("--only", "desktop,relay")]
const rows = reports.flatMap((json) => JSON.parse(json) as Row[])

function cellOf(row: Row): string {
  const measured = `${figure(row.measured)} ${row.unit}`
  const budget = row.budget === undefined || row.isScene ? "" : ` (${figure(row.budget)})`
  return (!row.isScene && isOverBudget(row) ? `**${measured}**` : measured) + budget
}

/** A line starts with what was measured. Where is in its column's heading, or in a column of its own. */
function fill([what, ...cells]: string[], [, ...headings]: string[]): string[] {
  const found = rows.filter((row) => row.what.trim() === what)
  if (!found.length) console.error(`Not measured, and left as it was: ${what}`)
  if (headings[0] === "Where") {
    const row = found.at(-1)
    return row ? [what, row.board, cellOf(row)] : [what, ...cells]
  }
  const filled = headings.map((where, column) => {
    const row = found.findLast(({ board }) => board === where)
    return row ? cellOf(row) : cells[column]
  })
  return [what, ...filled]
}

const page = readText(PAGE).replace(/(^\|.*\n)+/gm, (table) => {
  const [headings, rule, ...lines] = table
    .trim()
    .split("\n")
    .map((line) =>
      line
        .split("|")
        .slice(1, -1)
        .map((cell) => cell.trim()),
    )
  return [headings, rule, ...lines.map((line) => fill(line, headings))]
    .map((cells) => `| ${cells.join(" | ")} |\n`)
    .join("")
})
writeWhole(PAGE, await format(page, { ...(await resolveConfig(PAGE)), filepath: PAGE }))
