import { existsSync, realpathSync } from "node:fs"
import { basename } from "node:path"
import type { DebugProtocol as Dap } from "@vscode/debugprotocol"
import { rewriteFrames } from "../../lib/program"
import type { CompiledProgram } from "../build/compiler"
import { displayPath, readSource } from "../files"
import { diskPath } from "../games/staging"
import type { Project } from "../project"
import { CodeMap, type Place, type Spot } from "./code-map"

/** Editors and Node may name one file differently: by a link, or on Windows by another case. */
function realPath(file: string): string {
  return existsSync(file) ? realpathSync.native(file) : file
}

/** A program that is being debugged, and the files on disk that it came from. */
export class DebugBuild {
  readonly code: CodeMap
  /** The path of each source, by its index. */
  private readonly files: string[]

  constructor(
    readonly program: CompiledProgram,
    project: Project,
  ) {
    this.code = new CodeMap(program)
    this.files = program.symbols.sources.map(({ path }) => realPath(diskPath(project, path)))
  }

  /** The stops for a breakpoint and its true line, or else why there is none. */
  resolve(file: string, line: number): { stops?: Spot[]; line: number; message?: string } {
    const source = this.files.indexOf(realPath(file))
    if (source < 0) return { line, message: "No code of this file is in the handheld's program." }
    if (!this.isOnDisk(source)) {
      return { line, message: "The file has changed since the build. Restart to use it." }
    }
    const stops = this.code.stopsFor(source, line)
    if (stops.length) return { stops, line: stops[0].line }
    return { line, message: "This line has no code in the program: nothing uses it." }
  }

  /** A source that is not on disk as it was compiled is shown from the build's own copy. */
  locate({ source, line, column }: Place): { source: Dap.Source; line: number; column: number } {
    const path = this.files[source]
    const sourceReference = this.isOnDisk(source) ? 0 : source + 1
    return { source: { name: basename(path), path, sourceReference }, line, column }
  }

  textOf(sourceReference: number): string {
    return this.program.symbols.sources[sourceReference - 1].text
  }

  /** The VM's account of an exception with files and lines, and the first of them that is ours. */
  explain(log: string): { text: string; place?: Place } {
    const places: Place[] = []
    const { symbols } = this.program
    const { sources } = symbols
    const text = rewriteFrames(log.replace(/^[*!] /gm, ""), symbols, (name, _, { position }) => {
      const place = this.code.placeOf(position)
      places.push(place)
      return `${name} (${displayPath(this.files[place.source])}:${place.line})`
    })
    return {
      text,
      place: places.find(({ source }) => !sources[source].path.startsWith("node_modules/")),
    }
  }

  private isOnDisk(source: number): boolean {
    const file = this.files[source]
    const { text } = this.program.symbols.sources[source]
    return existsSync(file) && readSource(file).normalize("NFC") === text.normalize("NFC")
  }
}
