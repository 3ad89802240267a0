import { expect, test } from "vitest"
import { programSources } from "../../../tools/build/sources"
import { loadProject } from "../../../tools/project"
import { launchOf } from "../../../tools/run/modes"
import { tracerOf } from "../../../tools/run/tracers"
import { folderWith } from "../../support/folder"

const TRACER = `
import { onlyFields, Tracer, wholeNumber } from "pocket-brick/trace"
import { firstState } from "./rules"

export const tracer: Tracer = {
  modes: { "bats-hard": [2] },
  describe: ([bats], step) => ({ step, bats, keeper: "Zoë" }),
  stateFrom(position, seed, options) {
    onlyFields(position, ["bats"])
    return [wholeNumber(position, "bats", 0, 9), ...firstState(seed, options[0])]
  },
}`

function projectWith(tracer) {
  const files = {
    "bats/game.ts": 'export const game = { id: "bats" }',
    "bats/speeds.table.txt": "= speeds\n3 5 8\n",
    "bats/rules.ts": `import { Key } from "pocket-brick"
      import { SPEEDS_TABLE } from "./assets"
      export const firstState = (seed, level) => [seed, SPEEDS_TABLE[level], Key.Left]`,
    "bats/game.trace.ts": tracer,
  }
  return loadProject(folderWith({ games: ["./bats"], link: false }, files))
}

test.each([
  ["UTF-8", TRACER],
  ["UTF-16", Buffer.from(`\ufeff${TRACER}`.replaceAll("\n", "\r\n"), "utf16le")],
  ["Windows-1252", Buffer.from(TRACER, "latin1")],
])("a game's folder gives its modes, positions and lines, in %s", (_, tracer) => {
  const project = projectWith(tracer)
  expect(launchOf(project, "bats-hard", 7, { bats: 4 })).toMatchObject({
    game: "bats",
    options: [2],
    state: [4, 7, 8, 3],
  })
  expect(tracerOf(project, "bats").describe([4], 1)).toEqual({ step: 1, bats: 4, keeper: "Zoë" })
})

test("no tracer is among a program's sources", () => {
  const paths = [...programSources(projectWith(TRACER)).keys()]
  expect(paths.filter((path) => /^bats\/game|\.trace\./.test(path))).toEqual(["bats/game.ts"])
})

test.each([
  [TRACER, "bats", { bats: 10 }, /^--from: "bats" must be a whole number from 0 to 9/],
  [TRACER, "bats", { owls: 1 }, /no field "owls". Use bats/],
  [TRACER, "owls", {}, /Use one of bats, bats-hard, or/],
  ["export const tracer = { describe() {} }", "bats", {}, /game.trace.ts needs a stateFrom/],
  ["export const trace = {}", "bats", {}, /game.trace.ts needs "export const tracer"/],
  ["\nexport const = 1", "bats", {}, /game.trace.ts:2: Expected/],
  ['import "./lost"', "bats", {}, /game.trace.ts: there is no ".\/lost"/],
  ["null.bats", "bats", {}, /game.trace.ts: TypeError/],
])("a mistake in a position or a tracer is named (%#)", (tracer, mode, position, cause) => {
  expect(() => launchOf(projectWith(tracer), mode, 1, position)).toThrow(cause)
})
