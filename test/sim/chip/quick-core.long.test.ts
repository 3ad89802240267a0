import { RP2040 } from "rp2040js"
import { expect, test } from "vitest"
import { FlashCache } from "../../../sim/chip/flash-cache"
import { QuickCore } from "../../../sim/chip/quick-core"
import { Random } from "../../../src/core/random"

const [FLASH, RAM] = [0x10000000, 0x20000000]
const CODE = FLASH + 0x2000
const SPAN = 2048
const EDGES = [0, 1, 2, 4, 31, 32, 33, 255, 256, 0x7fffffff, 0x80000000, 0xffffffff]

test("every instruction that it runs has the result and the cycles that rp2040js gives", () => {
  const random = new Random(1)
  const word = () => random.below(0x10000) * 0x10000 + random.below(0x10000)
  const kinds = [
    word,
    () => EDGES[random.below(EDGES.length)],
    () => RAM + 256 + 4 * random.below(64),
    () => FLASH + random.below(256),
  ]
  const [ours, theirs] = [new RP2040(), new RP2040()]
  for (let at = 0; at < SPAN; at++) {
    ours.sram[at] = theirs.sram[at] = ours.flash[at] = theirs.flash[at] = random.below(256)
  }
  const noCache = Object.assign(new FlashCache(), { touch() {} })
  const quick = new QuickCore(ours, noCache, [], FLASH + SPAN)
  const stateOf = ({ core }, cycles) => [cycles, core.APSR, ...core.registers].join()

  let ran = 0
  for (let trial = 0; trial < 4 * 0x10000; trial++) {
    const op = trial & 0xffff
    const registers = Array.from({ length: 13 }, () => kinds[random.below(kinds.length)]())
    const [link, flags, second] = [word(), word(), 0xf000 + random.below(0x1000)]
    for (const { core, flashView } of [ours, theirs]) {
      core.registers.set([...registers, RAM + 512, link, CODE])
      core.APSR = flags
      flashView.setUint32(CODE - FLASH, op + second * 0x10000, true)
    }
    const cycles = quick.run(1, -1)
    ran += quick.instructions
    // An instruction that it leaves to rp2040js must have changed nothing.
    const [got, wanted] = [
      stateOf(ours, cycles),
      stateOf(theirs, cycles && theirs.core.executeInstruction()),
    ]
    if (got !== wanted) expect(got, op.toString(16)).toBe(wanted)
    if (op % 256 === 255) expect(Buffer.compare(ours.sram, theirs.sram), op.toString(16)).toBe(0)
  }
  expect(ran).toBeGreaterThan(2 * 0x10000)
})
