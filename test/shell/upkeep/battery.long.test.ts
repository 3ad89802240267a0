import { expect, test } from "vitest"
import { pick, press } from "../../../tools/testing/navigate"
import { showsText } from "../../../tools/testing/read-screen"
import { boardOnVm, buildBoard } from "../../../tools/boards/build"
import { loadBoard } from "../../../tools/boards/load"
import { project } from "../../support/handheld"
import { savesOf } from "../../support/linked"

const board = await loadBoard("picosystem")
const READ_MS = 5000

async function atHome(volts: number, saves = savesOf("ANNA")) {
  const handheld = await boardOnVm(project, board, { saves })
  const setBattery = (next: number) => (handheld.analogue = next / 3 / 3.3)
  setBattery(volts)
  handheld.boot().run(2500)
  return { handheld, setBattery, shows: (text) => showsText(handheld.frame, text, "bold") }
}

test("the home screen has four bars when full, fewer as it drains, and none on USB alone", async () => {
  const { handheld, setBattery } = await atHome(4.2)
  expect(handheld.frame.crop(0, 11, 5, 30)).toShow(`
    .....
    ####.
    ####.
    ####.
    ####.
    .....
    ###..
    ###..
    ###..
    ###..
    .....
    ##...
    ##...
    ##...
    ##...
    .....
    ##...
    ##...
    ##...
    ##...
    .....
    .##..
    ####.
    #..#.
    #..#.
    #..#.
    #..#.
    #..#.
    ####.
    .....
  `)
  const marksAt = (volts) => {
    setBattery(volts)
    press(handheld, `wait:${READ_MS} down wait:400`)
    return [12, 17, 22, 27, 33].filter((y) => handheld.frame.isInk(0, y)).length
  }
  // The outline is one mark.
  expect([3.9, 3.7, 3.55, 0].map(marksAt)).toEqual([4, 3, 2, 0])
})

test("a low battery saves the game in play and says so, but one dip does not", async () => {
  const { handheld, setBattery, shows } = await atHome(3.8)
  pick(handheld, "2048")
  pick(handheld, "New game")
  press(handheld, "wait:1200 down wait:400 left wait:400 up wait:600")
  const position = String(handheld.frame)
  for (const volts of [3.3, 3.8]) {
    setBattery(volts)
    handheld.run(READ_MS)
  }
  expect(handheld.frame).toShow(position)

  setBattery(3.45)
  handheld.run(2 * READ_MS + 500)
  expect(shows("Battery low")).toBe(true)

  const again = (await atHome(4, handheld.saves)).handheld
  pick(again, "2048")
  pick(again, "Continue")
  again.run(1500)
  expect(again.frame).toShow(position)

  press(handheld, "wait:1000 right wait:20000")
  expect(shows("Paused")).toBe(true)
  press(handheld, "wait:50000 down ".repeat(5) + "wait:30000")
  expect(shows("Battery low")).toBe(true)
})

test("a board with no battery carries none of its code", async () => {
  const namesIn = async (id) =>
    (
      await buildBoard(project, await loadBoard(id), { launch: true, busShim: true })
    ).debug.functions.map(({ name }) => name)
  expect(await namesIn("picosystem")).toContain("watchBattery")
  expect(await namesIn("pico-explorer")).not.toContain("watchBattery")
})
