import { displayPath, ifWritable } from "../files"
import { type ImageRoom, PICO_ROOM, SIMULATOR_ROOM } from "../flash/image-room"
import { writeEditorFiles } from "../games/editor-files"
import { diskPath } from "../games/staging"
import type { Project } from "../project"
import { compile, type CompiledProgram } from "./compiler"
import { UserError } from "../../lib/errors"
import { checkLimits } from "./limits"
import { PASSES } from "./optimizer/optimize"
import type { Sources } from "./source-text"
import { programSources, withoutUnusedTables } from "./sources"

/** A program that fits, with the room that it was built for. */
export interface BuiltProgram extends CompiledProgram {
  room: ImageRoom
}

/** Compiles the handheld from an entry point, which may be one of the `extra` sources. */
export async function buildProgram(
  project: Project,
  entry: string,
  extra: Sources = new Map(),
  room = PICO_ROOM,
): Promise<BuiltProgram> {
  // A debugger attaches only to the simulator.
  const passes = room === SIMULATOR_ROOM ? undefined : PASSES
  const compileFrom = (sources: Sources): Promise<CompiledProgram> =>
    compile(withoutUnusedTables(new Map([...sources, ...extra]), entry), entry, passes).catch(
      (error: unknown) => {
        throw error instanceof UserError
          ? new UserError(withDiskPaths(error.message, project))
          : error
      },
    )
  const sources = programSources(project)
  ifWritable(() => writeEditorFiles(project, sources))
  const compiled = await compileFrom(sources)
  const warnings = compiled.warnings.map((each) => withDiskPaths(each, project))
  const program = { ...compiled, warnings, room }
  await checkLimits(program, project, () =>
    compileFrom(programSources({ ...project, link: false })),
  )
  return program
}

/** A game from outside the project's folder is compiled under a path that is not its own. */
function withDiskPaths(complaints: string, project: Project): string {
  return complaints.replace(/^borrowed\/[^:\n]+/gm, (path) => displayPath(diskPath(project, path)))
}

export function buildSimulator(
  project: Project,
  extra?: Sources,
  entry = "src/main.ts",
): Promise<BuiltProgram> {
  return buildProgram(project, entry, extra, SIMULATOR_ROOM)
}
