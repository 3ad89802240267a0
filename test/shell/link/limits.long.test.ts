// The tour has one handheld, and random pressing seldom starts a match.
import { describe, expect, test } from "vitest"
import { Cable } from "../../../sim/host/cable"
import { Clock } from "../../../sim/host/clock"
import { parseKeys, playKeys } from "../../../sim/host/key-script"
import { SLICE_OPS, watchSlices } from "../../../sim/host/slices"
import { Random } from "../../../src/core/random"
import { HEAP_BYTES } from "../../../tools/bench/budgets"
import { watchHeap } from "../../../tools/bench/heap"
import { closingPairs, crowded2048, fullestSky, longSnake } from "../../../tools/bench/positions"
import { usedSaves } from "../../../tools/bench/saves"
import { boardOnVm } from "../../../tools/boards/build"
import { loadBoard } from "../../../tools/boards/load"
import { pick } from "../../../tools/testing/navigate"
import { showsText } from "../../../tools/testing/read-screen"
import { project } from "../../support/handheld"
import { savesOf } from "../../support/linked"

const BUTTONS = ["up", "up", "right", "right", "down"]
const FAULTS = { loss: 0.05, duplicates: 0.02, maxDelayMs: 10 }
const TO_MENU = "2:right wait:1000"
const TO_PAUSE = `${TO_MENU} 2:right wait:500 2:pause wait:1000`

/** Two PicoSystems, whose driver takes the most heap. The second has a paused game, and presses `way`. */
async function twoBoards(paused, way: string) {
  const [clock, board] = [new Clock(), await loadBoard("picosystem")]
  const anna = await boardOnVm(project, board, { clock, number: 1, saves: savesOf("ANNA") })
  const ben = await boardOnVm(project, board, { clock, number: 2, saves: usedSaves([paused()]) })
  new Cable(anna, ben, FAULTS)
  const keys = (script: string) => playKeys(parseKeys(script, 2), [anna, ben])
  keys(`wait:4000 ${way}`)
  return { anna, ben, keys }
}

function startMatch({ anna, ben, keys }, title: string) {
  pick(anna, title)
  pick(anna, "Play by link")
  keys("wait:2000")
  expect(showsText(ben.frame, "ANNA wants")).toBe(true)
  keys("2:right wait:1500")
}

describe.each([
  ["menu", TO_MENU],
  ["pause", TO_PAUSE],
])("a match that is taken over another game's %s", (_, way) => {
  test.each([
    ["Duel", "Comet", fullestSky],
    ["Duel", "Pairs", closingPairs],
    ["Duel", "Snake II", () => longSnake(1)],
    ["Mancala", "Comet", fullestSky],
    ["Pairs", "2048", crowded2048],
  ])("is within the budgets: %s over %s", async (title, _, paused) => {
    const pair = await twoBoards(paused, way)
    const { anna, ben, keys } = pair
    const [heaps, slices] = [[anna, ben].map(watchHeap), [anna, ben].map(watchSlices)]
    startMatch(pair, title)
    const random = new Random(1)
    const pictures = new Set()
    for (let press = 0; press < 400; press++) {
      const button = BUTTONS[random.below(BUTTONS.length)]
      keys(`${random.below(2) ? "2:" : ""}${button} wait:${random.below(10) ? 100 : 1500}`)
      pictures.add(String(ben.frame))
    }
    expect(pictures.size).toBeGreaterThan(50)
    expect(Math.max(...heaps.map(({ peak }) => peak))).toBeLessThanOrEqual(HEAP_BYTES)
    expect(Math.max(...slices.map(({ longest }) => longest))).toBeLessThanOrEqual(SLICE_OPS)
  })

  test("leaves that game as it was", async () => {
    const [called, undisturbed] = [
      await twoBoards(fullestSky, way),
      await twoBoards(fullestSky, way),
    ]
    startMatch(called, "Mancala")
    called.keys("2:pause wait:1000")
    pick(called.ben, "Quit")
    called.keys("wait:700 2:right wait:1500")
    const savesAfterPlay = ({ ben, keys }) => {
      keys("wait:1000")
      pick(ben, "Continue")
      keys("wait:200 2:pause wait:1000")
      return ben.saves
    }
    expect(savesAfterPlay(called)).toEqual(savesAfterPlay(undisturbed))
  })
})
