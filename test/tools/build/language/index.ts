import { CLASSES } from "./classes"
import { FUNCTIONS } from "./functions"
import { MODULES } from "./modules"
import { STATEMENTS } from "./statements"

/** A module for each feature of the language that the build lowers. */
export const FEATURES = { ...CLASSES, ...FUNCTIONS, ...STATEMENTS, ...MODULES }
