import { Frame } from "../../sim/host/frame"
import { Handheld } from "../../sim/host/handheld"
import { watchSlices } from "../../sim/host/slices"
import { opsRun } from "../../sim/vm/meters"
import { compile } from "../../tools/build/compiler"
import { withComposedLetters } from "../../tools/build/letters"
import { programSources, withoutUnusedTables } from "../../tools/build/sources"
import { loadVm } from "../../tools/build/vm-binary"
import { throwOnPanic } from "../../tools/run/panic"
import { projectOf } from "../../tools/story/module"

const ENTRY = "drawing/main.ts"

/**
 * Runs some device code on the real VM. Each `await before()`, drawing and `await after()` in it gives
 * the screen and the ops between the two, which include the sending of one message, and the
 * `longest` slice that ended between them.
 */
export async function drawOnVm(code: string, more = []) {
  const source = `
    import * as ds from "@devicescript/core"
    import { screen } from "pocket-brick"
    async function before() {
      await ds._twinMessage("test/before", "{}")
    }
    async function after() {
      await ds._twinMessage("test/after", screen.buffer)
      await ds.sleep(1)
    }
    ${code}
    await ds._twinMessage("test/done", "{}")`
  const own = withComposedLetters(new Map([[ENTRY, source], ...more]))
  const sources = new Map([...programSources(projectOf([])), ...own])
  const { bytes, debug } = await compile(withoutUnusedTables(sources, ENTRY), ENTRY)
  const handheld = new Handheld({ vm: loadVm(), program: bytes })
  throwOnPanic(handheld, debug)
  const results = []
  const slices = watchSlices(handheld)
  let before
  let isDone = false
  handheld.on("message", ({ topic, data }) => {
    if (topic === "test/before") [before, slices.longest] = [opsRun(handheld.vm), 0]
    if (topic === "test/after")
      results.push({ frame: new Frame(data.slice()), ops: opsRun(handheld.vm) - before, ...slices })
    isDone ||= topic === "test/done"
  })
  if (!handheld.clock.run(600_000, () => isDone)) throw new Error("the drawing did not finish")
  return results
}
