import { writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { describe, expect, test } from "vitest"
import { compileStory } from "../../../tools/story/compile"
import { storySaveNames } from "../../../tools/story/ids"
import { projectOf, storyIds } from "../../../tools/story/module"
import { compileInk, inkFile, stockFile } from "./story-files"

test.each(["\u00a0", "\u202f", "\u2003", "\u3000", " \u200b", " \ufeff"])(
  "%j between and before the marks of ink is a space",
  (space) => {
    const clean = "VAR n = 1\nHello.\n* [Go in]\n  * * [Look] Dark. -> END\n  - - {n} -> END"
    expect(compileInk(clean.replaceAll(" ", space)).table).toEqual(compileInk(clean).table)
  },
)

describe("a title", () => {
  test.each([
    ["Łódź Straße", "Łódź Straße"],
    ["Ёжик".normalize("NFD"), "Ёжик"],
    ["Ώρα\u2011Œuf", "Ώρα-Œuf"],
    ["🐉 Den 🐉", "Den"],
  ])("%s is spelt %s", (written, shown) => {
    const { title, ink } = compileInk(`# title: ${written}\nHi`)
    expect([title, ink.warnings]).toEqual([shown, []])
  })

  test("that the font lacks gets a warning with its line", () => {
    const { title, ink } = compileInk("\n# title: 竜\nHi")
    expect(title).toBe("Story")
    expect(ink.warnings).toEqual([expect.stringContaining(':2: a title cannot show "竜"')])
  })

  test.each([
    ["an INCLUDE", "VAR gold = 1"],
    ["an INCLUDE with text and a title of its own", "# title: Other\nWords."],
  ])("and an icon may follow %s", (_, included) => {
    const source = "INCLUDE more.ink\n# title: The Cave\n# icon: dragon\nHi"
    const { title, icon } = compileInk(source, { "more.ink": included })
    expect([title, icon]).toEqual(["The Cave", compileInk("# icon: dragon\nHi").icon])
  })

  test("may stand in an included file, but not in a knot", () => {
    expect(compileInk("INCLUDE a.ink\nHi", { "a.ink": "# title: Cave" }).title).toBe("Cave")
    expect(compileInk("-> k\n=== k\n# title: One\nHi\n-> END").title).toBe("Story")
  })
})

describe("stories whose files share a name", () => {
  const folder = () => dirname(inkFile("Hi"))
  const projectIn = (root: string, ...files: string[]) => ({
    ...projectOf(files.map((file) => join(root, file))),
    manifestFile: join(root, "devicescript.json"),
  })

  test("are saved under names that neither their order nor the project's place changes", () => {
    const project = projectIn(folder(), "a/main.ink", "b/main.ink")
    const [a, b] = storySaveNames(project)
    expect(storySaveNames(projectIn(folder(), "b/main.ink", "a/main.ink"))).toEqual([b, a])
    expect(new Set([a[0], b[0], ...storyIds(project)]).size).toBe(4)
    for (const names of [a, b]) expect(names.slice(1)).toEqual(storyIds(project))
    expect(storySaveNames(projectIn(folder(), "b/main.ink"))).toEqual([["main", b[0]]])
  })

  test("with Duel keep out of its saves, and still look where version 1.0 saved them", () => {
    const project = projectIn(folder(), "duel.ink")
    expect(storyIds(project)).toEqual([expect.stringMatching(/^duel-\w{4}$/)])
    expect(storySaveNames(project)).toEqual([[...storyIds(project), "duel"]])
  })

  test("and no others", () => {
    expect(storySaveNames(projectIn(folder(), "cave.ink"))).toEqual([["cave"]])
    expect(storySaveNames(projectOf([stockFile("dragon")]))).toEqual([["dragon"]])
  })
})

describe("beside a story", () => {
  const TUNE = "x:d=4,o=5,b=100:c,e"
  test.each([
    ["found", "Found.rtttl"],
    ["drip", "drip.txt"],
    ["Café door", "cafe door.RTTTL"],
    ["été", "e\u0301te\u0301.rtttl"],
  ])("the tune %j is found in %j", (name, file) => {
    expect(compileInk(`Hi # tune: ${name}`, { [file]: TUNE }).table).toEqual(
      compileInk("Hi # tune: own", { "own.rtttl": TUNE }).table,
    )
  })

  test("a picture is found whatever its case, and a tune is not taken for one", () => {
    const own = compileInk("Hi # picture: dot", { "dot.txt": "= dot\n#.#\n" }).table
    expect(compileInk("Hi # picture: sword", { "Sword.TXT": "= sword\n#.#\n" }).table).toEqual(own)
    expect(compileInk("Hi # picture: sword", { "sword.txt": TUNE }).table).toEqual(
      compileInk("Hi # picture: sword").table,
    )
  })
})

test("a story is compiled again only when a file that it could have read changes", () => {
  const file = inkFile("INCLUDE a.ink\nHi # tune: found", { "a.ink": "One" })
  let last = compileStory(file)
  expect(compileStory(file)).toBe(last)
  for (const [name, text] of [
    ["a.ink", "Two"],
    ["found.rtttl", "x:d=4,o=5,b=100:c"],
    ["found.rtttl", "x:d=4,o=5,b=100:c,e"],
  ]) {
    writeFileSync(join(dirname(file), name), text)
    expect(compileStory(file).table).not.toEqual(last.table)
    last = compileStory(file)
  }
})
