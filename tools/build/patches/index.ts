import { lowerTypeScript } from "../lowering"
import { addRuntime } from "../lowering/runtime"
import type { Internals } from "./internals"
import { keepDeclarations } from "./keep-declarations"
import { nameTablesWithoutGlobals } from "./named-tables"
import { rememberTypes } from "./remember-types"
import { runOptimizer } from "./run-optimizer"
import { makeShortArraysByCall } from "./short-arrays"
import { trustLibraries } from "./trust-libraries"
import { recordVariableScopes } from "./variable-scopes"

/** Each replaces a method of the compiler once it has loaded. The .patch files change its text before. */
export const TYPED_PATCHES = [
  addRuntime,
  trustLibraries,
  rememberTypes,
  keepDeclarations,
  recordVariableScopes,
  nameTablesWithoutGlobals,
  makeShortArraysByCall,
  lowerTypeScript,
  runOptimizer,
]

export function applyTypedPatches(internals: Internals, patches = TYPED_PATCHES): void {
  internals.Program.prototype.internals = internals
  for (const patch of patches) patch(internals)
}
