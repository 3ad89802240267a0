import type { Board } from "../../lib/board"
import { codeSize } from "../../lib/program"
import type { BoardFacts } from "../../sim/served/meter"
import { panelTime } from "../bench/bus-time"
import { workMeteredBinary } from "../bench/game/work-meter"
import { riggingOf } from "../bench/profile"
import { moduleOf } from "../boards/modules"
import type { BuiltProgram } from "../build/program"
import { CODE_LIMIT } from "../build/sizes"
import { imageRoom } from "../flash/image-room"

let vm: Buffer | undefined

/** The VM for a page that has the meter of sim/served/meter.ts. */
export function meterVm(): Buffer {
  return (vm ??= workMeteredBinary())
}

/**
 * Adds what that meter needs to know. The sizes are the simulator's, which is a little larger than a
 * board's program: compiling that too would double the wait after each save.
 */
export function withBoardFacts(page: string, { bytes, debug }: BuiltProgram, board: Board): string {
  const dataLeft = imageRoom(board).bytes - bytes.length
  const facts: BoardFacts = {
    name: moduleOf(board).chip === "rp2040" ? board.id : `${board.id}, at a Pico's speed`,
    panel: panelTime(board.panel),
    simulatorCode: riggingOf(debug, /^src\/simulator\//),
    codeLeft: Math.min(CODE_LIMIT - codeSize(bytes), dataLeft),
    dataLeft,
  }
  const json = JSON.stringify(facts).replaceAll("<", "\\u003c")
  const element = `<script id="board-facts" type="application/json">${json}</script>`
  return page.replace('<script id="payload"', (payload) => element + payload)
}
