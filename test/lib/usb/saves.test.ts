import { readFileSync } from "node:fs"
import { describe, expect, test } from "vitest"
import { SAVES_ROOM } from "../../../lib/saves/flash-store"
import { parseSaves } from "../../../lib/saves/saves-file"
import { backUp, backUpOrExplain, caveatOn, restore } from "../../../lib/usb/saves"
import { goHome } from "../../../tools/testing/navigate"
import { gameIds } from "../../../tools/usb/game-ids"
import { atHome, powerOn, project, simulator } from "../../support/handheld"
import { filling, ids, isWritable, plugIn } from "../../support/restoring"
import { hexOf, isWrite, releasedSaves } from "../../support/usb"

test("a board that the first release saved on is backed up whole, and plays on", async () => {
  const { handheld, board } = await plugIn(releasedSaves)
  const frame = String(handheld.frame)
  handheld.on("log", (line) => expect(line).not.toContain("stop program"))
  expect(hexOf(await backUp(board, gameIds(project)))).toEqual(hexOf(releasedSaves))
  expect(String(handheld.keys("right wait:500").frame)).not.toBe(frame)
})

test("a game that is not this project's is found by its player, or else by a catalogue", async () => {
  const file = new URL("../../fixtures/released/saves.json", import.meta.url)
  const own = parseSaves(readFileSync(file, "utf8"), "the fixture")
  const { board, put } = await plugIn(own)
  const found = await backUp(board, ids)
  expect([...found.keys()].sort()).toEqual(["4catch", "player4", "prefs"])
  expect(caveatOn(found)).toContain("lists no games")
  expect(hexOf(await backUp(board, ["lighthouse"]))).toEqual(hexOf(own))

  await put(own)
  const listed = await backUp(board, [])
  expect(hexOf(listed)).toMatchObject(hexOf(own))
  expect(caveatOn(listed)).toBe("")
  await put(releasedSaves)
  expect(await board.readRecord("4lighthouse")).toBeUndefined()
})

test("a damaged record is left out of a backup, which could not be restored with it", async () => {
  const { board } = await plugIn(new Map([...releasedSaves, ["prefs", Uint8Array.of(1, 2, 3)]]))
  expect([...(await backUp(board, ids)).keys()].sort()).toEqual(
    [...releasedSaves.keys()].filter((key) => key !== "prefs").sort(),
  )
})

test("a game that is paused in the simulator continues on the board, and back again", async () => {
  const moveAndPause = (handheld, keys) => {
    const frame = String(handheld.keys(`${keys} wait:900`).frame)
    handheld.keys("pause wait:600")
    return frame
  }
  const continued = (handheld) => {
    goHome(handheld)
    return String(handheld.pick("2048").pick("Continue").keys("wait:900").frame)
  }
  const page = atHome().pick("2048").pick("New game")
  const onPage = moveAndPause(page, "left wait:300 up wait:300 right")

  const { handheld, board, put, copies } = await plugIn(releasedSaves)
  await put(page.saves)
  expect(hexOf(handheld.saves)).toEqual(hexOf(page.saves))
  expect(copies.map(hexOf)).toEqual([hexOf(releasedSaves)])
  handheld.run(3000)
  expect(continued(handheld.keys("right"))).toBe(onPage)

  const onBoard = moveAndPause(handheld, "down wait:300 left")
  expect(onBoard).not.toBe(onPage)
  expect(continued(powerOn({ saves: await backUp(board, ids) }).keys("right"))).toBe(onBoard)
})

