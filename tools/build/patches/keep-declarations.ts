import type { CreateProgramOptions, SourceFile, Symbol } from "typescript-4"
import type { Internals, Program } from "./internals"

/** DeviceScript's .d.ts files are most of the text that a build parses, and the same in the next build. */
export function keepDeclarations({ ts, Program }: Internals): void {
  const files = new Map<string, SourceFile>()
  // The compiler writes what it knows of one program on these, and they now outlive it.
  const withCells = new Set<Symbol & { __ds_cell?: unknown }>()

  const { symSetCell } = Program.prototype
  Program.prototype.symSetCell = function (this: Program, symbol, cell) {
    if (symbol.declarations?.[0].getSourceFile().isDeclarationFile) withCells.add(symbol)
    symSetCell.call(this, symbol, cell)
  }

  const { createProgram } = ts
  ts.createProgram = ((options: CreateProgramOptions) => {
    for (const symbol of withCells) symbol.__ds_cell = undefined
    withCells.clear()
    const host = options.host!
    const parse = host.getSourceFile.bind(host)
    host.getSourceFile = (path, ...rest) => {
      const kept = files.get(path)
      if (kept && kept.text === host.readFile(path))
        return Object.assign(kept, { __ds_srcidx: undefined })
      const file = parse(path, ...rest)
      if (file?.isDeclarationFile) files.set(path, file)
      return file
    }
    return createProgram(options)
  }) as typeof createProgram
}
