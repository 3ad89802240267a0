import { readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { Chip } from "../../sim/chip/chip"
import { blankFlash, withUf2 } from "../../sim/chip/flash-memory"
import { buildBoard } from "../../tools/boards/build"
import { loadBoard } from "../../tools/boards/load"
import { parseFirmware } from "../../tools/flash/firmware"
import { joinImage } from "../../tools/flash/image"
import { PACKAGE_ROOT } from "../../tools/paths"
import { loadProject } from "../../tools/project"
import { chipFilesFromEnv } from "../../tools/bench/chip"
import { press } from "../../tools/testing/navigate"
import { brick, scratchFolder } from "./brick"
import { showsText } from "../../tools/testing/read-screen"

export const chipFiles = chipFilesFromEnv()

const HOUR = 3_600_000

/** A test on the emulated Pico. It takes up to some minutes, where it can run at all. */
export function chipTest(name: string, body: () => Promise<void>) {
  test(name, { timeout: HOUR }, async ({ skip }) => {
    skip(!chipFiles, "set BRICK_FIRMWARE and BRICK_BOOTROM to emulate a Pico; see docs/flashing.md")
    await body()
  })
}

/** The very file that a user would put on the board. */
export async function flashedUf2(board: string, options: string[] = [], cwd?: string) {
  const out = join(scratchFolder(), "brick.uf2")
  const firmware = process.env.BRICK_FIRMWARE
  const result = await brick(
    ["flash", "--board", board, "--firmware", firmware, "--out", out, ...options],
    { cwd },
  )
  expect(result.stderr).toBe("")
  return readFileSync(out)
}

/** An emulated Pico that holds a board's program, and any saves, about to be switched on. */
export async function chipWith(
  id: string,
  { saves = undefined, fields = {}, project = loadProject(PACKAGE_ROOT), ...options } = {},
) {
  const board = { ...(await loadBoard(id)), ...fields }
  const { bytes: program } = await buildBoard(project, board)
  const firmware = parseFirmware(chipFiles.firmware, "rp2040", "the firmware")
  const [uf2] = joinImage({ board, firmware, program, link: true, saves })
  const flash = withUf2(blankFlash(), uf2.bytes)
  return new Chip({ board, bootRom: chipFiles.bootRom, flash, ...options })
}

/** Picks as the benchmark does, but with waits that suit a chip's slow panels. Returns the keys used. */
export function pick(handheld, item: string) {
  const shows = (text: string, font: string) => showsText(handheld.frame, text, font)
  let script = ""
  for (let tries = 0; tries < 12; tries++) {
    const isThere = shows(item, "inverse") || (shows(item, "bold") && shows("^", "tiny"))
    const keys = isThere ? "right wait:400 " : "down wait:60 "
    press(handheld, keys)
    script += keys
    if (isThere) return script
  }
  throw new Error(`no "${item}" to pick on\n${handheld.frame}`)
}
