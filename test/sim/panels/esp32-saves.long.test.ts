import { expect, test } from "vitest"
import { fromText } from "../../../lib/bytes"
import { jsonRecord, sealRecord } from "../../../lib/saves/records"
import { connect } from "../../../lib/usb/board"
import { backUp, restore } from "../../../lib/usb/saves"
import { boardOnEsp32Loop } from "../../../tools/boards/build"
import { loadBoard } from "../../../tools/boards/load"
import { soak } from "../../../tools/bench/soak"
import { goHome, pick, press } from "../../../tools/testing/navigate"
import { gameIds } from "../../../tools/usb/game-ids"
import { project } from "../../support/handheld"
import { hexOf, releasedSaves, VmPort } from "../../support/usb"

const board = await loadBoard("esp32-5110")
const powerOn = async (saves) => (await boardOnEsp32Loop(project, board, { saves })).boot()

/** Saves from a build that had one more game, so that each new key must first be admitted. */
const afterUpdate = new Map([
  ...releasedSaves,
  ["index0", jsonRecord("index0", [1e9, [["gone", 0, 0]]])],
  ["4gone", sealRecord("4gone", new Uint8Array(200))],
])

test.each([
  ["an empty value", 0x81, "prefs\0"],
  ["a key alone", 0x81, "prefs"],
  ["delete", 0x84, "prefs"],
])("the model aborts at %s, as the firmware does", async (_, command, payload) => {
  const usb = await connect(new VmPort(await powerOn(releasedSaves)))
  await expect(usb.bus.tell(usb["settings"], command, fromText(payload))).rejects.toThrow(
    'aborted at an empty value for "prefs"',
  )
})

test("a first save after an update that left a game out, and deleting that game, go through", async () => {
  const handheld = await powerOn(afterUpdate)
  goHome(handheld)
  for (const item of ["The Dragon", "New game"]) pick(handheld, item)
  goHome(handheld)
  expect([...handheld.saves.keys()].join()).toContain("dragon")

  for (const item of ["Settings", "Memory"]) pick(handheld, item)
  press(handheld, "wait:6000")
  for (const item of ["gone", "All of it"]) pick(handheld, item)
  press(handheld, "right wait:300")
  pick(handheld, "Yes")
  expect(handheld.saves.has("4gone")).toBe(false)
})

test("a restore that deletes records goes through", async () => {
  const handheld = await powerOn(afterUpdate)
  const usb = await connect(new VmPort(handheld))
  const incoming = new Map([...releasedSaves].slice(0, 3))
  await restore(usb, incoming, gameIds(project), () => "a copy")
  expect(hexOf(await backUp(usb, ["gone", ...gameIds(project)]))).toEqual(hexOf(incoming))
})

test("ten minutes of random presses make new keys, and never abort it", async () => {
  const handheld = await powerOn(afterUpdate)
  soak([handheld], 1, 600_000)
  expect([...handheld.saves.keys()].filter((key) => !afterUpdate.has(key))).not.toEqual([])
})
