import { readFileSync } from "node:fs"
import { expect, onTestFinished, vi } from "vitest"
import { Chip } from "../../../sim/chip/chip"
import { blankFlash, withUf2 } from "../../../sim/chip/flash-memory"
import { hashOfProgram } from "../../../lib/usb/board"
import { followLog, introduce } from "../../../lib/usb/log"
import { Unplugged } from "../../../lib/usb/port"
import { backUp, restore } from "../../../lib/usb/saves"
import { showsText } from "../../../tools/testing/read-screen"
import { buildBoard } from "../../../tools/boards/build"
import { loadBoard } from "../../../tools/boards/load"
import { compile } from "../../../tools/build/compiler"
import { parseFirmware } from "../../../tools/flash/firmware"
import { settingsFingerprint } from "../../../tools/flash/firmware-config"
import { joinImage } from "../../../tools/flash/image"
import { gameIds } from "../../../tools/usb/game-ids"
import { update } from "../../../tools/usb/update"
import { scratchFolder } from "../../support/brick"
import { chipFiles, chipTest } from "../../support/chip"
import { atHome, project } from "../../support/handheld"
import { hexOf, plugInChip, releasedSaves } from "../../support/usb"

const pico = await loadBoard("pico-5110")
const ids = gameIds(project)

function flashedWith(program: Uint8Array, saves) {
  const firmware = parseFirmware(readFileSync(process.env.BRICK_FIRMWARE), "rp2040", "the firmware")
  const [uf2] = joinImage({ board: pico, firmware, program, link: true, saves })
  const flash = withUf2(blankFlash(), uf2.bytes)
  return new Chip({ board: pico, bootRom: chipFiles.bootRom, flash })
}

async function sees({ chip, board }, text: string) {
  await board.bus.waitUntil(() => showsText(chip.frame, text), 4000)
  expect(showsText(chip.frame, text), String(chip.frame)).toBe(true)
}

chipTest("an emulated Pico's saves are backed up and restored over USB", async () => {
  const { bytes } = await buildBoard(project, pico)
  const usb = await plugInChip(flashedWith(bytes, releasedSaves))
  await sees(usb, "Hello, ADA")
  const before = await backUp(usb.board, ids)
  expect(hexOf(before)).toEqual(hexOf(usb.chip.saves))
  expect(hexOf(before)).toMatchObject(hexOf(releasedSaves))

  const { saves } = atHome().pick("2048").pick("New game").keys("left up pause wait:600")
  await restore(usb.board, saves, ids, () => "")
  expect(hexOf(usb.chip.saves)).toEqual(hexOf(saves))
  await restore(usb.board, before, ids, () => "")
  expect(hexOf(usb.chip.saves)).toEqual(hexOf(before))
  await usb.board.bus.waitUntil(() => !showsText(usb.chip.frame, "Hello, ADA"), 2000)
  await sees(usb, "Hello, ADA")
  expect(usb.board.bus.lines.filter((line) => line.startsWith("!"))).toEqual([])
})

chipTest("an emulated Pico logs an exception, and is updated over USB with its saves", async () => {
  const main = 'console.log("hello")\nthrow new Error("no panel")'
  const broken = await compile(new Map([["src/main.ts", main]]), "src/main.ts")
  const build = { board: pico.id, hash: hashOfProgram(broken.bytes), debug: broken.debug }
  let usb = await plugInChip(flashedWith(broken.bytes, releasedSaves))
  const { lines } = await introduce([usb.board], async () => build)
  const untilStopped = (line: string) => {
    lines.push(line)
    if (line === "* stop program") throw new Unplugged()
  }
  await expect(followLog(usb.board.bus, build, untilStopped)).rejects.toThrow(Unplugged)
  expect(lines.join("\n")).toMatch(
    /DeviceScript 2\.16.* pico-5110.\nProgram: this build[^]*\nstart![^]*> hello[^]*at main \(src\/main\.ts:2\)/,
  )

  vi.spyOn(console, "log").mockReturnValue()
  vi.stubEnv("BRICK_BACKUPS", scratchFolder())
  onTestFinished(() => void vi.unstubAllEnvs().restoreAllMocks())
  const { bytes } = await buildBoard(project, pico)
  const wanted = { board: pico.id, settings: settingsFingerprint(pico, true) }
  await update(usb.board, { program: bytes, wanted, gameIds: ids, bootsel: "" })
  // This program starts other services than the last, so the firmware restarts the chip.
  await expect(usb.board.bus.waitUntil(() => false, 1000)).rejects.toThrow(Unplugged)
  expect(hexOf(usb.chip.saves)).toEqual(hexOf(releasedSaves))
  usb = await plugInChip(usb.chip.powerCycle())
  await sees(usb, "Hello, ADA")

  await usb.board.reset()
  expect(usb.port.hasRestarted).toBe(true)
})
