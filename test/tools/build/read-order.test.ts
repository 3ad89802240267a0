import { expect, test } from "vitest"
import { compileText, runToEnd } from "../../support/compilers"

test("a read that throws still comes before whatever a catch could see", () => {
  const { bytes } = compileText(`let global = 0
    const box = { field: 0 }
    function attempt(nothing: any): void {
      let local = 0
      try { Math.max(nothing.x, (local = 1)) } catch {}
      try { Math.max(nothing.x, (global = 1)) } catch {}
      try { Math.max(nothing.x, (box.field = 1)) } catch {}
      console.log("" + local + global + box.field)
    }
    attempt(null)
    console.log("end")`)
  expect(runToEnd(bytes).lines).toEqual(["000"])
})
