import { expect } from "vitest"
import { Chip } from "../../sim/chip/chip"
import { blankFlash, withUf2 } from "../../sim/chip/flash-memory"
import { loadBoard } from "../../tools/boards/load"
import { compile } from "../../tools/build/compiler"
import { parseFirmware } from "../../tools/flash/firmware"
import { joinImage } from "../../tools/flash/image"
import { chipFiles, chipTest } from "../support/chip"
import { runToEnd } from "../support/compilers"

// It logs a hash of each function's results. It never sleeps for long, which could freeze the firmware.
const GAME = `import { sleep } from "@devicescript/core"
const { sin, cos, tan, atan, exp, log, log2, sqrt, cbrt } = Math
const uses: ((x: number) => unknown)[] = [sin, cos, tan, atan, exp, log, log2, sqrt, cbrt,
  (x) => x ** 1.7, (x) => x ** -3, (x) => (x * 1e12) % 7.3, (x) => x.toFixed(12), (x) => parseFloat(x + "e-9px"),
  (x) => JSON.stringify(["é", 1 / x])]
for (const use of uses) {
  let hash = 0
  for (let n = 1; n <= 8; n++) {
    for (const letter of String(use((n * n * n) / 37))) hash = (hash * 31 + letter.charCodeAt(0)) | 0
    await sleep(0)
  }
  console.log(hash)
}
console.log("end")`

chipTest("the emulated Pico gets the same bits from the library as the desktop's VM", async () => {
  const sources = new Map([
    ["src/main.ts", 'import "../games/game"'],
    ["games/game.ts", GAME],
  ])
  const { bytes: program } = await compile(sources, "src/main.ts")
  const board = await loadBoard("pico-5110")
  const firmware = parseFirmware(chipFiles.firmware, "rp2040", "the firmware")
  const [uf2] = joinImage({ board, firmware, program, link: false })
  const chip = new Chip({
    board,
    bootRom: chipFiles.bootRom,
    flash: withUf2(blankFlash(), uf2.bytes),
  })
  chip.skipsIdleTurns = false
  while (chip.now < 20_000 && !chip.log.includes("> end")) chip.run(200)
  const lines = [...chip.log.matchAll(/^> (.*)$/gm)].map(([, line]) => line)
  expect(lines).toEqual([...runToEnd(program).lines, "end"])
})
