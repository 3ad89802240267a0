import { readFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { describe, expect, test } from "vitest"
import { parseSaves } from "../../../lib/saves/saves-file"
import { liveHeap, opsRun } from "../../../sim/vm/meters"
import { Random } from "../../../src/core/random"
import { codeSize } from "../../../lib/program"
import { buildSimulator } from "../../../tools/build/program"
import { projectOf } from "../../../tools/story/module"
import { atHome, open, powerOn, project, simulator } from "../../support/handheld"
import { inkFile } from "../../tools/story/story-files"

const numbered = (count: number, word: string) =>
  Array.from({ length: count }, (_, i) => `${word}${i}`)

const AWKWARD = `- (top)
+ [Many]
  ${numbered(12, "++ [Door ").join("] -> picked\n  ")}] -> picked
+ [Long]
  ++ [Short] -> picked
  ++ [${numbered(40, "w").join(" ")} last]
     Long one.
     -> END
  ++ [After] -> picked
+ [Narrow]
  ${"i.".repeat(600)}
  ${"{top}{top}{top}{top}{top}{top}{top}{top} ".repeat(9)}
  ++ [${"il ".repeat(90)}] -> top
+ [Loop] -> loop
+ [Quiet] -> END
=== picked
Picked.
-> END
=== loop
-> loop`

async function buildInk(source: string) {
  return buildSimulator(projectOf([inkFile(source)]))
}

let awkward

async function openAwkward() {
  awkward ??= await buildInk(AWKWARD)
  const handheld = powerOn({ program: awkward, launch: { game: "story", seed: 1 } })
  return handheld.keys("wait:100")
}

/** Reads on to the choices, and picks one by its number. */
function choose(handheld, ...numbers: number[]) {
  for (const number of numbers) {
    for (let page = 0; page < 50 && handheld.shows("MORE>", "tiny"); page++) handheld.keys("right")
    handheld.keys(`${"down ".repeat(number - 1)}right wait:60`)
  }
  return handheld
}

function watchSlices(handheld) {
  const watch = { longest: 0, last: opsRun(handheld.vm) }
  handheld.on("yielded", () => {
    watch.longest = Math.max(watch.longest, opsRun(handheld.vm) - watch.last)
    watch.last = opsRun(handheld.vm)
  })
  return watch
}

describe("the dragon on the real VM", () => {
  test("shows text, choices, a cursor and what the buttons do", () => {
    expect(open("dragon").keys("right down").frame).toShow(`
      .###.#......................................#.......................................
      #....#......................................#.......................................
      #....###...##...##...###..##......##......###..##...##..#.#.........................
      #....#..#.#..#.#..#.#....#..#.......#....#..#.#..#.#..#.##..........................
      #....#..#.#..#.#..#..##..####.....###....#..#.#..#.#..#.#...........................
      #....#..#.#..#.#..#....#.#.......#..#....#..#.#..#.#..#.#...........................
      .###.#..#..##...##..###...###.....###.....###..##...##..#...#.......................
      ....................................................................................
      .....####.#..........#.........#....................................................
      .....#...............#.........#....................................................
      .....#....#.#.#..###.###.....###..##...##..#.#......................................
      .#...###..#.##..#....#......#..#.#..#.#..#.##.......................................
      .....#....#.#....##..#......#..#.#..#.#..#.#........................................
      .....#....#.#......#.#......#..#.#..#.#..#.#........................................
      .....#....#.#...###...##.....###..##...##..#........................................
      ....................................................................................
      ......###........................#.......#..........................................
      #....#...........................#.......#..........................................
      ##...#.....##...###..##..###...###.....###..##...##..#.#............................
      ###...##..#..#.#....#..#.#..#.#..#....#..#.#..#.#..#.##.............................
      ##......#.####.#....#..#.#..#.#..#....#..#.#..#.#..#.#..............................
      #.......#.#....#....#..#.#..#.#..#....#..#.#..#.#..#.#..............................
      .....###...###..###..##..#..#..###.....###..##...##..#..............................
      ....................................................................................
      ....................................................................................
      ....................................................................................
      ....................................................................................
      ....................................................................................
      ....................................................................................
      ....................................................................................
      ....................................................................................
      ....................................................................................
      ....................................................................................
      ....................................................................................
      ....................................................................................
      ....................................................................................
      ....................................................................................
      ....................................................................................
      ....................................................................................
      ....................................................................................
      ....................................................................................
      ....................................................................................
      ....................................................................................
      ..#..##...#..#.#..##.###........#...###...#.###.................##..###..##.#.#..#..
      .##..#.#.#.#.#.#.#...#.........###....#...#...#.................#.#..#..#...#.#..##.
      ###..##..###.#.#..#..##.............###..#..###.................##...#..#...##...###
      .##..#...#.#.#.#...#.#.........###..#...#...#...................#....#..#...#.#..##.
      ..#..#...#.#.###.##..###........#...###.#...###.................#...###..##.#.#..#..
    `)
  })

  test("is won after the sword is refused, and ends on The End", () => {
    const handheld = choose(open("dragon"), 1, 2, 2, 1, 2, 1, 2, 2)
    expect(handheld.shows("You win, Guest!")).toBe(true)
    expect(handheld.keys("down down").shows("END>", "tiny")).toBe(true)
    expect(handheld.keys("right wait:600").shows("NEW GAME>", "tiny")).toBe(true)
    expect(handheld.keys("right wait:100").shows("Welcome, Guest!")).toBe(true)
  })

  test("plays a page's tune on reaching it, and not again after a pause", () => {
    const handheld = choose(open("dragon"), 2).keys("wait:3000")
    expect(handheld.tones).toHaveLength(4)
    handheld.keys("left wait:300 left wait:100")
    const heard = handheld.tones.length
    expect(handheld.keys("wait:3000").tones).toHaveLength(heard)
  })

  test("loses no press that comes while it is busy", () => {
    const handheld = open("dragon")
    for (const button of ["right", "right", "down", "right"]) {
      handheld.hold(button)
      handheld.run(1)
      handheld.release(button)
      handheld.run(13)
    }
    expect(handheld.keys("wait:200").shows("You find a sword!")).toBe(true)
  })
})

describe("pages", () => {
  test("Up turns back to the same pages", () => {
    const handheld = open("dungeon").keys("wait:100")
    const seen = [1, 2, 3, 4].map(() => [String(handheld.frame), handheld.keys("right")][0])
    expect(new Set(seen).size).toBe(4)
    for (const page of seen.reverse()) expect(String(handheld.keys("up").frame)).toBe(page)
  })

  test("a long list of choices scrolls both ways", async () => {
    const handheld = choose(await openAwkward(), 1)
    for (const door of [...Array(12).keys()]) {
      expect(handheld.shows(`Door ${door}`) && handheld.shows(`^${door + 1}/12`)).toBe(true)
      handheld.keys("down")
    }
    for (const door of [...Array(12).keys()].reverse()) {
      expect(handheld.shows(`Door ${door}`) && handheld.shows(`^${door + 1}/12`)).toBe(true)
      handheld.keys("up")
    }
  })

  test("every word of a choice that is longer than the screen can be read", async () => {
    const handheld = choose(await openAwkward(), 2)
    const unread = new Set(numbered(40, "w"))
    for (let press = 0; press < 9 && !handheld.shows("last"); press++) {
      handheld.keys("down")
      for (const word of unread) if (handheld.shows(word)) unread.delete(word)
    }
    expect([...unread]).toEqual([])
    expect(handheld.keys("right").shows("Long one.")).toBe(true)
  })

  test("neither narrow letters nor an endless loop make a slice too long", async () => {
    const handheld = await openAwkward()
    const slices = watchSlices(handheld)
    choose(handheld, 3)
    for (let press = 0; press < 20 && !handheld.shows("Quiet"); press++) handheld.keys("right")
    expect(handheld.shows("Quiet")).toBe(true)
    expect(choose(handheld, 4).keys("wait:5000").shows("The story stops")).toBe(true)
    expect(slices.longest).toBeLessThanOrEqual(4000)
  })

  test("a story that ends without a word goes straight to The End", async () => {
    const handheld = choose(await openAwkward(), 5)
    expect(handheld.keys("wait:600").shows("NEW GAME>", "tiny")).toBe(true)
    expect(handheld.keys("right wait:100").shows("Quiet")).toBe(true)
  })
})

describe("saves", () => {
  test("Continue after a power cut comes back to the very page, and the same dice", () => {
    const chooser = new Random(3)
    const handheld = choose(open("dungeon"), 1, 1, 2, 1)
    for (let round = 0; round < 6; round++) {
      const page = String(handheld.frame)
      handheld.keys("left wait:300")
      const later = atHome({ saves: handheld.saves }).pick("The Deep Bell").pick("Continue")
      expect(String(later.frame)).toBe(page)

      const keys = ["right", "down", "right right"][chooser.below(3)] + " wait:100"
      handheld.keys("left wait:300")
      expect(String(later.keys(keys).frame)).toBe(String(handheld.keys(keys).frame))
    }
  })

  test("of two main.ink, each keeps its own save, whatever their order was in version 1", async () => {
    const tale = (title, first) =>
      `# title: ${title}\n${first}\n* [On] Two.\n- * [On] Three.\n- -> END\n`
    const files = { "a/main.ink": tale("Alpha", "One."), "b/main.ink": tale("Beta", "Uno.") }
    const folder = dirname(inkFile("", files))
    const program = await buildSimulator(
      projectOf(Object.keys(files).map((file) => join(folder, file))),
    )
    // Version 1 paused Beta after its first choice, when it was the first in the list.
    const fixture = join(import.meta.dirname, "../../fixtures/story-v1/namesakes.json")
    const old = parseSaves(readFileSync(fixture, "utf8"), "")
    const alpha = atHome({ program, saves: old }).pick("Alpha")
    expect([alpha.shows("New game"), alpha.shows("Continue")]).toEqual([true, false])
    const { saves } = alpha.pick("New game").keys("wait:200 left wait:300")
    // The guest is remembered, so the greeting leads straight to the home screen.
    const resume = (title) => powerOn({ program, saves }).keys("right").pick(title).pick("Continue")
    expect(resume("Beta").shows("Two.")).toBe(true)
    expect(resume("Alpha").shows("One.")).toBe(true)
  })

  test("a save outlasts new wording, but is not continued in a new structure", async () => {
    const { saves } = choose(await openAwkward(), 1).keys("left wait:300")
    const visit = async (source) => atHome({ program: await buildInk(source), saves }).pick("Story")
    const reworded = await visit(AWKWARD.replace("[Many]", "[Lots] ").replaceAll("Door", "Gate"))
    expect(reworded.pick("Continue").shows("Gate 0")).toBe(true)
    const edited = await visit(AWKWARD.replace("+ [Many]", "+ [New] -> END\n+ [Many]"))
    expect(edited.shows("Your save is")).toBe(true)
    for (let page = 0; page < 3 && !edited.shows("New game"); page++) edited.keys("right")
    expect([edited.shows("New game"), edited.shows("Continue")]).toEqual([true, false])
  })
})

describe("budgets", () => {
  test("starting shows the first page within 10,000 ops, and draws the second while that is read", () => {
    const handheld = atHome()
    let shownAt = 0
    handheld.on("frame", () => (shownAt = opsRun(handheld.vm)))
    const cost = (pressedAt = opsRun(handheld.vm)) =>
      handheld.keys("right wait:200") && shownAt - pressedAt
    handheld.pick("The Deep Bell").keys("wait:300")
    expect(handheld.shows("New game")).toBe(true)
    expect(cost()).toBeLessThanOrEqual(10_000)
    expect(handheld.shows("MORE>", "tiny")).toBe(true)
    expect(cost()).toBeLessThanOrEqual(3200)
  })

  test("a page turn or a move that comes with no rest waits for one step of the work ahead", () => {
    const handheld = powerOn({ launch: { game: "dungeon", seed: 1 } })
    let shownAt = 0
    handheld.on("frame", () => (shownAt = opsRun(handheld.vm)))
    const chooser = new Random(1)
    const costs = []
    for (let press = 0; press < 300; press++) {
      const button = handheld.shows("MORE>", "tiny") || chooser.below(2) ? "down" : "right"
      const pressedAt = opsRun(handheld.vm)
      handheld.hold(button)
      handheld.clock.run(100, () => shownAt > pressedAt)
      handheld.release(button)
      if (button === "down" && shownAt > pressedAt) costs.push(shownAt - pressedAt)
      // Through all the time in which it works ahead.
      handheld.run(13 + (press % 30))
    }
    expect(costs.length).toBeGreaterThan(100)
    expect(Math.max(...costs)).toBeLessThanOrEqual(10_000)
  })

  const storyCode = async () =>
    codeSize(simulator.bytes) - codeSize((await buildSimulator({ ...project, stories: [] })).bytes)

  // A limit that stands and is not met. It is also held at its own figure, so that it gets no worse.
  test.fails("NOT MET: all story code takes at most 5 KB", async () => {
    expect(await storyCode()).toBeLessThanOrEqual(5 * 1024)
  })

  test("story code takes no more than it has been measured at", async () => {
    expect(await storyCode()).toBeLessThanOrEqual(8400)
  })

  function wander() {
    const handheld = powerOn({ launch: { game: "dungeon", seed: 1 } }).keys("wait:100")
    const heapAtFirst = liveHeap(handheld.vm)
    const slices = watchSlices(choose(handheld, 1))
    const chooser = new Random(1)
    let shownAt = 0
    handheld.on("frame", () => (shownAt = opsRun(handheld.vm)))
    const turns = []
    const others = []
    const heaps = []
    for (let press = 0; press < 400; press++) {
      const pressedAt = opsRun(handheld.vm)
      const isPageTurn = handheld.shows("MORE>", "tiny")
      handheld.keys(isPageTurn || chooser.below(2) ? "right" : "down")
      if (isPageTurn) turns.push(shownAt - pressedAt)
      else others.push(shownAt - pressedAt)
      if (press % 20 === 0) heaps.push(liveHeap(handheld.vm) - heapAtFirst)
    }
    return { turns, others, heaps, slices }
  }

  test("wandering the dungeon keeps slices, page turns, choices and the heap within theirs", () => {
    const { turns, others, heaps, slices } = wander()
    expect(Math.max(...heaps)).toBeLessThan(2048)
    expect(turns.length).toBeGreaterThan(100)
    expect(Math.max(...others)).toBeLessThanOrEqual(10_000)
    expect(Math.max(...turns)).toBeLessThanOrEqual(3200)
    expect(slices.longest).toBeLessThanOrEqual(4000)
  })
})
