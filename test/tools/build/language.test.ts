import { expect, test } from "vitest"
import { inNodeAndOnVm } from "../../support/differential"
import { FEATURES } from "./language"

const { node, vm } = await inNodeAndOnVm(FEATURES)

test.each(Object.keys(FEATURES))("%s: the VM logs what Node logs", (name) => {
  expect(node[name]).not.toEqual([])
  expect(vm[name]).toEqual(node[name])
})
