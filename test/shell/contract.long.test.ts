import { describe, expect, test } from "vitest"
import { goHome } from "../../tools/testing/navigate"
import { withGame } from "../support/custom-program"
import { ADA_CODE, logOut, playAndLeave, signUp } from "../support/evening"
import { atHome, powerOn, TestHandheld } from "../support/handheld"

/** Left and Right move. Up unlocks a level, and Down makes drawing slow. Its state: x, ticks, drawings, saves. */
const source = (more = "", options = "") => `
  import { sleep } from "@devicescript/core"
  import { Buttons, Game, isHeld, Key, playing } from "pocket-brick"
  let state: number[]
  let isSlow: boolean
  function tick(held: number): void {
    state[0] = state[0] + +isHeld(held, Key.Right) - +isHeld(held, Key.Left)
    state[1] = state[1] + 1
  }
  function press(key: Key): void {
    if (key === Key.Up) playing.kept[0] = 2
    if (key === Key.Down) isSlow = true
  }
  async function draw(): Promise<void> {
    state[2] = state[2] + 1
    if (isSlow) await sleep(70)
  }
  export const game: Game = {
    id: "extra", title: "Extra", icon: hex\`010101\`, help: "",
    buttons: Buttons.Hold, frameRate: 30, keeps: [1],
    options: [{ name: "Stage", values: ["One", "Two", "Three"], unlocked: (kept: number[]): number => kept[0] }${options}],
    start: (): void => { state = [0, 0, 0, 0] },
    load: (saved: number[]): void => { state = saved.slice() },
    save: (): number[] => { state[3] = state[3] + 1; return state.slice() },
    tick, press, draw, ${more}
  }`

const few = { stories: [], link: false }
const program = await withGame(source(), few)
const second = await withGame(
  source(
    "version: 1, migrate: (old: number[], version: number): number[] => [old[0] * 100 + version, 0, 0, 0]",
    ', { name: "Size", values: ["S", "L"], since: 1 }',
  ),
  { ...few, start: "extra" },
)

/** Plays, pauses, and reads the state that Continue loads. */
function stateAfter(keys: string) {
  const handheld = powerOn({ program, launch: { game: "extra" } })
  let state
  handheld.on("game", (report) => (state = report.state))
  handheld.keys(`${keys} pause wait:500 right wait:100`)
  const [x, ticks, drawings, saves] = state
  return { x, ticks, drawings, saves }
}

describe("an action game", () => {
  test("is told of a button for as long as it is held", () => {
    expect(stateAfter("wait:10 hold:left wait:1000 release:left wait:500").x).toBe(-30)
  })

  test("is told of a tap that fell between two ticks", () => {
    expect(stateAfter("wait:105 hold:right wait:15 release:right wait:200").x).toBe(1)
  })

  test("keeps its speed when drawing is slow, and misses drawings instead", () => {
    const quick = stateAfter("up wait:9950")
    const slow = stateAfter("down wait:9950")
    expect(quick.ticks).toBe(300)
    expect(quick.ticks - slow.ticks).toBeLessThanOrEqual(2)
    expect(slow.drawings).toBeLessThan(150)
    expect(slow.drawings).toBeGreaterThan(90)
  })

  test("is not saved for a press", () => {
    expect(stateAfter("left right up left right").saves).toBe(stateAfter("wait:300").saves)
  })

  test("stays awake while a button is held", () => {
    const handheld = powerOn({ program, launch: { game: "extra" } }).keys("hold:left wait:130000")
    expect([handheld.panel.awake, handheld.writes]).toEqual([true, 0])
  })
})

test("kept data is each player's own, outlasts the power, and is written only when it changes", () => {
  const first = playAndLeave(atHome({ program }), "Extra", "up")
  const kept = first.saves.get("k4extra")
  const writes = first.writes
  first.pick("Extra").pick("Continue").keys("up pause wait:500")
  expect([first.writes - writes, first.saves.get("k4extra")]).toEqual([1, kept])

  const guest = powerOn({ program, saves: first.saves }).keys("right").pick("Extra")
  expect(guest.pick("Stage").shows("Stage: Two")).toBe(true)
  expect(guest.pick("Stage").shows("Stage: One")).toBe(true)
  goHome(guest)
  const ada = signUp(logOut(guest), "ADA", ADA_CODE).pick("Extra").pick("Stage")
  expect([ada.shows("One"), ada.shows("Two")]).toEqual([true, false])
})

test('with "start" the game opens at power-on, and migrates what its older version paused', () => {
  const first = playAndLeave(
    atHome({ program }),
    "Extra",
    "wait:1000 hold:right wait:100 release:right",
  )
  let before
  first
    .on("game", ({ state }) => (before = state))
    .pick("Extra")
    .pick("Continue")
  const reports = []
  const handheld = new TestHandheld({ program: second, saves: first.saves })
  handheld.on("game", (report) => reports.push(report)).run(1000)
  expect(before[0]).toBeGreaterThan(0)
  expect(reports).toMatchObject([
    { event: "load", player: "Guest", state: [before[0] * 100, 0, 0, 1] },
  ])
})

test("a fraction that a save would cut is an error in the log", async () => {
  const drifts = source().replace("state[1] = state[1] + 1", "state[1] = 2.5")
  const program = await withGame(drifts, few)
  const handheld = powerOn({ program, launch: { game: "extra" }, expectErrors: true })
  const faults = []
  handheld.on("fault", (fault) => faults.push(fault)).keys("wait:100 pause wait:500")
  expect(faults.join()).toContain("2.5 is saved as 2: a save holds only 32-bit integers.")
})

test("tables of top scores that only the running game can count have their limit too", async () => {
  const counted = "const MANY: string[] = []; while (MANY.length < 11) MANY.push('A')"
  const many = source()
    .replace("export const game", `${counted}\nexport const game`)
    .replace('values: ["One", "Two", "Three"]', "values: MANY, ownScores: true")
  const handheld = new TestHandheld({ program: await withGame(many, few), expectErrors: true })
  const faults = []
  handheld.on("fault", (fault) => faults.push(fault)).run(2000)
  expect(faults.join()).toContain("extra has 11 tables of top scores. The limit is 10.")
})
