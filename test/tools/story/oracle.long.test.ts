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
    expect(comparable(walkInNode(story, walk)), `seed ${seed}`).toEqual(walk.scenes)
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
  const walks = upTo(30).flatMap((seed) => expectSameWalks(generated(seed, used), upTo(12), 12))
  expect(walks.flatMap(({ choices }) => choices).length).toBeGreaterThan(2500)
  expect([...used].sort().join(", ")).toMatchInlineSnapshot(
    `"CHOICE_COUNT, EXTERNAL, LIST_MIN and LIST_MAX, LIST_RANGE, MIN and MAX, RANDOM, READ_COUNT, SEED_RANDOM, TURNS, TURNS_SINCE, arithmetic, assignment, boolean, boolean variable, choice, comparison, composed string, conditional choice, conditional divert, conditional text, count compared, cycle, cycle block, decimal, decimal arithmetic, decimal as a number, decimal functions, decimal variable, decimals compared, divert, divert to a label, divert variable, diverts compared, division, echoed choice, fallback choice, function, function in a string, function in a variable, function that prints, gather, glue, if block, increment, interpolation, item by value, joined strings, label, large number, line, list, list arithmetic, list as a number, list functions, list stepped, list variable, lists compared, literal, logic, name, negation, nested choice, not, once-only choice, once-only sequence, outcome, printed value, recursion, ref, rounding, sequence, shuffle, silent choice, small variable, split choice, spoken line, sticky choice, string, string variable, strings compared, switch, tag, temp, thread, truth as a number, tunnel, tunnel in a variable, tunnel that leads elsewhere, tunnel within itself, variable, visit count, words"`,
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
  ["a temp that is not always set", "+ [a]\n  ~ temp t = 5\n+ [b]\n- {t}"],
  [
    "a temp that changes after a choice is offered",
    "~ temp t = 1\n{t:\n* [a] {t} -> END\n}\n~ t = 2\n-> DONE",
  ],
  [
    "a choice offered from within a thread's tunnel",
    "<- k\n* [b] -> END\n=== k\n-> t ->\nback\n-> END\n=== t\n* [a] ->->",
  ],
  [
    "a tunnel that leaves by a variable",
    "VAR x = -> k\n~ temp t = 1\n-> t2 ->\n=== t2\n->-> x\n=== k\n{k}\n-> END",
  ],
  [
    "a ref that is kept over a choice",
    "~ temp n = 1\n-> t(n) ->\n{n}\n=== t(ref m)\n+ [up]\n~ m++\n->->",
  ],
  [
    "a variable of changing kind",
    'VAR x = 1\n- (top) {x}\n+ [a]\n~ x = true\n+ [b]\n~ x = "s"\n+ [c]\n~ x = -60\n- -> top',
  ],
  [
    "a name that is changed and compared",
    'VAR player = ""\n{player == "ADA"}\n~ player += "!"\n* [x] {player}',
  ],
  ["a string of several lines", '~ temp s = "{f()}"\n* [x] a {s} b\n=== function f()\none\ntwo'],
  [
    "an empty list's origins",
    "LIST l = (a), b\n~ l = ()\n* [x] {LIST_ALL(l)} {LIST_INVERT(l - a)} {not l}",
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
      story,
      ...walkInInk(story, seed, "ZOE7", maxChoices),
    })),
  )
  expect((await transcribe(walks)).map(comparable)).toEqual(walks.map(({ scenes }) => scenes))
})
