import { expect, test } from "vitest"
import { Random } from "../../../src/core/random"
import { TABLE_LIMITS } from "../../../tools/assets/table-size"
import { buildSimulator } from "../../../tools/build/program"
import { assemble } from "../../../tools/story/assemble"
import { checkStory } from "../../../tools/story/check"
import { compileStory } from "../../../tools/story/compile"
import { projectOf, storyIds } from "../../../tools/story/module"
import { storyImports } from "../../../tools/story/source"
import { transcribe } from "../../../tools/story/transcript"
import { powerOn } from "../../support/handheld"
import { longStory } from "../../support/long-story"
import { generateInk } from "./generate-ink"
import { comparable, walkInInk, walkInNode } from "./oracle"
import { compileInk, inkFile, stockFile } from "./story-files"

const generated = (seed) => compileInk(generateInk(seed).main, generateInk(seed).others)
const cutInto = (bytes, story) => ({ ...story, ...assemble(story, false, bytes) })

test("cut into many small tables, stories with every feature play as they do in inkjs", async () => {
  const stories = [compileStory(stockFile("dungeon")), ...[0, 1, 2, 3, 4, 5].map(generated)]
  const walks = stories.flatMap((whole, index) =>
    [1, 2, 3].map((seed) => {
      const story = cutInto([12, 61, 300][seed - 1] + index, whole)
      expect(story.codeTables.length).toBeGreaterThan(3)
      const walk = walkInInk(whole, seed, "ADA", 15)
      expect(comparable(walkInNode(story, walk))).toEqual(walk.scenes)
      return { story, ...walk }
    }),
  )
  const sample = walks.filter(({ seed }) => seed === 3)
  expect((await transcribe(sample)).map(comparable)).toEqual(sample.map(({ scenes }) => scenes))
})

test("a story that fits one table has no other, and none of their code", () => {
  const dungeon = compileStory(stockFile("dungeon"))
  expect(dungeon.codeTables).toEqual([])
  expect(storyImports([dungeon], ".")).not.toContain("long-rules")
})

test("stories keep the versions that 8493b30 gave them", () => {
  const versions = [0, 1, 2, 3, 4, 5].map((seed) => generated(seed).version)
  expect(versions).toEqual([604406, 891170, 93948, 925178, 376801, 1002438])
})

test("a story just past one table is checked, and shows its picture and plays its tune", async () => {
  const file = inkFile(longStory(108))
  const story = compileStory(file)
  expect(story.codeTables).toHaveLength(2)
  for (const { length } of story.codeTables)
    expect(length).toBeLessThanOrEqual(TABLE_LIMITS.indexed)
  const { lines, mistakes } = checkStory(story, 300)
  expect(lines.join("\n")).toMatch(/Endings: 1\n.*story.ink:551: last, by choices 3\n/)
  expect(mistakes).toBe(0)

  const project = projectOf([file])
  const program = await buildSimulator(project)
  const handheld = powerOn({ program, launch: { game: storyIds(project)[0], seed: 1 } })
  for (let page = 0; page < 30 && !handheld.shows("Skip"); page++) handheld.keys("down")
  while (!handheld.shows("^3/3", "tiny")) handheld.keys("down")
  handheld.tones.length = 0
  handheld.keys("right wait:500")
  const [width, height] = story.listing.instructions.find((one) => one.is === "media").bytes
  expect(handheld.frame.crop((84 - width) >> 1, 0, width, height)).toContain("#")
  expect(handheld.shows("The real end.")).toBe(true)
  expect(handheld.tones.length).toBeGreaterThan(0)
})

test("pictures and tunes that overflow the first table are shown and played from others", async () => {
  const PICTURES = 150
  const dice = new Random(3)
  const row = () => Array.from({ length: 84 }, () => ".#"[dice.below(2)]).join("")
  const pictures = Array.from({ length: PICTURES }, () =>
    Array.from({ length: 40 }, row).join("\n"),
  )
  const beside = Object.fromEntries(
    pictures.map((rows, at) => [`p${at}.txt`, `= p${at}\n${rows}\n`]),
  )
  const pages = pictures.map(
    (_, at) => `# picture: p${at}\n${at === PICTURES - 1 ? "# tune: found\n" : ""}Page ${at}.\n`,
  )
  const file = inkFile(`${pages.join("+ [On]\n- ")}-> END\n`, beside)
  const { table, mediaTables } = compileStory(file)
  expect(mediaTables).toHaveLength(2)
  for (const { length } of [table, ...mediaTables])
    expect(length).toBeLessThanOrEqual(TABLE_LIMITS.indexed)

  // A story with one table shares the program, and must still find its own picture.
  const project = projectOf([file, inkFile("# picture: p0\nShort.\n", beside)])
  const program = await buildSimulator(project)
  const [long, short] = storyIds(project).map((game) =>
    powerOn({ program, launch: { game, seed: 1 } }).keys("wait:500"),
  )
  expect(short.frame.crop(0, 0, 84, 40)).toShow(pictures[0])
  for (const [at, picture] of pictures.entries()) {
    expect(long.frame.crop(0, 0, 84, 40), `picture ${at}`).toShow(picture)
    long.tones.length = 0
    if (at < PICTURES - 1) long.keys("right wait:100 right wait:500")
    if (at === PICTURES - 2) expect(long.tones.length).toBeGreaterThan(1)
  }
})

test("small fields keep their values behind more whole numbers than a field's operand can count", () => {
  const numbers = Array.from({ length: 70 }, (_, i) => `VAR n${i} = 0\n~ n${i} += ${i}\n`).join("")
  const story = compileInk(`${numbers}VAR flag = false\n~ flag = true\n{flag} {n0} {n6} {n7} {n69}`)
  expect(walkInNode(story, {})[0].paragraphs).toEqual(["true 0 6 7 69"])
})
