import { printable } from "../../lib/errors"
import { assetWarnings } from "../games/staging"
import type { Project } from "../project"
import { letterWarnings } from "./letters"
import { storeWarnings } from "./store-room"

/** What does not stop a build, but the author should know. */
export function projectWarnings(project: Project): string[] {
  return [...assetWarnings(project), ...letterWarnings(project), ...storeWarnings(project)]
}

export function printWarnings(project: Project): void {
  for (const warning of projectWarnings(project)) console.error(`warning: ${printable(warning)}`)
}
