import { describe, expect, test } from "vitest"
import {
  BAD_DICE,
  BAD_NUMBER,
  RAN_OUT,
  TOO_DEEP,
  TOO_LONG,
  TOO_MUCH_WORK,
} from "../../../src/games/story/rules"
import { checkStory, checkStoryFile } from "../../../tools/story/check"
import { explore } from "../../../tools/story/explore"
import { SAVE_TOO_LARGE } from "../../../tools/story/tester"
import { transcribe } from "../../../tools/story/transcript"
import { brick, expectRefusal } from "../../support/brick"
import { ENDLESS } from "../../../tools/story/endless"
import { generateInk } from "./generate-ink"
import { walkInNode } from "./oracle"
import { compileInk, inkFile, stockFile } from "./story-files"

const report = (source: string, bound = 1000) =>
  checkStory(compileInk(source), bound)
    .lines.join("\n")
    .replace(/^ .*story\.ink/gm, "  ")

const FAULTS = [
  ["-> a\n=== a\n-> b\n=== b\n-> a", ENDLESS],
  ["- (top) Again and again.\n-> top", ENDLESS],
  ["- (top)\n+ -> top", ENDLESS],
  ["VAR n = 0\n- (top)\n~ n++\n{n < 100000: -> top}\n-> END", TOO_MUCH_WORK],
  [`- (top) ${"Long. ".repeat(80)}\n{top < 99: -> top}\n-> END`, TOO_LONG],
  ["- (top)\n{true:\n+ [more] -> END\n}\n{top < 101: -> top}\n-> DONE", TOO_LONG],
  ["VAR n = 0\n{1 / n}", BAD_NUMBER],
  ["VAR n = 0\n{1 % n}", BAD_NUMBER],
  ["VAR n = 65536\n{n * n}", BAD_NUMBER],
  ["VAR n = 2147483647\n{n + 1}", BAD_NUMBER],
  ["{f()}\n=== function f()\n~ return f()", TOO_DEEP],
  ["-> k\n=== k\n<- k\n-> DONE", TOO_DEEP],
  ["{RANDOM(6, 1)}", BAD_DICE],
  ["-> k\n=== k\n* {false} [never] -> END", RAN_OUT],
]

