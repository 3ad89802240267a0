import fc from "fast-check"
import { describe, expect, test } from "vitest"
import { narrow } from "../../../src/games/story/features/decimal-rules"
import { BAD_KIND } from "../../../src/games/story/features/mixed-rules"
import { buildDictionary, unpack } from "../../../tools/story/dictionary"
import { projectOf, storyEntries } from "../../../tools/story/module"
import { transcribe } from "../../../tools/story/transcript"
import { walkInNode } from "./oracle"
import { compileInk, inkFile, stockFile } from "./story-files"

const opening = (source: string, seed = 1) => walkInNode(compileInk(source), { seed })[0]

// Where inkjs's numbers differ from ink's own, as Inky plays it, ink is followed.
const DECIMALS = [
  ["7 / 3.0", "2.3333333"],
  ["0.1 + 0.2", "0.3"],
  ["1.5 * 2 / 2", "1.5"],
  ["CEILING(1.2) / 3", "0.6666667"],
  ["INT(CEILING(1.2)) / 3", "0"],
  ["INT(-4.8)", "-4"],
  ["FLOOR(-4.8)", "-5"],
  ["-7.5 % 2", "-1.5"],
  ["1 / 100.0", "0.01"],
  ["1.0 / 3000", "0.00033333333"],
  ["POW(3, 2)", "9"],
  ["POW(16, 0.5)", "4"],
  ["POW(2, -1)", "0.5"],
  ["POW(10, 12)", "1000000000000"],
  ['"x" + 2.50', "x2.5"],
  ["0.5: yes|no", "yes"],
]

describe("decimals", () => {
  test("have 32 bits, in Node and on the real VM", async () => {
    const story = compileInk(DECIMALS.map(([sum]) => `{${sum}}`).join("\n"))
    const printed = DECIMALS.map(([, result]) => result)
    expect(walkInNode(story, {})[0].paragraphs).toEqual(printed)
    const [[scene]] = await transcribe([{ story, seed: 1, player: "A", choices: [] }])
    expect(scene.paragraphs).toEqual(printed)
  })

  test("are rounded as Math.fround does, ties included", () => {
    const single = fc.float({ min: Math.fround(1e-3), max: 1e6, noNaN: true })
    const property = fc.property(single, single, (a, b) =>
      [a + b, a * b, a / b].every((exact) => narrow(exact) === Math.fround(exact)),
    )
    fc.assert(property, { seed: 1, numRuns: 2000 })
  })
})

test("a shuffle gives each element once a round, however many there are", () => {
  const elements = Array.from({ length: 40 }, (_, index) => String(index))
  const { paragraphs } = opening(`- (top) {~${elements.join("|")}}\n{top < 80: -> top}`)
  const rounds = [paragraphs.slice(0, 40), paragraphs.slice(40)]
  for (const round of rounds) expect([...round].sort()).toEqual([...elements].sort())
  expect(rounds[0]).not.toEqual(rounds[1])
})

test("SEED_RANDOM makes every reading the same", () => {
  const source = "~ SEED_RANDOM(4)\n{RANDOM(1, 1000)} {~a|b|c|d|e}"
  expect(opening(source, 1)).toEqual(opening(source, 2))
})

test("a knot may take a ref to a temporary of its parameter's name", () => {
  const source = "~ temp n = 1\n-> k(n)\n=== k(ref n)\n~ n++\n{n}\n-> END"
  expect(opening(source).paragraphs).toEqual(["2"])
})

test("a temp that is read before it is set counts as 0, with a warning", () => {
  const story = compileInk("{t}\n~ temp t = 5\n{t}")
  expect(walkInNode(story, {})[0].paragraphs).toEqual(["0", "5"])
  expect(story.ink.warnings).toEqual([expect.stringContaining(':1: the temp "t" is read before')])
})

test.each(["*", "+"])("any kind of value decides whether a %s choice is offered", (bullet) => {
  const values = ['"s"', '""', "0.5", "0.0", "l", "()", "2", "0"]
  const choices = values.map((value, index) => `${bullet} {${value}} c${index}`)
  expect(opening(`LIST l = (a)\n${choices.join("\n")}`).choices).toEqual(["c0", "c2", "c4", "c6"])
})

test("<i> and <b> are not printed", () => {
  expect(opening('<i>So</i> <B>bold</B> {"<b>a</b>"} 1<2\n* <i>Go</i>')).toMatchObject({
    paragraphs: ["So bold a 1<2"],
    choices: ["Go"],
  })
})

test.each([
  'VAR s = "a"\n{s * 2}',
  "LIST l = a\n{a * 2}",
  "VAR x = 0\n-> x",
  "VAR x = -> k\n-> x\n=== k(n)\n-> END",
  "{f() + 1}\n=== function f()\n~ return",
])("%j stops the story, as it does in ink", (source) => {
  expect(opening(source).fault).toBe(BAD_KIND)
})

describe("code is built in only for the features that are used", () => {
  test.each([
    ['VAR player = ""\n{player} {f(2)}\n=== function f(n)\n~ return n > 0 && f(n - 1)', []],
    ["{~a|b}", ["withShuffles"]],
    ["<- k\n=== k\n-> DONE", ["withThreads"]],
    ["{f()}\n=== function f()\nHi", ["withPrintingFunctions"]],
    ["{0.5}", ["withMixedValues", "withDecimals"]],
    ["LIST l = a\n{l}", ["withMixedValues", "withLists", "withTaggedSaves"]],
  ])("%j", (source, names) => {
    expect(compileInk(source).features.map(({ name }) => name)).toEqual(names)
  })

  test("and the stock stories use none", () => {
    const stock = ["dragon", "dungeon"].map(stockFile)
    expect(storyEntries(projectOf(stock)).imports).not.toContain("features/")
    expect(storyEntries(projectOf([inkFile("{~a|b}")])).imports).toContain("features/chance")
  })
})

test("any text unpacks to itself, even if every code is a letter", () => {
  const letters = fc.uint8Array({ min: 1, maxLength: 600, size: "max" })
  const property = fc.property(letters, fc.integer({ min: 2, max: 255 }), (bytes, alphabet) => {
    const text = bytes.map((byte) => 1 + (byte % alphabet))
    const dictionary = buildDictionary([text], [])
    expect(unpack(dictionary.bytes, dictionary.pack(text))).toEqual(Buffer.from(text))
  })
  fc.assert(property, { seed: 1, numRuns: 20 })
})
