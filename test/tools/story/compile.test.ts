import { createHash } from "node:crypto"
import { readFileSync, rmSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { describe, expect, test } from "vitest"
import { UserError } from "../../../lib/errors"
import { readGlyphs } from "../../../tools/assets/glyphs"
import { generatedSources } from "../../../tools/build/sources"
import { compileStory, worstSaveBytes } from "../../../tools/story/compile"
import { explore } from "../../../tools/story/explore"
import { projectOf, storyEntries, storyIds } from "../../../tools/story/module"
import { walkInNode } from "./oracle"
import { compileInk, inkFile, stockFile } from "./story-files"

const opening = (source, others?) => walkInNode(compileInk(source, others), {})[0]
const lines = (count: number, line) => Array.from({ length: count }, (_, i) => line(i)).join("\n")

function expectRefused(source, message: string | RegExp, others?) {
  expect(() => compileInk(source, others)).toThrow(UserError)
  expect(() => compileInk(source, others)).toThrow(message)
}

describe("what cannot be played is refused with its file, line and cause", () => {
  test.each([
    ["Hi\nVAR n = 3000000000", ":2: a whole number must be within"],
    ["EXTERNAL outside()\n{outside()}", ':2: the EXTERNAL "outside" has no ink'],
    ["VAR n = 0\nHi # picture: p{n}", ":2: the name of a picture cannot have {...}"],
    ["VAR to = -> k\n{to}\n=== k\n-> END", ":2: a divert is printed here"],
    ["LIST l = שלום\n{l}", ":2: a list is printed here, and the font has no"],
    [`${"{a|".repeat(40)}${"}".repeat(40)}`, "nested too deeply"],
    ["Hello\n-> nowhere", ":2: Divert target not found"],
    ["Hello\n# picture: unicorn", ':2: there is no picture "unicorn"'],
    ["Hello\n# tune: ../x", ':2: there is no tune "../x"'],
    ["Hello\nINCLUDE missing.ink", /story.ink:2: .*missing.ink" does not exist/],
    ["Hello\nINCLUDE story.ink", /story.ink:2: Recursive INCLUDE/],
    ["Fine\nSnow ☃", ':2: the font has no "☃" (U+2603)'],
    ["Fine\n* [Smile 🙂]", ':2: the font has no "🙂" (U+1F642)'],
  ])("%j", (source, message) => expectRefused(source, message))

  test("all at once, in the order of their lines, even beside ink's own errors", () => {
    const source = "☃\n-> nowhere\n~ = 3\nHi # tune: none\n{missing}"
    expectRefused(source, /:1: the font.*\n.*:2: Divert.*\n.*:3: .*:4: there is no tune.*:5: /s)
  })

  test("an empty file is no story to build", () => {
    expect(() => storyEntries(projectOf([inkFile(" \n")]))).toThrow("story.ink: the file is empty")
  })

  test("in an included file", () => {
    const others = { "parts/b.ink": "=== k\n☃\n-> END" }
    expectRefused("INCLUDE parts/b.ink\n-> k", /parts.b\.ink:2: the font/, others)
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
    expect(walkInNode(compileInk(dragon.replaceAll("\n", " \t\n")), walk)).toEqual(
      walkInNode(compileInk(dragon), walk),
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

  test("Greek and Cyrillic are kept, together too, up to 129 characters beyond ASCII", () => {
    const text = "Съешь «ещё» булок — Καλημέρα, κόσμε! Žluťoučký їжак"
    expect(opening(text.normalize("NFD")).paragraphs).toEqual([text])
    const letters = [...readGlyphs("text").keys()].filter((each) => /(?![a-z])\p{L}/iu.test(each))
    const most = letters.slice(-129).join("")
    expect(opening(most).paragraphs).toEqual([most])
    expectRefused(`${most}\né`, ":2: the story has more than 129 different characters")
  })

  test("a letter's code, which a paused story may hold, does not depend on the wording", () => {
    const codes = (text) => Object.fromEntries(compileInk(text).ink.alphabet.page)
    expect(codes("Àé”ă")).toEqual({ À: 127, é: 168, "”": 239, ă: 252 })
    expect(codes("Яблоко и «дом»")).toMatchObject(codes("мод"))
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
  /** Lines of 128 letters that hardly pack. */
  const noise = (count) =>
    Array.from({ length: count }, (_, i) => createHash("sha512").update(`${i}`).digest("hex"))

  test.each([
    ["source", "x".repeat(2_000_001), "limit of 2,000,000 characters"],
    ["a paragraph", noise(1100).join(" "), /longest paragraph takes [\d,]+ bytes, over .* 57,344/],
    [
      "strings",
      noise(500)
        .map((text, i) => `~ temp s${i} = "${text}"`)
        .join("\n"),
      /strings.* takes [\d,]+ bytes, over the limit of 57,344/,
    ],
    ["save", lines(100, (i) => `VAR v${i} = 0\n~ v${i}++\n{v${i}}`), "over the limit of 200"],
  ])("%s", (_, source, message) => expectRefused(source, message))

  test("a build refuses too much text between choices", () => {
    const file = inkFile(`* [go]\n${lines(90, (i) => `${i} ${"long ".repeat(80)}`)}\n-> END`)
    expect(() => storyEntries(projectOf([file]))).toThrow(/story.ink:92: over 8,000 bytes/)
  })

  test("flags and once-only choices take a bit each, so hundreds fit", () => {
    const source = `- (top)\n${lines(90, (i) => `VAR f${i} = false\n* {not f${i}} [a]\n~ f${i} = true\n-> top`)}`
    expect(worstSaveBytes(compileInk(source))).toBeLessThanOrEqual(12 + 4 * Math.ceil(180 / 27))
  })

  test("no save is larger than the worst case", () => {
    const compiled = compileStory(join(import.meta.dirname, "../../fixtures/story-v1/market.ink"))
    expect(compiled.save.most).toBeLessThan(100)
    const { largestSave } = explore(compiled, { bound: 500, readings: 3 })
    expect(largestSave).toBeGreaterThan(15)
    expect(largestSave).toBeLessThanOrEqual(worstSaveBytes(compiled))
  })
})

describe("a story as a game", () => {
  test("its title comes from a tag or its file, and is cut to fit", () => {
    expect(compileInk("# title: Café “Noir”\nHi").title).toBe("Café “Noir”")
    expect(compileInk("Hi").title).toBe("Story")
    expect(compileInk(`# title: ${"Very ".repeat(9)}\nHi`).title).toMatch(/^Very Very.{0,6}\.\.$/)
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

test("a build sees an edit of an included file or a picture, and a file that has gone", () => {
  const file = inkFile("INCLUDE more.ink\nHello. # picture: mine\n-> more", {
    "more.ink": "=== more\nOne.\n-> END",
    "mine.txt": "= mine\n#.\n",
  })
  const [more, picture] = ["more.ink", "mine.txt"].map((name) => join(dirname(file), name))
  const built = () => storyEntries(projectOf([file])).imports
  const seen = [built(), built()]
  writeFileSync(more, "=== more\nTwo.\n-> END")
  seen.push(built())
  writeFileSync(picture, "= mine\n##\n")
  seen.push(built())
  expect(seen.map((source) => seen.indexOf(source))).toEqual([0, 0, 2, 3])
  rmSync(more)
  expect(built).toThrow("more.ink")
})
