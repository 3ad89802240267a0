import { readFileSync } from "node:fs"
import { expect, test } from "vitest"
import { Random } from "../../../src/core/random"
import { firstPosition, loadPosition, savePosition } from "../../../src/games/story/value-rules"
import { compileStory } from "../../../tools/story/compile"
import { transcribe } from "../../../tools/story/transcript"
import { inNode, playTurn, sceneOf } from "../../../tools/story/turns"
import { upgradeOf } from "../../../tools/story/version-1/plan"
import { compileInk, stockFile } from "../../tools/story/story-files"

const dungeon = compileStory(stockFile("dungeon"))
const ARRIVAL = /^(Dust sifts|You land on black sand|This is where the bells were made)/

/** The dungeon as both releases had it, which their two hashes confirm below. */
function releasedDungeon() {
  const rooms = ["crossing", "landing", "foundry"]
  const source = readFileSync(stockFile("dungeon"), "utf8")
  return compileInk(
    source.replaceAll("- (here) ", "").replace(/(?<=pack -> )here/g, () => rooms.shift()),
  )
}

const PACK = ["Your pack", "Close it"]
const ROUTE = [
  ...["Lift the door", "Go on down", ...PACK, ...PACK, "Guardroom", "Open the locker", "Leave"],
  ...["Dark gallery", "Prison cell", "Open his hand", "Iron door", "Strike Sun", "Strike Lark"],
  ...["Strike Owl", "Slide down", ...PACK, "Stone bridge", "An echo", "Run", ...PACK],
]

const JUGS = ["Fill big", "Pour into small", "Empty small", "Pour into small", "Fill big"]
const BY_THE_MILL = [
  ...ROUTE.slice(0, ROUTE.indexOf("Stone bridge")),
  "Water mill",
  ...JUGS,
  "Pour into small",
]

/** The turn at the start, and after each choice of the route, with the choice that led to it. */
function follow(story, route = ROUTE) {
  const steps = [{ turn: playTurn(story, firstPosition(story.table, 1)), choice: -1 }]
  for (const text of route) {
    const { turn } = steps.at(-1)
    const choice = sceneOf(turn).choices.indexOf(text)
    expect(choice, text).not.toBe(-1)
    steps.push({ turn: playTurn(story, turn.choose(choice)), choice })
  }
  return steps
}

test("on the real VM, each arrival is told once, though the pack is opened there", async () => {
  const choices = follow(inNode(dungeon))
    .slice(1)
    .map(({ choice }) => choice)
  const [scenes] = await transcribe([{ story: dungeon, seed: 1, player: "ADA", choices }])
  const said = scenes.flatMap(({ paragraphs }) => paragraphs)
  expect(said.flatMap((text) => ARRIVAL.exec(text)?.[1] ?? [])).toEqual([
    "Dust sifts",
    "You land on black sand",
    "This is where the bells were made",
  ])
  expect(scenes.at(-1).paragraphs).toEqual(["You stand on the foundry floor."])
})

test("a game that either release paused, at any choice, goes on as it would have", () => {
  const released = releasedDungeon()
  expect([released.version, upgradeOf(released).hash]).toEqual([773455, 274512])
  expect(dungeon.version).toBe(released.version)
  expect(upgradeOf(dungeon)).toEqual(upgradeOf(released))

  const [then, now] = [released, dungeon].map(inNode)
  const visited = new Set()
  const chooser = new Random(1)
  // Random readings, from every step of two routes that between them pass each puzzle.
  const starts = [...follow(then), ...follow(then, BY_THE_MILL)]
  for (let { turn } of [...starts, ...starts, ...starts, ...starts]) {
    for (let made = 0; made < 100 && turn.places.length; made++) {
      const untried = turn.places.findIndex((place) => !visited.has(place))
      const choice = untried < 0 ? chooser.below(turn.places.length) : untried
      const isClosing = /^Close it|^Eat a bun/.test(sceneOf(turn).choices[choice])
      visited.add(turn.places[choice])
      const saved = savePosition(then, turn.choose(choice))
      turn = playTurn(then, loadPosition(then, saved))
      const goneOn = playTurn(now, loadPosition(now, saved))
      const scene = sceneOf(turn)
      if (isClosing) scene.paragraphs = scene.paragraphs.filter((text) => !ARRIVAL.test(text))
      expect([sceneOf(goneOn), goneOn.memory, goneOn.places, goneOn.keptLocals]).toEqual([
        scene,
        turn.memory,
        turn.places,
        turn.keptLocals,
      ])
    }
  }
  const offered = released.listing.instructions.flatMap((one) =>
    one.is === "offer" ? one.place : [],
  )
  expect(offered.filter((place) => !visited.has(place))).toEqual([])
})
