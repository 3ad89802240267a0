import { expect, onTestFinished, vi } from "vitest"
import { hashOfProgram } from "../../../lib/usb/board"
import { Chip } from "../../../sim/chip/chip"
import { blankFlash, withUf2 } from "../../../sim/chip/flash-memory"
import { buildBoard } from "../../../tools/boards/build"
import { loadBoard } from "../../../tools/boards/load"
import { parseFirmware } from "../../../tools/flash/firmware"
import { joinImage } from "../../../tools/flash/image"
import { settingsFingerprint } from "../../../tools/flash/firmware-config"
import { showsText } from "../../../tools/testing/read-screen"
import { gameIds } from "../../../tools/usb/game-ids"
import { update } from "../../../tools/usb/update"
import { scratchFolder } from "../../support/brick"
import { chipFiles, chipTest, flashedUf2, pick } from "../../support/chip"
import { project } from "../../support/handheld"
import { LAST_BYTES, largestProgram } from "../../support/largest-program"
import { sixStories, TITLES } from "../../support/six-stories"
import { hexOf, plugInChip } from "../../support/usb"
import { isHome, press } from "../../../tools/testing/navigate"

const large = sixStories()
const board = await loadBoard("pico-5110")

function sees(chip: Chip, text: string) {
  for (const end = chip.now + 6000; chip.now < end && !showsText(chip.frame, text);) chip.run(50)
  expect(showsText(chip.frame, text), `${text}\n${chip.frame}\n${chip.log}`).toBe(true)
}

/** A handheld that has had a guest skips its front door. */
function enter(chip: Chip) {
  const isAtDoor = () => showsText(chip.frame, "Play as guest")
  while (chip.now < 8000 && !isHome(chip) && !isAtDoor()) chip.run(50)
  if (isAtDoor()) for (const item of ["Play as guest", "Proceed"]) pick(chip, item)
  return chip
}

/** Writes through the firmware until it has compacted its store that many times. */
async function compact(chip: Chip, times: number) {
  const usb = await plugInChip(chip.powerCycle())
  await usb.board.bus.waitUntil(() => isHome(usb.chip), 6000)
  const compactions = () => usb.board.bus.lines.filter((line) => line.includes("gc done")).length
  for (let fill = 1; compactions() < times; fill++) {
    await usb.board.writeRecord("filler", new Uint8Array(200).fill(fill))
    await usb.board.readRecord("filler")
  }
  return usb.chip
}

const withoutFiller = ({ saves }: Chip) => hexOf([...saves].filter(([key]) => key !== "filler"))

chipTest("six long stories play on an emulated Pico that was flashed with them", async () => {
  const flash = withUf2(blankFlash(), await flashedUf2(board.id, [], large.root))
  let chip = enter(new Chip({ board, bootRom: chipFiles.bootRom, flash }))
  for (const title of TITLES) {
    pick(chip, title)
    pick(chip, "New game")
    sees(chip, `${title} begins.`)
    press(chip, "wait:600 right")
    sees(chip, `${title} ends.`)
    press(chip, "left+right wait:600")
    pick(chip, "Quit")
    if (!isHome(chip)) press(chip, "left wait:300")
  }

  const saved = withoutFiller(chip)
  chip = await compact(chip, 3)
  expect(withoutFiller(chip)).toEqual(saved)
  const program = (flash: Uint8Array) => Buffer.from(flash.subarray(0xe4000))
  expect(program(chip.flash).equals(program(flash))).toBe(true)
  chip = enter(chip.powerCycle())
  pick(chip, "Flint")
  pick(chip, "Continue")
  sees(chip, "Flint ends.")
})

chipTest("saves come through updates from a small image to a large one and back", async () => {
  const flash = withUf2(blankFlash(), await flashedUf2(board.id))
  let chip = enter(new Chip({ board, bootRom: chipFiles.bootRom, flash }))
  pick(chip, "2048")
  pick(chip, "New game")
  press(chip, "left wait:300 up wait:300 right wait:1000")
  const game = String(chip.frame)
  press(chip, "left+right wait:600")

  function expectGameToGoOn(flash: Uint8Array) {
    const next = enter(chip.powerCycle(flash))
    pick(next, "2048")
    pick(next, "Continue")
    press(next, "wait:600")
    expect(String(next.frame)).toBe(game)
    return next
  }

  const toLarge = await flashedUf2(board.id, ["--update"], large.root)
  chip = await compact(expectGameToGoOn(withUf2(chip.flash, toLarge)), 1)
  expectGameToGoOn(withUf2(chip.flash, await flashedUf2(board.id, ["--update"])))

  // A small image can also be sent to a Pico that is running a large one.
  vi.spyOn(console, "log").mockReturnValue()
  vi.stubEnv("BRICK_BACKUPS", scratchFolder())
  onTestFinished(() => void vi.unstubAllEnvs().restoreAllMocks())
  const usb = await plugInChip(chip.powerCycle())
  await usb.board.bus.waitUntil(() => isHome(usb.chip), 6000)
  const { bytes: program } = await buildBoard(project, board)
  const wanted = { board: board.id, settings: settingsFingerprint(board, true) }
  await update(usb.board, { program, wanted, gameIds: gameIds(project), bootsel: "" })
  expectGameToGoOn(usb.chip.flash)
})

chipTest("an emulated Pico runs the largest image, and answers for it over USB", async () => {
  const { bytes: program } = await largestProgram()
  const firmware = parseFirmware(chipFiles.firmware, "rp2040", "the firmware")
  const [uf2] = joinImage({ board, firmware, program, link: true })
  const flash = withUf2(blankFlash(), uf2.bytes)
  const usb = await plugInChip(new Chip({ board, bootRom: chipFiles.bootRom, flash }))
  expect(await usb.board.programHash()).toBe(hashOfProgram(program))
  await usb.board.bus.waitUntil(() => usb.chip.log.includes(LAST_BYTES), 6000)
  expect(usb.chip.log).toContain(LAST_BYTES)
})
