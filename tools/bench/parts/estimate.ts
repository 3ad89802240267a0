import type { Launch } from "../../../sim/host/handheld"
import { framesDrawn } from "../game/estimate"
import { playOnVm, ratesOnChip, type Session } from "../game/measure"
import { holding } from "../game/presses"
import { isRp2040, type Plan, timedBoards } from "../plan"
import { busiestSky } from "../positions"
import { median, type Row, rowsFor } from "../row"

const PLAY_MS = 3500

/** Each asks for more frames than a Pico can draw, since a rate that is simply met tests nothing. */
const TRIALS: [name: string, frameRate: number, launch: Launch][] = [
  ["Comet at its busiest", 50, { state: busiestSky() }],
  ["Comet's first level", 150, {}],
]

/** How far the frame rate that `--game` tells an author to expect is from the emulated Pico's. */
export async function estimateRows(plan: Plan): Promise<Row[]> {
  const { project, chipFiles } = plan
  if (!chipFiles || !project.games.has("comet")) return []
  const rows: Row[] = []
  for (const board of timedBoards(plan).filter(isRp2040)) {
    for (const [name, frameRate, start] of TRIALS) {
      const launch = { game: "comet", seed: 1, ...start }
      const session: Session = { project, launch, frameRate, press: holding("right", PLAY_MS) }
      const { seconds } = await playOnVm(session, board)
      const expected = median(seconds.map((second) => framesDrawn(second, board.panel)))
      const drawn = median(await ratesOnChip(session, board, chipFiles))
      const row = rowsFor(`${board.id}, emulated`)
      rows.push(
        row(`${name}, asked for ${frameRate}`, drawn, "frames/s"),
        row(`The estimate's error at ${frameRate}`, 100 * (expected / drawn - 1), "%"),
      )
    }
  }
  return rows
}
