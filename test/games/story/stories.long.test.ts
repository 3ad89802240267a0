import { describe, expect, test } from "vitest"
import { Random } from "../../../src/core/random"
import { firstPosition } from "../../../src/games/story/value-rules"
import { checkStory } from "../../../tools/story/check"
import { compileStory, flashBytes, worstSaveBytes } from "../../../tools/story/compile"
import { DEFAULT_BOUND, explore } from "../../../tools/story/explore"
import { inNode, playTurn, sceneOf } from "../../../tools/story/turns"
import { walkInNode } from "../../tools/story/oracle"
import { stockFile } from "../../tools/story/story-files"

const dragon = compileStory(stockFile("dragon"))
const dungeon = compileStory(stockFile("dungeon"))

/** Makes choices by their text, and returns all that was said. */
function read(compiled, choices: string) {
  const story = inNode(compiled)
  let turn = playTurn(story, firstPosition(story.table, 1), "ADA")
  const said = sceneOf(turn).paragraphs
  for (const choice of choices.split(/,\s+/)) {
    expect(sceneOf(turn).choices).toContain(choice)
    turn = playTurn(story, turn.choose(sceneOf(turn).choices.indexOf(choice)), "ADA")
    said.push(...sceneOf(turn).paragraphs)
  }
  return said.join("\n")
}

test("the two stories fit their shares of the flash and of the store", () => {
  expect(flashBytes(dragon) + flashBytes(dungeon)).toBeLessThanOrEqual(13_500)
  expect(worstSaveBytes(dragon) + worstSaveBytes(dungeon)).toBeLessThanOrEqual(150)
})

describe("the dragon", () => {
  test("greets the player, and eats one who has no sword", () => {
    expect(read(dragon, "Second door, Face it")).toMatch(/^Welcome, ADA!.*you are eaten/s)
    expect(read(dragon, "First door, Search it, Leave it, Second door, Face it")).toContain("eaten")
  })

  test("can still be won when the sword is refused", () => {
    const refuse = "First door, Search it, Leave it, Second door, Go back"
    const take = "First door, Go back, First door, Search it, Take it"
    expect(read(dragon, `${refuse}, ${take}, Second door, Face it`)).toContain("You win, ADA!")
  })

  test("has only one sword", () => {
    const said = read(dragon, "First door, Search it, Take it, First door, Search it")
    expect(said).toContain("nothing but dust")
  })
})

describe("the dungeon", () => {
  test("has six endings, 25 rooms or more, and nothing out of reach or without a way on", () => {
    const { lines, mistakes } = checkStory(dungeon, DEFAULT_BOUND)
    expect(lines.join("\n")).toMatch(/Explored all.*Endings: 6.*Unreachable passages: none/s)
    expect(mistakes).toBe(0)
    const knots = [...dungeon.ink.story.mainContentContainer.namedOnlyContent.keys()]
    const tunnels = dungeon.listing.instructions.flatMap((one) =>
      one.is === "call"
        ? String(dungeon.listing.places[one.place].origin.targetPath).split(".").at(-1)
        : [],
    )
    const rooms = knots.filter((name) => !/^ending_| /.test(name) && !tunnels.includes(name))
    expect(rooms.length).toBeGreaterThanOrEqual(25)
  })

  test("can be brought to its best ending from every state, until an ending is chosen", () => {
    const { complete, traps } = explore(dungeon, { goal: "ending_hatched" })
    expect(complete).toBe(true)
    // Only taking the gold, or what is done in the belfry, settles for less. Both are warned of.
    const scenesOf = (path) => walkInNode(dungeon, { choices: path.map((n) => n - 1) })
    const settling = traps.filter(({ knot }) => knot !== "hoard")
    expect(settling.length).toBeGreaterThan(0)
    for (const { path } of settling) {
      expect(JSON.stringify(scenesOf(path))).toContain("What you do there may end this")
    }
  })

  test("can be finished by its clues alone, with no fight", () => {
    const said = read(
      dungeon,
      `Lift the door, Go on down, Guardroom, Open the locker, Leave, Dark gallery, Prison cell,
      Open his hand, Iron door, Strike Sun, Strike Lark, Strike Owl, Slide down, Water mill, Fill big,
      Pour into small, Empty small, Pour into small, Fill big, Pour into small, Ride it down, Forge,
      Dig in the ash, Your lamp, Great arch, Left salute, Down the ramp, Use the ember, Up the ladder,
      Climb up, Say her name, Wren`,
    )
    expect(said).toContain("Ending 6 of 6")
  })

  test("never kills without a warning and a way to run", () => {
    const story = inNode(dungeon)
    let deaths = 0
    for (let seed = 0; seed < 200; seed++) {
      const chooser = new Random(seed)
      let turn = playTurn(story, firstPosition(story.table, seed))
      while (turn.places.length) {
        const last = turn
        turn = playTurn(story, turn.choose(chooser.below(turn.places.length)))
        if (turn.places.length || !sceneOf(turn).paragraphs.at(-1).includes("Fallen")) continue
        const before = sceneOf(last)
        deaths++
        expect(before.paragraphs.at(-1)).toBe("The next blow could kill you!")
        expect(before.choices).toContain("Run away")
      }
    }
    expect(deaths).toBeGreaterThan(20)
  })
})
