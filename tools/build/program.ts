import { displayPath, ifWritable } from "../files"
import { writeEditorFiles } from "../games/editor-files"
import { diskPath } from "../games/staging"
import type { Project } from "../project"
import { compile, type CompiledProgram } from "./compiler"
import { UserError } from "../../lib/errors"
import { SIMULATOR_EXTRA } from "../../lib/saves/flash-store"
import { checkLimits } from "./sizes"
import type { Sources } from "./source-text"
import { programSources, withoutUnusedTables } from "./sources"

/** Compiles the handheld from an entry point, which may be one of the `extra` sources. */
export async function buildProgram(
  project: Project,
  entry: string,
  extra: Sources = new Map(),
  extraRoom = 0,
): Promise<CompiledProgram> {
  const sources = programSources(project)
  ifWritable(() => writeEditorFiles(project, sources))
  const used = withoutUnusedTables(new Map([...sources, ...extra]), entry)
  const program = await compile(used, entry).catch((error: unknown) => {
    throw error instanceof UserError ? new UserError(withDiskPaths(error.message, project)) : error
  })
  checkLimits(program, project, extraRoom)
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
): Promise<CompiledProgram> {
  return buildProgram(project, entry, extra, SIMULATOR_EXTRA)
}
