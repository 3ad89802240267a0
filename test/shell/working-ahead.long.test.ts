import { describe, expect, test } from "vitest"
import { parseSaves } from "../../lib/saves/saves-file"
import { withGame } from "../support/custom-program"
import { playAndLeave } from "../support/evening"
import { atHome, powerOn } from "../support/handheld"
import { noteBytes, savesOf } from "../support/linked"
import { releasedFixtures } from "../support/released"

const saves = parseSaves(releasedFixtures("released-8493b30").read("saves.json"), "saves.json")
const home = (launch = {}) => powerOn({ saves, launch }).keys("right wait:300")

describe.each(["Tail Bite", "Snake II", "The Deep Bell"])("%s, loaded ahead", (title) => {
  const PLAY = "wait:1100 right wait:300 pause wait:500"
  // A traced game is not loaded ahead.
  const plain = home({ trace: true }).pick(title).pick("Continue").keys(PLAY)

  test("is loaded once, out of sight, and goes on as if it had not been", () => {
    const handheld = home()
    const events = []
    handheld.on("game", ({ event }) => events.push(event)).pick(title)
    expect([events, handheld.shows("Continue", "inverse")]).toEqual([["load"], true])
    expect(handheld.pick("Continue").keys(PLAY).saves).toEqual(plain.saves)
    expect(events).toEqual(["load"])
  })

  test.each([1, 5, 12, 30])("gives way to a press %i ms after its menu shows", (ms) => {
    const handheld = home().pick(title).keys("left wait:600 hold:right")
    handheld.clock.run(500, () => handheld.shows("Continue"))
    handheld.keys(`wait:${ms} down release:right`)
    expect(handheld.shows("New game", "inverse")).toBe(true)
    expect(handheld.keys("up").pick("Continue").keys(PLAY).saves).toEqual(plain.saves)
  })
})

test("a menu that is gone back to shows what has changed, and scrolls on from where it was", () => {
  const handheld = atHome().pick("Snake II").pick("Level").keys("up right wait:100")
  expect(handheld.shows("Level: 6", "inverse")).toBe(true)
  const before = String(handheld.keys("down down down up").frame)
  expect(handheld.keys("right wait:100 left wait:100").frame).toShow(before)
})

test("a page that was set ahead is the page that would have been set", () => {
  const turned = atHome().pick("2048").pick("Help")
  const first = String(turned.frame)
  expect(turned.keys("right wait:100 up wait:100").frame).toShow(first)
})

test.each(["constructor", "__proto__"])("a title or row may be %s", (text) => {
  const notes = [noteBytes(text.slice(0, 8), text)]
  const handheld = powerOn({ saves: savesOf("ANNA", notes) }).keys("right wait:300")
  expect(handheld.pick("Memories").shows(text, "text")).toBe(true)
})

test("a game whose old save fails says so when it is opened, and not as the cursor passes", async () => {
  const source = (more) => `
    import { Game } from "pocket-brick"
    export const game: Game = {
      id: "extra", title: "Extra", icon: hex\`010101\`, help: "", ${more}
      start: (): void => {}, load: (): void => {}, draw: (): void => {}, save: (): number[] => [1],
    }`
  const few = { stories: [], link: false }
  const first = await withGame(source(""), few)
  const { saves } = playAndLeave(atHome({ program: first }), "Extra", "")
  const failing = 'version: 1, migrate: (): number[] => { throw new Error("no") },'
  const program = await withGame(source(failing), few)
  const handheld = powerOn({ program, saves, expectErrors: true }).keys("right wait:1000")
  expect(handheld.shows("Extra", "bold")).toBe(true)
  expect(handheld.keys("right wait:300").shows("Oops")).toBe(true)
})
