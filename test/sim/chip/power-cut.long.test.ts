import { readFileSync } from "node:fs"
import { expect } from "vitest"
import { Chip } from "../../../sim/chip/chip"
import { blankFlash, withUf2 } from "../../../sim/chip/flash-memory"
import { wasReformatted } from "../../../lib/usb/log"
import { loadBoard } from "../../../tools/boards/load"
import { compile } from "../../../tools/build/compiler"
import { parseFirmware } from "../../../tools/flash/firmware"
import { joinImage } from "../../../tools/flash/image"
import { chipFiles, chipTest } from "../../support/chip"
import { hexOf, plugInChip } from "../../support/usb"

// The figures and outcomes under "After a power cut" in docs/flashing.md.

const INDEXES = [0xe0000, 0xe4000]
/** How long the flash chip takes to program a page. */
const PAGE_MS = 0.4

/** Saves a record, and returns the flash after each page that this programs, and when that ended. */
async function saveSlowly({ chip, board }, value: Uint8Array) {
  const indexes = () => Buffer.from(chip.mcu.flash.subarray(...INDEXES))
  const pages = []
  let last = indexes()
  const run = chip.run.bind(chip)
  chip.run = (ms: number) => {
    for (const end = chip.now + ms; chip.now < end;) {
      run(0.02)
      if (last.equals(indexes())) continue
      last = indexes()
      pages.push({ flash: chip.flash, at: chip.now })
    }
  }
  await board.writeRecord("game", value)
  await board.readRecord("game")
  chip.run = run
  return pages
}

/** Switches on with this flash, twice, and says what was there each time. */
async function switchOnTwice(chip: Chip, flash: Uint8Array) {
  const boots = []
  for (const next of [flash, undefined]) {
    const { board } = await plugInChip((chip = chip.powerCycle(next)))
    const [hash, record] = [await board.programHash(), await board.readRecord("game")]
    boots.push({ reformats: wasReformatted(board.bus), program: !!hash, save: record?.[0] })
  }
  return { boots, chip }
}

chipTest("a power cut inside a save has three outcomes, by the compactions before it", async () => {
  const board = await loadBoard("pico-5110")
  const firmware = parseFirmware(readFileSync(process.env.BRICK_FIRMWARE), "rp2040", "the firmware")
  const { bytes: program } = await compile(new Map([["src/main.ts", ""]]), "src/main.ts")
  const [uf2] = joinImage({ board, firmware, program, link: true })
  const flash = withUf2(blankFlash(), uf2.bytes)
  const usb = await plugInChip(new Chip({ board, bootRom: chipFiles.bootRom, flash }))

  let saved = 0
  const next = (size: number) => new Uint8Array(size).fill(++saved)
  const cuts = []
  const windows = []
  for (const compactions of [0, 1, 2]) {
    const compacted = () => usb.board.bus.lines.filter((line) => line.includes("gc done")).length
    while (compacted() < compactions) {
      await usb.board.writeRecord("game", next(200))
      await usb.board.readRecord("game")
    }
    const pagesOfEach = []
    for (const size of [16, 56, 136, 216]) pagesOfEach.push(await saveSlowly(usb, next(size)))
    windows.push(...pagesOfEach.map((pages) => pages.at(-1).at - pages[0].at + PAGE_MS))
    // The value is in flash, and its entry in the index is not.
    cuts.push({ flash: pagesOfEach[3][0].flash, saved })
  }
  expect(Math.min(...windows)).toBeGreaterThan(0.8)
  expect(Math.max(...windows)).toBeLessThan(1.4)

  const gone = { reformats: true, program: false, save: undefined }
  const [first, odd, even] = cuts
  expect((await switchOnTwice(usb.chip, first.flash)).boots).toEqual([
    gone,
    { ...gone, reformats: false },
  ])
  expect((await switchOnTwice(usb.chip, odd.flash)).boots).toEqual([gone, gone])
  // The compaction's own save is the first that is lost, and four more followed it.
  const back = await switchOnTwice(usb.chip, even.flash)
  expect(back.boots).toEqual([gone, { reformats: false, program: true, save: even.saved - 5 }])

  const flashedTooSoon = usb.chip.powerCycle(withUf2(even.flash, uf2.bytes))
  expect(hexOf(flashedTooSoon.saves)).toEqual({})
})
