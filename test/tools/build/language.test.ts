import { expect, test } from "vitest"
import { inNodeAndOnVm } from "../../support/differential"
import { CLASSES } from "./language/classes"
import { FUNCTIONS } from "./language/functions"
import { MODULES } from "./language/modules"
import { STATEMENTS } from "./language/statements"

const cases = { ...CLASSES, ...FUNCTIONS, ...STATEMENTS, ...MODULES }
const { node, vm } = await inNodeAndOnVm(cases)

test.each(Object.keys(cases))("%s: the VM logs what Node logs", (name) => {
  expect(node[name]).not.toEqual([])
  expect(vm[name]).toEqual(node[name])
})
