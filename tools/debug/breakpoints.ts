import type { DebugProtocol as Dap } from "@vscode/debugprotocol"
import type { DebugBuild } from "./build"
import type { Spot } from "./code-map"

/** The breakpoints that the editor has asked for. They are kept by line, and so outlive a build. */
export class Breakpoints {
  private readonly byFile = new Map<string, { id: number; line: number }[]>()
  private lastId = 0
  /** The stops of each file's, as last resolved. */
  private readonly stops = new Map<string, Spot[]>()
  private inVm: number[] = []

  set(file: string, lines: number[], build: DebugBuild): Dap.Breakpoint[] {
    this.byFile.set(
      file,
      lines.map((line) => ({ id: ++this.lastId, line })),
    )
    return this.resolve(file, build)
  }

  moveTo(build: DebugBuild): Dap.Breakpoint[] {
    return [...this.byFile.keys()].flatMap((file) => this.resolve(file, build))
  }

  has(stop: Spot): boolean {
    return [...this.stops.values()].some((stops) => stops.includes(stop))
  }

  /** What the VM must be told, or with `isNewVm`, one that has none yet. */
  takeChanges(isNewVm: boolean): [added: number[], removed: number[]] {
    const before = isNewVm ? [] : this.inVm
    const now = (this.inVm = [...new Set([...this.stops.values()].flat().map(({ pc }) => pc))])
    return [now.filter((pc) => !before.includes(pc)), before.filter((pc) => !now.includes(pc))]
  }

  private resolve(file: string, build: DebugBuild): Dap.Breakpoint[] {
    const found = (this.byFile.get(file) ?? []).map(({ id, line }) => ({
      id,
      ...build.resolve(file, line),
    }))
    this.stops.set(
      file,
      found.flatMap(({ stops }) => stops ?? []),
    )
    return found.map(({ id, stops, line, message }) => ({
      id,
      verified: stops !== undefined,
      line,
      message,
    }))
  }
}
