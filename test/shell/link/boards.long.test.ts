import { expect, test } from "vitest"
import { Cable } from "../../../sim/host/cable"
import { Clock } from "../../../sim/host/clock"
import { parseKeys, playKeys } from "../../../sim/host/key-script"
import { boardOnVm } from "../../../tools/boards/build"
import { loadBoard } from "../../../tools/boards/load"
import { project } from "../../support/handheld"
import { savesOf } from "../../support/linked"
import { showsText } from "../../../tools/testing/read-screen"

test("the programs of two different boards find each other and duel", async () => {
  const clock = new Clock()
  const powerOn = async (id: string, number: number, name: string) =>
    boardOnVm(project, await loadBoard(id), { clock, number, saves: savesOf(name) })
  const anna = await powerOn("pico-5110", 1, "ANNA")
  const ben = await powerOn("esp32c3-oled", 2, "BEN")
  new Cable(anna, ben)
  const keys = (script: string) => playKeys(parseKeys(script, 2), [anna, ben])

  keys("wait:4000 up up up right wait:200 down right wait:1000")
  expect(showsText(ben.frame, "ANNA wants")).toBe(true)
  keys("2:right wait:500 up wait:4000")
  expect(showsText(anna.frame, "You lose")).toBe(true)
  expect(showsText(ben.frame, "You win!")).toBe(true)
})
