import { expect, test } from "vitest"
import { startProfile } from "../../../sim/vm/meters"
import { goHome } from "../../../tools/testing/navigate"
import { opsByFunction } from "../../../sim/vm/profile"
import { soak } from "../../../tools/bench/soak"
import { withGame } from "../../support/custom-program"
import { playAndLeave } from "../../support/evening"
import { atHome, powerOn, simulator, TestHandheld } from "../../support/handheld"

const HOUR = 3_600_000

test("random pressing reaches every screen of the shell, with no panic and no dead end", () => {
  const { saves } = playAndLeave(atHome(), "2048", "left")
  // Random presses seldom get as far down Settings as Memory, or agree to a deletion, so the
  // third soak starts there.
  const neverRun = [1, 2, 3].map((seed) => {
    const handheld = powerOn({ launch: { seed }, saves: seed === 3 ? saves : undefined })
    const counts = startProfile(handheld.vm)
    if (seed === 3) {
      handheld.keys("right").pick("Settings").pick("Memory").keys("wait:2000")
      handheld.keys("right wait:200 ".repeat(3)).pick("Yes")
    }
    expect(soak([handheld], seed, seed === 3 ? 1 : 1.5 * HOUR).longestSlice).toBeLessThanOrEqual(
      4000,
    )
    return opsByFunction(counts, simulator.debug)
      .filter(({ path, ops }) => !ops && /^src\/shell\/(?!link\/|upkeep\/battery)/.test(path))
      .map(({ name }) => name)
      .filter((name) => name !== "inline")
  })
  expect(
    neverRun[0].filter((name) => neverRun.every((names) => names.includes(name))).sort(),
  ).toEqual([
    // This needs a power-on with Ask code.
    "enterPasscodeAfter",
    "fixSeeds",
    // The rest run only before the first picture.
    "listFound",
    "loadCatalogue",
    "loadPlayers",
    "loadPreferences",
    // These three are for a linked match.
    "setGameAside",
    "summaryOf",
    "takeGameBack",
    "takePowerOnButtons",
    "useLink",
    "usePlay",
    "useStore",
  ])
})

test("the soak notices a leak and a long slice", async () => {
  const program = await withGame(`import { Game } from "../../core/game"
    let leak: unknown[] = []
    function start(): number {
      leak = [leak, Buffer.alloc(100)]
      for (let i = 0; i < 600; i += 1) leak[2] = i
      return 0
    }
    const idle = (): number => 0
    export const game: Game = {
      id: "extra", title: "Extra", icon: hex\`010100\`, help: "", start, load: start, press: idle, tick: idle,
      save: (): number[] => [], draw: (): void => {},
    }`)
  const { heapGrowth, longestSlice } = soak([powerOn({ program })], 1, HOUR)
  expect(heapGrowth).toBeGreaterThan(0)
  expect(longestSlice).toBeGreaterThan(4000)
})

/** Ages the firmware, in jumps that its 32-bit microseconds can follow, then starts the program anew. */
function restartAt({ clock, vm }, age) {
  for (let left = age - 10_000; left > 0; left = age - 10_000 - clock.now) {
    const jump = Math.min(left, HOUR / 4)
    clock.now += jump
    for (const sleeper of clock.sleepers) sleeper.wakeAt += jump
    vm.wake()
  }
  clock.run(10_000)
  const image = vm.exports.malloc(simulator.bytes.length)
  vm.memory.set(simulator.bytes, image)
  vm.exports.jd_em_devs_deploy(image, simulator.bytes.length)
}

test("play is the same when the millisecond clock passes 2^31", () => {
  const script =
    "right wait:300 right wait:300 up wait:900 left wait:900 left+right wait:300 left wait:5000"
  const [young, old] = [HOUR, 2 ** 31 - 4500].map((age) => {
    const handheld = new TestHandheld({ launch: { seed: 1, trace: true }, expectErrors: true })
    restartAt(handheld, age)
    const start = handheld.clock.now
    handheld.on("log", (line) => expect(line).not.toMatch(/^!/))
    goHome(handheld.boot())
    const times = []
    handheld.on("frame", () => times.push(handheld.clock.now - start))
    handheld.keys(script)
    expect(handheld.shows("Game over")).toBe(true)
    expect(handheld.keys("wait:125000").panel.awake).toBe(false)
    return {
      trace: handheld.trace,
      saves: handheld.saves,
      times,
      tones: handheld.tones,
    }
  })
  expect(old).toEqual(young)
})
