import { expect, it } from "vitest"
import { COMPILER_VERSION } from "../../../tools/build/devs-bundle"
import { cacheKey } from "../../../tools/build/program-cache"

it("keeps apart what different compilers made of the same sources", () => {
  const keyFor = (compiler?) => cacheKey(new Map([["src/main.ts", ""]]), "src/main.ts", compiler)
  expect(keyFor()).toBe(keyFor(COMPILER_VERSION))
  expect(keyFor()).not.toBe(keyFor("another"))
})
