import type { Internals } from "../patches/internals"
import { lowerAssignments } from "./assignments"
import { lowerChains } from "./chains"
import { lowerClasses } from "./classes"
import { reportEverything } from "./diagnostics"
import { lowerEnums } from "./enums"
import { lowerFunctions } from "./functions"
import { lowerGenerators } from "./generators"
import { keepIdentity } from "./identity"
import { lowerIteration } from "./iteration"
import { lowerKeys } from "./keys"
import { addLibrary } from "./library"
import { lowerLoopVariables } from "./loop-variables"
import { lowerModules } from "./modules"
import { lowerObjects } from "./objects"
import { lowerOperators } from "./operators"
import { pauseInRecursion } from "./pauses"
import { lowerProperties } from "./properties"
import { refuseTheRest } from "./refusals"
import { lowerStatements } from "./statements"
import { acceptCurrentTypeScript } from "./type-check"
import { mendWriter } from "./writer"

/** A later one is asked first. */
const LOWERINGS = [
  acceptCurrentTypeScript,
  mendWriter,
  lowerKeys,
  lowerProperties,
  lowerModules,
  lowerEnums,
  lowerClasses,
  lowerGenerators,
  lowerFunctions,
  pauseInRecursion,
  keepIdentity,
  lowerLoopVariables,
  lowerStatements,
  lowerAssignments,
  lowerOperators,
  addLibrary,
  refuseTheRest,
  // These take what the others make of an expression, so they stay last.
  lowerObjects,
  lowerIteration,
  lowerChains,
  reportEverything,
]

/** Makes ordinary TypeScript compile, and mean what it means in Node. */
export function lowerTypeScript(internals: Internals): void {
  for (const lowering of LOWERINGS) lowering(internals)
}
