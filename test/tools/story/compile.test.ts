import { readFileSync } from "node:fs"
import { describe, expect, test } from "vitest"
import { UserError } from "../../../sim/errors"
import { packNumbers } from "../../../src/core/numbers"
import { firstMemory } from "../../../src/games/story/rules"
import { generatedSources } from "../../../tools/build/sources"
import { compileStory, worstSaveBytes } from "../../../tools/story/compile"
import { projectOf, storyEntries, storyIds } from "../../../tools/story/module"
import { playTurn } from "../../../tools/story/turns"
import { generateInk } from "./generate-ink"
import { walkInNode } from "./oracle"
import { compileInk, inkFile, stockFile } from "./story-files"

const opening = (source, others?) => walkInNode(compileInk(source, others).table, {})[0]
const lines = (count: number, line) => Array.from({ length: count }, (_, i) => line(i)).join("\n")

function expectRefused(source, message: string | RegExp, others?) {
  expect(() => compileInk(source, others)).toThrow(UserError)
  expect(() => compileInk(source, others)).toThrow(message)
}

describe("what is not supported is refused with its file, line and name", () => {
  test.each([
    ["LIST colours = red, blue", "a LIST"],
    ['VAR name = "Bob"', "a string value"],
    ['{"a" == "b": x}', "a string value"],
    ['* {"a" == "b"} [x] -> END', "a string value"],
    ["VAR half = 0.5", "a decimal number"],
    ["{1.5 * 2}", "a decimal number"],
    ["VAR place = -> k", "a divert used as a value"],
    ["{~a|b}", "a shuffle"],
    ["<- k", "a thread"],
    ["{TURNS()}", "TURNS"],
    ["{TURNS_SINCE(-> k)}", "TURNS_SINCE"],
    ["{CHOICE_COUNT()}", "CHOICE_COUNT"],
    ["~ SEED_RANDOM(4)", "SEED_RANDOM"],
    ["{POW(2, 3)}", "POW"],
    ["{outside()}\nEXTERNAL outside()", "an EXTERNAL function"],
    ["~ change(n)", "a ref parameter"],
    ["Hello # colour {n}", "a tag with {...}"],
    ["~ player = 3", "changing the name"],
    ["{player + 1}", 'doing more with "player"'],
    ["{n}\n~ n = true", "printing a value that is a number at times"],
    ["{3000000000}", "a number beyond"],
    ["{nothing() + 1}", "using a function that may return nothing"],
  ])("%s", (line, feature) => {
    const source = `VAR n = 0\nVAR player = ""\n${line}\n-> END\n=== k\n-> END
=== function change(ref x)\n~ x = 1\n=== function nothing()\n~ return`
    expectRefused(source, `story.ink:3: ${feature}`)
  })

  test.each([
    ["{say()}\n=== function say()\nHello", ":3: a function that prints"],
    ["{f(3)}\n=== function f(n)\n~ return f(n - 1)", ":3: recursion"],
    ["-> a\n=== a\n-> t ->\n-> END\n=== t\n+ [on] -> a", ":3: recursion"],
    ["-> t ->\n=== t\n->-> k\n=== k\n-> END", ":3: a divert used as a value"],
    ["-> k.late\n=== k\n~ temp t = 1\n- (late) {t}\n-> END", ':4: the temp "t" may be read before'],
    [
      "~ temp t = 1\n{t:\n* [a] {t} -> END\n}\n~ t = 2\n-> DONE",
      ":5: a temp or tunnel that follows",
    ],
    [" \n", "story.ink: the file is empty"],
    [`${"{a|".repeat(40)}${"}".repeat(40)}`, "nested too deeply"],
    ["Hello\n-> nowhere", ":2: Divert target not found"],
    ["Hello\n# picture: unicorn", ':2: there is no picture "unicorn"'],
    ["Hello\n# tune: ../x", ':2: there is no tune "../x"'],
    ["Hello\nINCLUDE missing.ink", /story.ink:2: .*missing.ink" does not exist/],
    ["Hello\nINCLUDE story.ink", /story.ink:2: Recursive INCLUDE/],
    ["Fine\nSnow ☃", ':2: the font has no "☃" (U+2603)'],
    ["Fine\n* [Smile 🙂]", ':2: the font has no "🙂" (U+1F642)'],
  ])("%j", (source, message) => expectRefused(source, message))

  test("in an included file", () => {
    const others = { "parts/b.ink": "=== k\n{~a|b}\n-> END" }
    expectRefused("INCLUDE parts/b.ink\n-> k", /parts.b\.ink:2: a shuffle/, others)
  })
})

describe("files as authors save them", () => {
  const dragon = readFileSync(stockFile("dragon"), "utf8")
  test.each([
    ["a byte-order mark", `\ufeff${dragon}`],
    ["CRLF", dragon.replaceAll("\n", "\r\n")],
    ["tabs", dragon.replaceAll("    ", "\t")],
    ["no last line break", dragon.trimEnd()],
    ["UTF-16", Buffer.from(`\ufeff${dragon}`, "utf16le")],
  ])("%s makes no difference", (_, source) => {
    expect(compileInk(source).table).toEqual(compileStory(stockFile("dragon")).table)
  })

  test("spaces at the ends of lines change nothing that is read", () => {
    const walk = { choices: [0, 1, 0, 1, 1] }
    expect(walkInNode(compileInk(dragon.replaceAll("\n", " \t\n")).table, walk)).toEqual(
      walkInNode(compileInk(dragon).table, walk),
    )
  })

  test("typography and accents are kept", () => {
    const text = "“Ça va?” — it’s Zoë’s smörgåsbord… Æsir, Łódź, señor – ¡Über Straße!"
    expect(opening(text).paragraphs).toEqual([text])
    expect(opening(text.normalize("NFD")).paragraphs).toEqual([text])
    expect(opening(Buffer.from("caf\xe9 \x93ok\x94", "latin1")).paragraphs).toEqual(["café “ok”"])
  })

  test("every letter of Latin-1 is in the font", () => {
    const letters = Array.from({ length: 64 }, (_, i) => String.fromCharCode(0xc0 + i))
    const text = letters.filter((letter) => /\p{L}/u.test(letter)).join("")
    expect(opening(text).paragraphs).toEqual([text])
  })

  test("unseen characters become what they look like", () => {
    expect(opening("a\u00a0b\u200bc\td\u2011e").paragraphs).toEqual(["a bc d-e"])
  })

  test("an included file may have its own mark and line endings, and a Windows path", () => {
    const others = { "my parts/b.ink": "\ufeff=== k\r\nThere\r\n-> END" }
    expect(opening("INCLUDE my parts\\b.ink\n-> k", others).paragraphs).toEqual(["There"])
  })
})

describe("limits", () => {
  test.each([
    ["source", "x".repeat(200_001), "limit of 200,000 characters"],
    ["flash", lines(600, (i) => `${i} ${"long ".repeat(20)}`), "limit of 50,000"],
    ["save", lines(40, (i) => `VAR v${i} = 0\n~ v${i}++\n{v${i}}`), "over the limit of 190"],
  ])("%s", (_, source, message) => expectRefused(source, message))

  test("a build refuses too much text between choices", () => {
    const file = inkFile(`* [go]\n${lines(90, (i) => `${i} ${"long ".repeat(20)}`)}\n-> END`)
    expect(() => storyEntries(projectOf([file]))).toThrow(/story.ink:92: over 8,000 characters/)
  })

  test("flags and once-only choices take a bit each, so hundreds fit", () => {
    const source = `- (top)\n${lines(90, (i) => `VAR f${i} = false\n* {not f${i}} [a]\n~ f${i} = true\n-> top`)}`
    expect(worstSaveBytes(compileInk(source))).toBeLessThanOrEqual(12 + 4 * Math.ceil(180 / 27))
  })

  test("no save is larger than the worst case", () => {
    for (let seed = 0; seed < 5; seed++) {
      const { main, others } = generateInk(seed)
      const story = compileInk(main, others)
      let turn = playTurn(story.table, firstMemory(-(2 ** 31)))
      for (let made = 0; made < 100 && turn.targets.length; made++) {
        const memory = turn.choose(made % turn.targets.length)
        expect(packNumbers([999, 4, ...memory]).length).toBeLessThanOrEqual(worstSaveBytes(story))
        turn = playTurn(story.table, memory)
      }
    }
  })
})

describe("a story as a game", () => {
  test("its title comes from a tag or its file, and is cut to fit", () => {
    expect(compileInk("# title: Café “Noir”\nHi").title).toBe('Cafe "Noir"')
    expect(compileInk("Hi").title).toBe("Story")
    expect(compileInk(`# title: ${"Very ".repeat(9)}\nHi`).title).toMatch(/^Very Very.{0,6}\.\.$/)
  })

  test("its version follows its text, and not its comments", () => {
    expect(compileInk("Hi // there").version).toBe(compileInk("Hi").version)
    expect(compileInk("Ho").version).not.toBe(compileInk("Hi").version)
  })

  test("its id is short, plain and its own", () => {
    const stories = [
      "a/cave.ink",
      "b/cave.ink",
      "snake.ink",
      "a long name 1.ink",
      "a long name 2.ink",
      "龍.ink",
    ]
    const ids = storyIds({ ...projectOf(stories), games: new Map([["snake", ""]]) })
    expect(ids[0]).toBe("cave")
    expect(new Set([...ids, "snake"]).size).toBe(stories.length + 1)
    for (const id of ids) expect(id).toMatch(/^[\w-]{1,11}$/)
  })

  test("a picture and a tune may lie beside it", () => {
    const others = { "dot.txt": "= dot\n#.#\n", "beep.rtttl": "beep:d=4,o=4,b=60:a" }
    const { table } = compileInk("Hi # picture: dot # tune: beep", others)
    expect(table.includes(Buffer.from([3, 1, 1, 0, 1]))).toBe(true)
    expectRefused("Hi # picture: dot", "Keep it within 84×40", {
      "dot.txt": `= dot\n${"#\n".repeat(41)}`,
    })
  })

  test("with no stories, no story code is imported", () => {
    expect(generatedSources(projectOf([])).get("src/generated/games.ts")).not.toContain("story")
  })
})
