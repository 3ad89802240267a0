// A generated program is debugged twice, optimized and not, and must look the same at every breakpoint.
import { expect, test } from "vitest"
import { DirectSession } from "../../support/debug-session"
import { generatedProgram } from "../../support/generated-programs"

/** The VM holds 240 breakpoints, and a line of an inlined function may need several. */
const BREAKPOINTS = 120
const STOPS = 1000

test.each([1, 2, 3])(
  "program %i stops at the same lines, with the same stacks and variables",
  async (seed) => {
    const text = generatedProgram(seed, 12)
    const [plain, optimized] = [new DirectSession(text, { passes: [] }), new DirectSession(text)]
    const lines = text.split("\n")
    const first = lines.findIndex((line) => /function (f|case)\d/.test(line))
    const last = lines.findIndex((line) => line.startsWith("const inputs"))
    const wanted = Array.from(
      { length: BREAKPOINTS },
      (_, index) => first + 1 + Math.floor((index * (last - first)) / BREAKPOINTS),
    )
    const met = await optimized.breakAt([...new Set(wanted)])
    await Promise.all([plain, optimized].map((session) => session.breakAt(met)))

    const seen = new Set()
    for (let stops = 0; stops < STOPS; stops++) {
      const command = stops ? "continue" : "configurationDone"
      const [expected, got] = [await plain.after(command), await optimized.after(command)]
      expect(got).toEqual(expected)
      if (!got) break
      seen.add(got[0].line)
      const shown = await optimized.locals()
      expect(await plain.locals(), `line ${got[0].line}: ${lines[got[0].line - 1]}`).toMatchObject(
        shown,
      )
    }
    expect(seen.size).toBeGreaterThan(15)
  },
)
