import { expect } from "vitest"
import { Chip } from "../../../sim/chip/chip"
import { blankFlash, withUf2 } from "../../../sim/chip/flash-memory"
import { Random } from "../../../src/core/random"
import { BOARD_ENTRY, entryPoint } from "../../../tools/boards/entry-point"
import { loadBoard } from "../../../tools/boards/load"
import { buildProgram } from "../../../tools/build/program"
import { parseFirmware } from "../../../tools/flash/firmware"
import { joinImage } from "../../../tools/flash/image"
import { press } from "../../../tools/testing/navigate"
import { chipFiles, chipTest, flashedUf2 } from "../../support/chip"
import { project } from "../../support/handheld"

const board = await loadBoard("pico-5110")
const ROUND_MS = 20_000
const ROUNDS = 6

/** Presses at random for half of each round and rests for the other. Returns the rounds survived. */
function playAndRest(uf2: Uint8Array, seed: number) {
  const chip = new Chip({
    board,
    bootRom: chipFiles.bootRom,
    flash: withUf2(blankFlash(), uf2),
    seed,
  })
  const random = new Random(seed)
  // Through the front door, and into a game that depends on the seed.
  press(
    chip,
    `wait:2000 ${"right wait:200 ".repeat(3)} ${"down ".repeat(seed - 1)} right wait:300 right wait:300`,
  )
  let rounds = 0
  for (; rounds < ROUNDS; rounds++) {
    const [start, bytesBefore] = [chip.now, chip.panel.busBytes]
    while (chip.now < start + ROUND_MS / 2) {
      press(
        chip,
        `${["up", "right", "down", "right", "left"][random.below(5)]} wait:${random.below(400)}`,
      )
    }
    if (chip.panel.busBytes === bytesBefore) break
    chip.run(start + ROUND_MS - chip.now)
  }
  return { chip, rounds }
}

for (const seed of [1, 2, 3]) {
  chipTest(`two minutes of play and stillness end in no freeze, on seed ${seed}`, async () => {
    const { chip, rounds } = playAndRest(await flashedUf2(board.id), seed)
    expect(rounds).toBe(ROUNDS)
    expect(chip.lastSleptAt).toBe(0)
    const bytes = chip.panel.busBytes
    press(chip, "left+right wait:300 down right wait:300")
    expect(chip.panel.busBytes).toBeGreaterThan(bytes)
    expect(chip.log).not.toMatch(/^!/m)
  })
}

chipTest("the same play freezes a Pico that has no cure", async () => {
  const uncured = entryPoint(board)
    .replace("stayAwake.start()", "")
    .replace("baud: 250", "baud: 115200")
  const { bytes } = await buildProgram(project, BOARD_ENTRY, new Map([[BOARD_ENTRY, uncured]]))
  const firmware = parseFirmware(chipFiles.firmware, "rp2040", "the firmware")
  const [uf2] = joinImage({ board, firmware, program: bytes, link: true })
  const frozen = [1, 2, 3].some((seed) => playAndRest(uf2.bytes, seed).rounds < ROUNDS)
  expect(frozen).toBe(true)
})
