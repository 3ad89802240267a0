import { codeSize } from "../../../lib/program"
import { buildBoard } from "../../boards/build"
import { buildSimulator } from "../../build/program"
import { codeByFolder, SIZE_BUDGETS } from "../../build/sizes"
import type { Plan } from "../plan"
import { type Row, rowsFor } from "../row"

export async function sizeRows({ project, boards }: Plan): Promise<Row[]> {
  const built = []
  for (const board of boards) built.push({ id: board.id, ...(await buildBoard(project, board)) })
  const [mostCode] = built.toSorted((a, b) => codeSize(b.bytes) - codeSize(a.bytes))
  const [largest] = built.toSorted((a, b) => b.bytes.length - a.bytes.length)
  const simulator = await buildSimulator(project)
  const row = rowsFor(mostCode.id)
  return [
    rowsFor("simulator")(
      "Code, in the simulator",
      codeSize(simulator.bytes),
      "bytes",
      SIZE_BUDGETS.simulatorCode,
    ),
    row("Code, largest board", codeSize(mostCode.bytes), "bytes", SIZE_BUDGETS.boardCode),
    ...codeByFolder(mostCode).map(([folder, size]) => row(`  ${folder}`, size, "bytes")),
    rowsFor(largest.id)(
      "Whole image, largest board",
      largest.bytes.length,
      "bytes",
      SIZE_BUDGETS.image,
    ),
  ]
}