describe("the checker", () => {
  test("reports endings by their shortest paths, unreachable passages and traps", () => {
    expect(
      report(`VAR key = false
-> hall
=== hall
* [Take the key]
  ~ key = true
  -> hall
+ {key} [Unlock] -> outside
+ {key and not key} [Fly] -> sky
+ [Jump] -> pit
=== pit
+ [Shout] -> pit
=== outside
-> END
=== sky
-> END
=== attic
= corner
-> END`),
    ).toMatchInlineSnapshot(`
      "Story
      Flash: 831 of 900,000 bytes
      Save: at most 11 of 200 bytes
      Explored all 5 states (the bound is 1,000)

      Endings: 1
        :13: outside, by choices 1,1

      Unreachable passages: 3
        :8: a choice in hall
        :14: sky
        :16: attic

      Places from which no ending can be reached: 1
        :9: hall, by choices 2"
    `)
  })

  test("finds a trap that depends on a variable, and not the same place without it", () => {
    const { traps } = explore(
      compileInk(`VAR key = true
- (top)
* [Drop the key]
  ~ key = false
  -> top
+ [Wait] -> top
+ {key} [Leave] -> END`),
    )
    expect(traps.map(({ path }) => path)).toEqual([[1]])
  })

  test("tries every roll of the dice", () => {
    const source = "{RANDOM(1, 20) + RANDOM(1, 20) == 40: -> lucky}\n-> END\n=== lucky\n-> END"
    expect(report(source)).toContain(":4: lucky, before any choice (as the dice allow)")
  })

  test.each([
    ["a counter", "VAR n = 0\n- (top)\n~ n++\n+ [On] -> top\n+ {n < 0} [Off] -> END"],
    ["a huge die", "{RANDOM(1, 1000000000) == 999999999: -> END}\n- (top)\n+ [On] -> top"],
    ["rolling again and again", "- (top)\n{RANDOM(1, 2) == 1: -> top}\n-> END"],
  ])("says that it hit its bound with %s, and claims no mistake beyond it", (_, source) => {
    const text = report(source, 50)
    expect(text).toContain("Too large to explore whole")
    expect(text).toMatch(/Added \d+ random readings.*\nCertain: .*\nNot certain: /)
    expect(text).toContain("Passages not reached so far")
    expect(text).not.toContain("Errors")
  })

  test("does not tell states apart by what only changes the wording", () => {
    const { states, complete } = explore(
      compileInk(
        "VAR n = 0\n- (top) {n} {n > 5: many} {a|b|c}\n~ n++\n+ [On] -> top\n+ [Off] -> END",
      ),
    )
    expect({ states, complete }).toEqual({ states: 3, complete: true })
  })

  test("tells them apart by what picks a knot's argument", () => {
    const { endings } = explore(
      compileInk(`VAR on = false
- (top)
+ [Flip]
  ~ on = true
  -> top
+ [Go]
  { on:
    -> k(1)
  - else:
    -> k(2)
  }
=== k(n)
{n == 1: -> END}
-> END`),
    )
    expect(endings).toHaveLength(2)
  })

  test("tells them apart by a string's wording, and by what a tunnel's caller keeps", () => {
    const { endings } = explore(
      compileInk(`VAR on = false
+ [On]
  ~ on = true
+ [Off]
- + [Then]
- ~ temp word = "{on:a|b}"
-> wait ->
{word == "a": -> END}
-> END
=== wait
+ [Go] ->->`),
    )
    expect(endings).toHaveLength(2)
  })

  test("gives paths and seeds that do lead where it says", () => {
    const followed = []
    for (let seed = 0; seed < 4; seed++) {
      const { main, others } = generateInk(seed)
      const story = compileInk(main, others)
      const { endings, faults } = explore(story, { bound: 20, readings: 10 })
      for (const { path, fault, usesDice, seed } of [...endings, ...faults]) {
        if (usesDice || fault === SAVE_TOO_LARGE) continue
        const scenes = walkInNode(story, { seed, player: "Guest", choices: path.map((n) => n - 1) })
        expect(scenes).toHaveLength(path.length + 1)
        expect(scenes.at(-1)).toMatchObject({ choices: [], fault })
        followed.push(path)
      }
    }
    expect(followed.length).toBeGreaterThan(3)
  })

  test("keeps no more states than its bound, and finds what lies beyond by random readings", () => {
    const takes = Array.from({ length: 40 }, (_, index) => `* [Take ${index}] -> hall`).join("\n")
    const source = `-> hall\n=== hall\n${takes}\n* {CHOICE_COUNT() < 9} [Fall] {1 / 0} -> END`
    const progress = []
    const found = explore(compileInk(source), {
      bound: 2000,
      readings: 5,
      onProgress: (states) => progress.push(states),
    })
    expect([found.states, progress]).toEqual([2000, [1000, 2000]])
    expect(found.faults).toMatchObject([{ fault: BAD_NUMBER, seed: 1 }])
  })

  test("finds a save that outgrows its record, as when a tunnel never returns", () => {
    const source = "-> k\n=== k\n+ [Deeper] -> k ->\n+ [Stop]\n- -> END"
    expect(report(source)).toMatch(/Save: depends.*Errors: 1\n.*a save would be over the limit/s)
  })

  test("reports what keeps a story from being built together with its dead ends", () => {
    const file = inkFile("☃\nHi # picture: none\n- (top)\n+ [Wait ☂] -> top")
    const { lines, mistakes } = checkStoryFile(file)
    expect(lines.join("\n")).toMatch(/being built: 3\n.*:1: .*\n.*:2: .*\n.*:4: [^]*reached: 1/)
    expect(mistakes).toBe(4)
  })

  test.each(FAULTS)("names the line at which %j fails", (source, fault) => {
    expect(report(source)).toMatch(new RegExp(`Errors: 1\n  :\\d+: .*${fault}`))
  })
})

test("on the real VM, a story that cannot go on says why", async () => {
  const walks = FAULTS.map(([source]) => ({
    story: compileInk(source),
    seed: 1,
    player: "A",
    choices: [],
  }))
  const faults = (await transcribe(walks)).map(([scene]) => scene.fault)
  // Only the check can tell that a loop would never end. The handheld names its limit.
  expect(faults).toEqual(FAULTS.map(([, fault]) => (fault === ENDLESS ? TOO_MUCH_WORK : fault)))
})

describe("brick story", () => {
  test("check passes the dragon, and fails a story with a trap", async () => {
    const good = await brick(["story", "check", stockFile("dragon")])
    expect(good.stdout).toMatch(/Flash: 1,\d{3} of.*Explored all.*victory, by choices 1,2,1,2,2/s)
    expect(good.status).toBe(0)
    const trapped = inkFile("- (top)\n+ [Wait] -> top")
    expectRefusal(await brick(["story", "check", trapped]), "1 mistake to mend")
  })

  test("play prints a transcript, and then says what was wrong with a choice", async () => {
    const file = inkFile(
      `VAR player = ""\n${"Très long… ".repeat(9)}{player}\n* Yes[.], go.\n* [No]\n- Done.\n* [Bye] -> END`,
    )
    const result = await brick(["story", "play", file, "--choices", "1,2", "--name", "Bo"])
    expect(result.stdout).toBe(
      `${"Très long… ".repeat(9)}Bo\n1: Yes.\n2: No\nYes, go.\nDone.\n1: Bye\n`,
    )
    expectRefusal(result, "number 2 in the list is 2, which is not offered")
  })

  test.each([
    [["check", "missing.ink"], "does not exist"],
    [["check", stockFile("dragon"), "--bound", "lots"], '--bound: "lots"'],
    [
      ["check", stockFile("dragon"), "--bound", "900000000"],
      "may not fit in this computer's memory",
    ],
    [["play", stockFile("dragon"), "--choices", "1,x"], '--choices: "x"'],
  ])("%j is refused", async (args, cause) => expectRefusal(await brick(["story", ...args]), cause))
})
