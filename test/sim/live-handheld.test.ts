import { expect, it } from "vitest"
import type { Saves } from "../../sim/saves/flash-store"
import { LiveHandheld } from "../../sim/host/live-handheld"
import { shareSaves } from "../../sim/saves/shared-saves"
import { traceGames } from "../../tools/run/trace"
import { firmware, Player } from "../support/player"

function in2048() {
  const handheld = new LiveHandheld({ ...firmware, launch: { game: "2048", trace: true } })
  const lines = []
  traceGames(handheld, (position) => lines.push(position))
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

it("does not undo what another handheld has saved in the same place", () => {
  let kept: Saves = new Map()
  const place = { read: () => new Map(kept), write: (saves) => (kept = saves) }
  const [first, second] = [new Player(), new Player()]
  for (const player of [first, second]) shareSaves(player, place)
  first.pick("2048").pick("New game").putDown()
  second.pick("Snake II").pick("New game").putDown()
  expect(kept.get("42048")).toEqual(first.saves.get("42048"))
  expect([...kept.keys()]).toEqual(expect.arrayContaining(["42048", "4snake"]))
})
