import type { DebugProtocol as Dap } from "@vscode/debugprotocol"
import type { DebugBuild } from "./build"

/** The breakpoints that the editor has asked for. They are kept by line, and so outlive a build. */
export class Breakpoints {
  private readonly byFile = new Map<string, { id: number; line: number }[]>()
  private lastId = 0
  /** The instructions of each file's, as last resolved. */
  private readonly pcs = new Map<string, number[]>()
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

  /** What the VM must be told, or with `isNewVm`, one that has none yet. */
  takeChanges(isNewVm: boolean): [added: number[], removed: number[]] {
    const before = isNewVm ? [] : this.inVm
    const now = (this.inVm = [...new Set([...this.pcs.values()].flat())])
    return [now.filter((pc) => !before.includes(pc)), before.filter((pc) => !now.includes(pc))]
  }

  private resolve(file: string, build: DebugBuild): Dap.Breakpoint[] {
    const found = (this.byFile.get(file) ?? []).map(({ id, line }) => ({
      id,
      ...build.resolve(file, line),
    }))
    this.pcs.set(
      file,
      found.flatMap(({ pc }) => pc ?? []),
    )
    return found.map(({ id, pc, line, message }) => ({
      id,
      verified: pc !== undefined,
      line,
      message,
    }))
  }
}
