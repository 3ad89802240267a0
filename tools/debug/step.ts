import type { CodeMap, Spot } from "./code-map"

export type StepKind = "over" | "in" | "out"

/** One step through the source. The VM sees real calls and returns; this also sees the inlined ones. */
export class Step {
  /** The function that it starts in, and then those that it is inlined into. */
  private readonly callers: Spot[]

  constructor(
    private readonly code: CodeMap,
    readonly kind: StepKind,
    private readonly from: Spot,
  ) {
    this.callers = code.withCallers(from)
  }

  /** Where it ends, if that is further on at the same instruction, so that the VM need not move. */
  endInPlace(): Spot | undefined {
    const { from } = this
    const stops = this.code.stopsAt(from.pc)
    return stops.includes(from) ? this.endAt(from.pc, stops.indexOf(from) + 1) : undefined
  }

  /** The first instructions in the same frame at which it can end. */
  ends(): number[] {
    const reached = new Set(this.code.successors(this.from.pc))
    const found: number[] = []
    for (const pc of reached) {
      if (this.endAt(pc)) found.push(pc)
      else for (const next of this.code.successors(pc)) reached.add(next)
    }
    return found
  }

  endAt(pc: number, stopsPassed = 0): Spot | undefined {
    const stop = this.code
      .stopsAt(pc)
      .slice(stopsPassed)
      .find((each) => this.endsAtStop(each))
    if (stop || this.callers.length === 1) return stop
    // After a real return the VM stops on the caller's line, so an inlined one does the same.
    const statement = this.code.statementAt(pc)
    const isBack = this.callers
      .slice(1)
      .some(({ fn, line }) => fn === statement.fn && line === statement.line)
    return isBack ? statement : undefined
  }

  private endsAtStop({ fn, line }: Spot): boolean {
    const depth = this.callers.findIndex((caller) => caller.fn === fn)
    if (depth < 0) return this.kind === "in"
    return depth > 0 || (this.kind !== "out" && line !== this.from.line)
  }
}
