import { expect, test } from "vitest"
import { compileStory } from "../../../tools/story/compile"
import { transcribe } from "../../../tools/story/transcript"
import { generateInk } from "./generate-ink"
import { comparable, walkInInk, walkInNode } from "./oracle"
import { compileInk, stockFile } from "./story-files"

const upTo = (count: number) => [...Array(count).keys()]

function generated(seed: number, used?: Set<string>) {
  const { main, others } = generateInk(seed, used)
  return compileInk(main, others)
}

function expectSameWalks(story, seeds: number[], maxChoices?: number) {
  return seeds.map((seed) => {
    const walk = walkInInk(story, seed, "ADA", maxChoices)
    expect(comparable(walkInNode(story.table, walk)), `seed ${seed}`).toEqual(walk.scenes)
    return walk
  })
}

test("the dragon plays as it does in inkjs", () => {
  const walks = expectSameWalks(compileStory(stockFile("dragon")), upTo(1000))
  const lastLines = new Set(walks.map(({ scenes }) => scenes.at(-1).paragraphs.at(-1)))
  expect([...lastLines]).toEqual(expect.arrayContaining(["You win, ADA!", "You lose, ADA."]))
})

test("the dungeon plays as it does in inkjs, down to its last level", () => {
  const story = compileStory(stockFile("dungeon"))
  const walks = [
    ...expectSameWalks(story, upTo(500), 25),
    ...expectSameWalks(
      story,
      upTo(25).map((seed) => 1000 + seed),
      1500,
    ),
  ]
  const text = walks.flatMap(({ scenes }) => scenes.flatMap(({ paragraphs }) => paragraphs)).join()
  expect(text).toContain("The bell fills the cave.")
})

test("generated stories, with every feature among them, play as they do in inkjs", () => {
  const used = new Set<string>()
  const walks = upTo(40).flatMap((seed) => expectSameWalks(generated(seed, used), upTo(25), 12))
  expect(walks.flatMap(({ choices }) => choices).length).toBeGreaterThan(5000)
  expect([...used].sort().join(", ")).toMatchInlineSnapshot(
    `"MIN and MAX, RANDOM, arithmetic, assignment, boolean, boolean variable, choice, comparison, conditional choice, conditional divert, conditional text, count compared, cycle, cycle block, divert, divert to a label, division, echoed choice, fallback choice, function, gather, glue, if block, increment, interpolation, label, large number, line, literal, logic, name, negation, nested choice, not, once-only choice, once-only sequence, outcome, rounding, sequence, silent choice, small variable, split choice, sticky choice, switch, tag, temp, truth as a number, tunnel, variable, visit count, words"`,
  )
})

// Corners of ink's runtime that random stories seldom reach.
test.each([
  ["a tag after glue, which keeps on gluing", "a <> # tag\nb\nc\n* [x] d\n  e\n-> END"],
  ["glue that a tag cuts off", "a\n# tag\n<> b\n-> END"],
  ["glue through a fallback", "a\n* ->\n<> b\n-> END"],
  ["a knot that starts with a fallback", "-> k\n=== k\n+ ->\n{k}\n++ [again] -> k"],
  ["text and choices after a choice", "{true:\n* [one] -> END\n}\nlate\n* [two] -> END"],
  ["END after a choice", "{true:\n* [one] -> END\n}\n-> END"],
  ["a sequence in a hidden choice", "- (top)\n+ {top > 2} x {a|b|c|d} -> top\n+ [wait] -> top"],
  ["a sequence in a loop with no choice", "- (top) {a|b|c} {&x|y}\n{top < 9: -> top}\n-> END"],
  ["a choice with no text", "* []\n  out\n- -> END"],
  [
    "a count of a knot that loops to itself",
    "-> k\n=== k\n{k} {s}\n+ [a] -> k\n+ [b] -> s\n= s\n-> k",
  ],
  [
    "knots that share a temp's name",
    "-> a\n=== a\n~ temp t = 1\n- (mid) {t}\n+ [go] -> b\n=== b\n~ temp t = 2\n-> a.mid",
  ],
  [
    "tunnels in a row and within tunnels",
    "-> a -> b -> a ->\n-> END\n=== a\nA\n-> b ->\n->->\n=== b\n+ [B] ->->",
  ],
  ["a line longer than one run of words", `${"word ".repeat(200)}\n-> END`],
  [
    "a stitch that starts with a fallback",
    "-> k.s\n=== k\n-> s\n= s\n+ ->\n{k} {s}\n++ [a] -> k\n++ [b] -> s",
  ],
  ["escapes", "\\# \\{not\\} a \\| b\n-> END"],
])("%s plays as it does in inkjs", (_, source) => {
  expectSameWalks(compileInk(source), upTo(5), 8)
})

test("a sample of the walks is the same on the real VM", async () => {
  const arithmetic = compileInk(`VAR big = 2147483647
VAR m = -7
{big} {-big - 1} {m / 2} {m % 2} {7 / -2} {7 % -2} {m * 0} {big / m} {46340 * 46340} {m < 0}
{RANDOM(m, big - 8)} {MIN(m, big)} {big + m}
-> END`)
  const samples = [
    [compileStory(stockFile("dragon")), 6, 40],
    [compileStory(stockFile("dungeon")), 8, 600],
    [arithmetic, 2, 0],
    ...upTo(6).map((seed) => [generated(seed), 4, 15]),
  ] as const
  const walks = samples.flatMap(([story, count, maxChoices]) =>
    upTo(count).map((seed) => ({
      table: story.table,
      ...walkInInk(story, seed, "ZOE7", maxChoices),
    })),
  )
  expect((await transcribe(walks)).map(comparable)).toEqual(walks.map(({ scenes }) => scenes))
})
