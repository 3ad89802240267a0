import type { Board } from "../../lib/board"
import type { Project } from "../project"
import type { ChipFiles } from "./chip"
import { lostTaps } from "./parts/taps"
import { onChip } from "./rigs/stage"

export async function countLostTaps(
  { project, files, board }: { project: Project; files: ChipFiles; board: Board },
  count: number,
): Promise<number> {
  return lostTaps(await onChip(project, board, files), count)
}