describe("a store that is nearly full", () => {
  test("takes other values under the same keys, though old and new never fit together", async () => {
    const { handheld, put } = await plugIn(filling(SAVES_ROOM - 64))
    const incoming = filling(SAVES_ROOM - 64, 2)
    await put(incoming)
    expect(hexOf(handheld.saves)).toEqual(hexOf(incoming))
  })

  test("takes other keys, as far as the deleted ones leave room", async () => {
    const before = filling(SAVES_ROOM - 64)
    const { handheld, put } = await plugIn(before)
    const room = SAVES_ROOM - 32 * (before.size + 1)
    await expect(put(filling(room + 8, 1, 8))).rejects.toThrow(/no room .* Nothing was changed/)
    expect(hexOf(handheld.saves)).toEqual(hexOf(before))
    await put(filling(room, 1, 8))
    expect(hexOf(handheld.saves)).toEqual(hexOf(filling(room, 1, 8)))
  })

  test("of deleted keys that cannot be seen is put back as it was", async () => {
    const { handheld, board, put } = await plugIn(releasedSaves)
    for (let number = 0; number < 100; number++) await board.writeRecord(`gone${number}`)
    await expect(put(filling(6000))).rejects.toThrow(
      /no room .* It is as it was. Its earlier saves are in "copy.json". Restore a file with fewer.* erases its saves/,
    )
    expect(hexOf(handheld.saves)).toEqual(hexOf(releasedSaves))
  })

  test("and has no room even to delete loses nothing", async () => {
    const before = filling(SAVES_ROOM - 16)
    const { handheld, put } = await plugIn(before)
    await expect(put(releasedSaves)).rejects.toThrow(/It is as it was/)
    expect(hexOf(handheld.saves)).toEqual(hexOf(before))
  })
})

test.each(["restore-only-some", "restore-then-never-saves"])(
  "the files of %s, in turn, each leave the new saves or the old, and a store that can be written",
  async (folder) => {
    const { handheld, board, put } = await plugIn()
    const outcomes = []
    for (const number of [1, 2, 3]) {
      const file = new URL(`../../fixtures/${folder}/${number}.json`, import.meta.url)
      const [before, incoming] = [handheld.saves, parseSaves(readFileSync(file, "utf8"), "it")]
      const refusal = await put(incoming).catch((error) => error.message)
      expect(hexOf(handheld.saves)).toEqual(hexOf(refusal ? before : incoming))
      expect(await isWritable(board, "prefs")).toBe(true)
      outcomes.push(refusal ?? "restored")
    }
    expect(outcomes).toEqual([
      "restored",
      "restored",
      expect.stringMatching(/no room .* as it was/),
    ])
  },
)

test("a restore that is cancelled at any write ends with the old saves, or else the new", async () => {
  const [before, incoming] = [filling(480), filling(720, 2, 8)]
  const outcomes = new Set()
  const { handheld, port, put } = await plugIn(before)
  for (let left = 0, cancelAt = 1; left <= 0; cancelAt++) {
    const controller = new AbortController()
    left = cancelAt
    port.onCommand = (packet) => void (isWrite(packet) && --left === 0 && controller.abort())
    const refusal = await put(incoming, ids, controller.signal).catch((error) => error.message)
    expect(hexOf(handheld.saves)).toEqual(hexOf(refusal ? before : incoming))
    outcomes.add(refusal ?? "restored")
    port.onCommand = () => {}
    await put(before)
  }
  expect([...outcomes]).toEqual([
    expect.stringMatching(/stopped. The board has the saves that it had/),
    "restored",
  ])
})

test("a cable pulled half-way names the copy, and a second restore finishes the job", async () => {
  const { handheld, port, put, copies } = await plugIn(filling(2000))
  let writes = 0
  port.onCommand = (packet) => void (port.isPlugged = !isWrite(packet) || ++writes !== 12)
  await expect(put(releasedSaves)).rejects.toThrow(/half-way.* restore again.* "copy.json"/)
  expect(hexOf(copies[0])).toEqual(hexOf(filling(2000)))
  port.isPlugged = true
  await put(releasedSaves)
  expect(hexOf(handheld.saves)).toEqual(hexOf(releasedSaves))
})

test("nothing is replaced if no copy can be kept", async () => {
  const { handheld, board } = await plugIn(releasedSaves)
  const fail = () => {
    throw new Error("the disk is full")
  }
  await expect(restore(board, filling(240), ids, fail)).rejects.toThrow("the disk is full")
  expect(hexOf(handheld.saves)).toEqual(hexOf(releasedSaves))
})

test("a board with neither program nor saves is to be switched off and on first", async () => {
  const { board, put } = await plugIn()
  const breakOff = () => expect.fail("cut off")
  await expect(board.deploy(simulator.bytes, breakOff)).rejects.toThrow("cut off")
  const advice = /no program. After a power cut, switch it off and on again/
  await expect(backUpOrExplain(board, ids)).rejects.toThrow(advice)
  await expect(put(releasedSaves)).rejects.toThrow(advice)
})
