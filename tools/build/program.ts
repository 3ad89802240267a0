import type { Project } from "../project"
import { compile } from "./compiler"
import type { Program } from "../../sim/host/program"
import { checkLimits } from "./sizes"
import type { Sources } from "./source-text"
import { programSources } from "./sources"

/** Compiles the handheld from an entry point, which may be one of the `extra` sources. */
export async function buildProgram(
  project: Project,
  entry: string,
  extra: Sources = new Map(),
): Promise<Program> {
  const program = await compile(new Map([...programSources(project), ...extra]), entry)
  checkLimits(program, project)
  return program
}

export function buildSimulator(project: Project, extra?: Sources): Promise<Program> {
  return buildProgram(project, "src/main.ts", extra)
}
