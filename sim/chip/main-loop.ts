/** How many instructions to watch before choosing the place that marks a turn. */
const SURVEY_INSTRUCTIONS = 200_000

/**
 * Finds the turns of the firmware's main loop with no symbols: it is where the stack is shallowest.
 * Two turns running that are exactly as long have found nothing to do, as has any other that long.
 */
export class MainLoop {
  private surveyed = 0
  private shallowest = 0
  private place = -1
  private turnLength = 0
  private lastTurnLength = 0
  private readonly idleLengths = new Set<number>()

  /** Call it before each instruction, once the firmware has started. */
  endsIdleTurn(pc: number, stackPointer: number): boolean {
    if (this.surveyed < SURVEY_INSTRUCTIONS) {
      this.surveyed += 1
      if (stackPointer >= this.shallowest) [this.shallowest, this.place] = [stackPointer, pc]
      return false
    }
    this.turnLength += 1
    if (pc !== this.place) return false
    if (this.turnLength === this.lastTurnLength) this.idleLengths.add(this.turnLength)
    this.lastTurnLength = this.turnLength
    this.turnLength = 0
    return this.idleLengths.has(this.lastTurnLength)
  }
}
