/** How many instructions to watch before choosing the place that marks a turn. */
const SURVEY_INSTRUCTIONS = 200_000

/**
 * Finds the turns of the firmware's main loop with no symbols: it is where the stack is shallowest.
 * Two turns running that are exactly as long have found nothing to do, as has any other that long.
 */
export class MainLoop {
  /** The address that marks a turn, or -1 until the survey starts. */
  place = -1
  private surveyed = 0
  private shallowest = 0
  private turnLength = 0
  private lastTurnLength = 0
  private readonly idleLengths = new Set<number>()

  /** Whether `endsIdleTurn` must see every instruction. Afterwards it needs only those at `place`. */
  get isSurveying(): boolean {
    return this.place >= 0 && this.surveyed < SURVEY_INSTRUCTIONS
  }

  /** For instructions that `endsIdleTurn` was not shown. */
  countInstructions(count: number): void {
    if (this.place >= 0) this.turnLength += count
  }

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
