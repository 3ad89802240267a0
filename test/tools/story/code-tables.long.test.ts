import { expect, test } from "vitest"
import { buildSimulator } from "../../../tools/build/program"
import { flashBytes } from "../../../tools/story/compile"
import { projectOf, storyIds } from "../../../tools/story/module"
import { transcribe } from "../../../tools/story/transcript"
import { powerOn } from "../../support/handheld"
import { longStory } from "../../support/long-story"
import { walkInNode } from "./oracle"
import { compileInk, inkFile } from "./story-files"

const ROOMS = 380

test("a story of 200 KB plays to its end on the real VM, saving at each choice", async () => {
  const story = compileInk(longStory(ROOMS))
  expect(flashBytes(story)).toBeGreaterThan(200_000)
  const choices = Array.from({ length: ROOMS }, () => [1, 0]).flat()
  const walk = { story, seed: 1, player: "ADA", choices }
  const [scenes] = await transcribe([walk])
  expect(scenes).toEqual(walkInNode(story, walk))
  expect(scenes.at(-2).paragraphs[0]).toBe(`You have ${ROOMS}.`)
  expect(scenes.at(-1)).toEqual({ paragraphs: ["The real end."], choices: [], fault: "" })
})

test("it is read to its end on the handheld, with a pause on the way", async () => {
  const project = projectOf([inkFile(longStory(ROOMS))])
  const program = await buildSimulator(project)
  const handheld = powerOn({ program, launch: { game: storyIds(project)[0], seed: 1 } })
  const readTo = (text) => {
    for (let page = 0; page < 20 * ROOMS && !handheld.shows(text); page++) handheld.keys("right")
    expect(handheld.shows(text)).toBe(true)
  }
  readTo("Room 300.")
  expect(handheld.keys("left wait:300").pick("Continue").keys("wait:300").shows("Room 300.")).toBe(
    true,
  )
  readTo("The real end.")
})

test("a story past the limit is refused with its size", () => {
  expect(() => compileInk(longStory(1600))).toThrow(
    /story.ink: the story takes 9\d\d,\d{3} bytes, over the limit of 900,000/,
  )
})

test("a story with more choices than the first table holds is refused with that table's size", () => {
  const knot = (index) => `=== k${index}\n${`+ [a] -> k${(index + 1) % 800}\n`.repeat(9)}`
  const knots = Array.from({ length: 800 }, (_, index) => knot(index)).join("")
  expect(() => compileInk(`-> k0\n${knots}`)).toThrow(
    /story.ink: .*choices and calls takes 57,609 bytes, over the limit of 57,344/,
  )
})
