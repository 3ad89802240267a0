import { expect, it } from "vitest"
import { linkedPair } from "../../sim/host/cable"
import { LiveHandheld } from "../../sim/host/live-handheld"
import { showsText } from "../../tools/testing/read-screen"
import { traceGames } from "../../tools/run/trace"
import { project } from "../support/handheld"
import { firmware, Player } from "../support/player"

function in2048() {
  const handheld = new LiveHandheld({ ...firmware, launch: { game: "2048", trace: true } })
  const lines = []
  traceGames(handheld, project, (position) => lines.push(position))
  return { handheld, moves: () => lines.length - 1 }
}

it("counts every tap that comes at one instant, even before the program has started", () => {
  const { handheld, moves } = in2048()
  for (const button of ["left", "right", "right", "up", "down", "down"] as const) {
    handheld.keypad.tap(button)
  }
  handheld.catchUp()
  expect(moves()).toBe(6)
})

it.each([0, 16, 50, 100])(
  "loses no tap of a run through the menus into a game, %i ms apart",
  (ms) => {
    const handheld = new LiveHandheld({ ...firmware, launch: { trace: true } })
    const lines = []
    traceGames(handheld, project, (position) => lines.push(position))
    handheld.run(4000)
    for (const button of "right right down down right right left down".split(" ")) {
      handheld.keypad.tap(button)
      handheld.run(ms)
    }
    handheld.run(2000)
    expect(lines).toHaveLength(3)
  },
)

it("keeps up with a key's auto-repeat", () => {
  const { handheld } = in2048()
  handheld.boot()
  for (let repeat = 0; repeat < 100; repeat++) {
    handheld.keypad.tap("left")
    handheld.run(33)
  }
  expect(handheld.keypad.isIdle).toBe(true)
})

it("still takes two opposite buttons held together for the pause pair", () => {
  const player = new Player().pick("2048").pick("New game")
  player.keypad.set("left", true)
  player.keypad.set("right", true)
  player.run(300)
  expect(player.shows("Paused")).toBe(true)
})

it.each(["Tail Bite", "Snake II", "2048", "The Dragon"])(
  "pauses %s when put down, and leaves menus as they are",
  (title) => {
    const player = new Player().pick(title)
    player.putDown()
    expect(player.shows("New game", "inverse")).toBe(true)
    player.pick("New game").keys("down wait:300")
    for (let time = 0; time < 2; time++) {
      player.putDown()
      expect(player.shows("Paused")).toBe(true)
    }
  },
)

it("pauses a game that starts after it was put down, as one that was just chosen does", () => {
  const player = new Player().pick("Snake II")
  player.keypad.tap("right")
  player.clock.run(1000, () => player.seen.recording && player.keypad.isIdle)
  player.putDown()
  expect(player.keys("wait:600").shows("Paused")).toBe(true)
  expect(player.keys("wait:1000 left wait:1000").shows("Paused")).toBe(false)
})

it("pauses a duel with the computer when put down", () => {
  const player = new Player().pick("Duel").pick("Vs computer").keys("wait:1500")
  player.putDown()
  expect(player.keys("wait:20000").shows("Paused")).toBe(true)
})

it("pauses a duel by cable, and again if the other player resumes it meanwhile", () => {
  const { handhelds } = linkedPair((place) => new Player(undefined, 1, place))
  const [anna, ben] = handhelds
  anna.keys("wait:2000").pick("Duel").pick("Play by link").keys("wait:1000")
  ben.keys("right wait:1500")
  const arePaused = () => handhelds.map((player) => player.shows("Paused") && player.shows("Quit"))
  for (const player of handhelds) player.putDown()
  anna.run(20_000)
  expect(arePaused()).toEqual([true, true])

  anna.pick("Continue").putDown()
  ben.pick("Continue").run(20_000)
  expect(arePaused()).toEqual([true, true])
})

it("holds a button until the last key on it is let go, and counts each key's press", () => {
  const { handheld, moves } = in2048()
  handheld.boot().run(300)
  for (const key of ["ArrowLeft", "KeyA"]) handheld.keypad.set("left", true, key)
  handheld.catchUp()
  const edges = []
  handheld.on("buttons", ({ down }) => edges.push(down))
  for (const key of ["ArrowLeft", "KeyA"]) {
    expect(edges).toEqual([])
    handheld.keypad.set("left", false, key)
    handheld.catchUp()
  }
  expect([moves(), edges]).toEqual([2, [false]])
})

it("opens the contrast when it is switched on with Up held", () => {
  const handheld = new LiveHandheld({ ...firmware, holding: "up" })
  handheld.run(2500)
  expect(showsText(handheld.frame, "Contrast")).toBe(true)
})
