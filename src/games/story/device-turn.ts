import { sleep } from "@devicescript/core"
import { Turn } from "./rules"

/** As many instructions as stay within a slice, even if each of them prints. */
const STEPS_A_SLICE = 16

function copy(to: Buffer, at: number, from: Buffer, start: number, count: number): void {
  to.blitAt(at, from, start, count)
}

/** Plays a story up to its next choice, and lets the firmware sample the buttons meanwhile. */
export async function playTurn(table: Buffer, memory: number[], player: string): Promise<Turn> {
  const turn = new Turn(table, memory, player, copy)
  while (turn.running) {
    turn.run(STEPS_A_SLICE)
    await sleep(1)
  }
  return turn
}
