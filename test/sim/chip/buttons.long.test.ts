import { expect } from "vitest"
import { Random } from "../../../src/core/random"
import { onChip } from "../../../tools/bench/rigs/stage"
import { Tourist } from "../../../tools/bench/tour/tourist"
import { comeHome, powerOnUsed } from "../../../tools/bench/tour/walk"
import { loadBoard } from "../../../tools/boards/load"
import { chipFiles, chipTest } from "../../support/chip"
import { project } from "../../support/handheld"

async function inSettings() {
  const rig = powerOnUsed(await onChip(project, await loadBoard("pico-oled"), chipFiles))
  const tourist = new Tourist(rig)
  comeHome(tourist)
  tourist.pick("Settings", { way: "up" })
  return rig
}

/** Moves a contact, which then bounces for 5 ms: up to 100 times, at random. */
function bounce(rig, random: Random, last: "hold" | "release", button = "down") {
  const other = last === "hold" ? "release" : "hold"
  const longestUs = 50 + random.below(1000)
  for (const end = rig.now + 5; rig.now < end;) {
    for (const edge of [last, other]) {
      rig[edge](button)
      rig.run((25 + random.below(longestUs)) / 1000, true)
    }
  }
  rig[last](button)
}

chipTest("a press on a still screen is heard within a millisecond or two", async () => {
  const rig = await inSettings()
  const random = new Random(1)
  const delays = Array.from({ length: 20 }, () => {
    rig.run(100 + random.below(9000) / 1000)
    const closedAt = rig.now
    new Tourist(rig).tap("down", true)
    return rig.presses.at(-1).at - closedAt
  })
  expect(Math.min(...delays)).toBeGreaterThan(0)
  expect(delays.sort((a, b) => a - b)[17]).toBeLessThan(2)
})

chipTest("a bouncing contact gives one press, repeats while held, and never sticks", async () => {
  const rig = await inSettings()
  const repeats = rig.watch(/ui\/input/, /^takeRepeat$/)
  const random = new Random(2)
  for (let tap = 0; tap < 40; tap++) {
    const isHeld = tap % 8 === 3
    const [pressesBefore, repeatsBefore] = [rig.presses.length, repeats.length]
    bounce(rig, random, "hold")
    rig.run(isHeld ? 460 : 30 + random.below(60))
    bounce(rig, random, "release")
    rig.run(isHeld ? 200 : 50 + random.below(50))
    expect(rig.presses.length - pressesBefore, `tap ${tap}`).toBe(1)
    expect(repeats.length - repeatsBefore, `tap ${tap}`).toBe(isHeld ? 1 : 0)
  }
})

chipTest("a touch too short for the gamepad to see is one press, and is let go", async () => {
  const rig = await inSettings()
  const repeats = rig.watch(/ui\/input/, /^takeRepeat$/)
  const before = rig.presses.length
  for (let touch = 0; touch < 3; touch++) {
    rig.hold("down")
    rig.run(1.5, true)
    rig.release("down")
    rig.run(503)
  }
  expect([rig.presses.length - before, repeats.length]).toEqual([3, 0])
})

chipTest("a tap is one press while long work delays the buttons' news", async () => {
  const rig = powerOnUsed(await onChip(project, await loadBoard("pico-5110"), chipFiles))
  const tourist = new Tourist(rig)
  comeHome(tourist)
  tourist.pick("The Deep Bell")
  tourist.pick("New game", { way: "up" })
  tourist.press("turn a page", "right")
  const random = new Random(3)
  // Left pauses the story, which saves it, and then goes on with it, which loads it.
  for (let tap = 0; tap < 60; tap++) {
    const before = rig.presses.length
    bounce(rig, random, "hold", "left")
    rig.run(20 + random.below(40), true)
    bounce(rig, random, "release", "left")
    rig.run(250 + random.below(9000) / 1000)
    expect(rig.presses.length - before, `tap ${tap}`).toBe(1)
  }
})
