import { expect, test } from "vitest"
import { extractCompiler } from "../../../tools/build/devs-bundle"
import { applyTextPatches } from "../../../tools/build/text-patches"

const patch = {
  name: "two.patch",
  text: "Why.\n\n--- a/f\n+++ b/f\n@@ -9,2 +9,2 @@\n one\n-two\n+$& 2\n",
}

test("a patch changes its one match, in whichever part that is", () => {
  expect(applyTextPatches(["two", "one\ntwo\n"], [patch])).toEqual(["two", "one\n$& 2\n"])
})

test.each([
  [0, ["one\nthree"]],
  [2, ["one\ntwo\none\ntwo"]],
  [2, ["one\ntwo", "one\ntwo"]],
])("a patch with %i matches is refused", (count, parts) => {
  expect(() => applyTextPatches(parts, [patch])).toThrow(`two.patch matches ${count} times`)
})

test("another version of the bundle is refused", () => {
  expect(() => extractCompiler([], Buffer.from("var __create"))).toThrow("not version 2.16.4")
})
