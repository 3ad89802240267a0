import { readFileSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, test } from "vitest"
import { upgrade } from "../../../src/games/story/upgrade-rules"
import { firstPosition, loadPosition, savePosition } from "../../../src/games/story/value-rules"
import { compileStory } from "../../../tools/story/compile"
import { inNode, playTurn, sceneOf } from "../../../tools/story/turns"
import { upgradeOf } from "../../../tools/story/version-1/plan"
import { generateInk } from "./generate-ink"
import { compileInk } from "./story-files"

const STORY = `VAR gold = 1
VAR spare = 2
VAR name = "Bob"
-> hall
=== hall
~ temp door = gold + 1
You are in {a hall|the hall}, {name}. {greet("Hi")} {greet("Hi")}
* [Left] -> vault ->
  Back at door {door}.
* {gold > 0} Right[.], then.
  ~ gold++
- -> END
=== vault
+ [Leave] ->->
=== function greet(word)
~ return word`

describe("a story's version", () => {
  const versionOf = (from: string | RegExp, to: string) => {
    expect(STORY.replace(from, to)).not.toBe(STORY)
    return compileInk(STORY.replace(from, to)).version
  }

  test.each([
    ["a typo", "are in", "stand in"],
    ["trailing spaces", /$/gm, " "],
    ["blank lines and comments", /\n/g, " // note\n\n"],
    ["a new paragraph", "=== vault\n", "=== vault\nIt is cold.\nAnd <i>dark</i>.\n"],
    ["a paragraph taken out", "{a hall|the hall}", "{|the hall}"],
    ["glue", "  Back", "  <> Back"],
    ["a picture and a tune", "door {door}.", "door {door}. # picture: sword # tune: found"],
    ["a title", "VAR gold", "# title: Halls\nVAR gold"],
    ["a choice's words", "[Left]", "Go left[.], slowly."],
    ["a variable shown", "[Leave]", "[Leave with {gold} and {spare}]"],
    ["one of two equal strings", '"Hi"', '"Hello"'],
    ["a function that comes to print", "~ return word", "Ahem.\n~ return word"],
  ])("survives %s", (_, from, to) => {
    expect(versionOf(from, to)).toBe(compileInk(STORY).version)
  })

  test.each([
    ["a new choice", "* [Left]", "* [Up]\n* [Left]"],
    ["a choice made sticky", "* [Left]", "+ [Left]"],
    ["a divert", "- -> END", "- -> hall"],
    ["a condition", "gold > 0", "gold > 1"],
    ["a new variable", "VAR gold", "VAR more = 0\nVAR gold"],
    ["a variable's name", /gold/g, "lead"],
    ["a knot's name", /vault/g, "crypt"],
    ["a sequence's length", "the hall}", "the hall|it}"],
    ["a temporary that is no longer kept", "door {door}", "the door"],
  ])("changes with %s", (_, from, to) => {
    expect(versionOf(from, to)).not.toBe(compileInk(STORY).version)
  })

  test("survives the rewording of a generated story", () => {
    const reword = (text: string) => text.replace(/rain falls/g, "hail").replace(/$/gm, " ")
    for (const seed of [1, 2]) {
      const { main, others } = generateInk(seed)
      const more = { "parts/more.ink": reword(others["parts/more.ink"]) }
      expect(compileInk(reword(main), more).version).toBe(compileInk(main, others).version)
    }
  })
})

test("a save made within a tunnel goes on in the new words", () => {
  const before = inNode(compileInk(STORY))
  const saved = savePosition(before, playTurn(before, firstPosition(before.table, 1)).choose(0))
  const edited = STORY.replace("Back at door {door}", "Door {door}, {name}").replace("Bob", "Rob")
  const after = inNode(compileInk(edited.replace("You are", "Much more comes first. You are")))
  const inVault = playTurn(after, loadPosition(after, saved))
  expect(sceneOf(playTurn(after, inVault.choose(0))).paragraphs).toEqual(["Door 2, Rob."])
})

describe("saves of version 1", () => {
  // Version 1 wrote market.json: its memory at each turn of one reading, and what it then showed.
  const folder = join(import.meta.dirname, "../../fixtures/story-v1")
  const { version, turns } = JSON.parse(readFileSync(join(folder, "market.json"), "utf8"))

  test("go on from every turn as they did, with their tunnels, temporaries, counts and dice", () => {
    const compiled = compileStory(join(folder, "market.ink"))
    const { hash, plan } = upgradeOf(compiled)
    expect(hash).toBe(version)
    const story = inNode(compiled)
    turns.forEach(({ memory }, from) => {
      let position = loadPosition(story, savePosition(story, upgrade(story, plan, memory)))
      for (const { paragraphs, choices, choice } of turns.slice(from)) {
        const turn = playTurn(story, position, "ADA")
        expect(sceneOf(turn), `from turn ${from}`).toEqual({ paragraphs, choices, fault: "" })
        position = turn.choose(choice)
      }
    })
  })

  test("cost nothing in a story that it would have refused", () => {
    expect(upgradeOf(compileInk("{~a|b}"))).toBeUndefined()
  })
})
