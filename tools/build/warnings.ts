import { printable } from "../../lib/errors"
import { idWarnings } from "../games/id-warnings"
import { assetWarnings } from "../games/staging"
import type { Project } from "../project"
import type { CompiledProgram } from "./compiler"
import { letterWarnings } from "./letters"
import { storeWarnings } from "./store-room"

type Warned = Pick<CompiledProgram, "warnings">

/** What does not stop a build, but the author should know. */
export function projectWarnings(project: Project, program?: Warned): string[] {
  const ofCode = program?.warnings ?? []
  return [
    ...ofCode,
    ...idWarnings(project),
    ...assetWarnings(project),
    ...letterWarnings(project),
    ...storeWarnings(project),
  ]
}

export function printWarnings(project: Project, program: Warned): void {
  for (const warning of projectWarnings(project, program))
    console.error(`warning: ${printable(warning)}`)
}
