import { existsSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { parseSaves } from "../../lib/saves/saves-file"
import { writeWhole } from "../../tools/files"
import { brick, scratchFolder } from "../support/brick"
import { powerOn, simulator } from "../support/handheld"
import { releasedFixtures, shortened } from "../support/released"

const { read, copy, playedMoves, recordedMoves } = releasedFixtures("released-8493b30")
const saves = parseSaves(read("saves.json"), "saves.json")
const continued = JSON.parse(read("continued.json"))

test.each(["tail-bite", "snake", "2048", "comet", "dragon", "dungeon"])(
  "its replay of %s plays to the same moves",
  (name) => expect(playedMoves(name, simulator).map(shortened)).toEqual(recordedMoves(name)),
)

test.each(Object.keys(continued))("its paused %s goes on from the same picture", (title) => {
  const handheld = powerOn({ saves }).keys("right wait:300")
  handheld.pick(title).pick("Continue").keys("wait:300")
  expect(handheld.frame.toString().trim().split("\n")).toEqual(continued[title].screen)
})

test("its top score is still there", () => {
  const handheld = powerOn({ saves }).keys("right wait:300").pick("2048").pick("Top scores")
  expect(handheld.shows("144")).toBe(true)
})

test("its project, with a game and a board of its own, builds, plays and passes its tests", async () => {
  const cwd = scratchFolder()
  copy("project", cwd)
  expect(await brick(["build"], { cwd })).toMatchObject({ status: 0, stderr: "" })
  expect(existsSync(join(cwd, "dist/lunch-box.devs"))).toBe(true)

  const keys = "wait:2500 hold:left wait:300 release:left wait:200"
  const run = await brick(["run", "--open", "catch", "--seed", "3", "--keys", keys], { cwd })
  expect(run).toEqual({ status: 0, stdout: read("project-screen.txt"), stderr: "" })
  expect(await brick(["test"], { cwd })).toMatchObject({ status: 0 })
})

/** A race to three, which drives a `GameForTwo` from a `Game`, as an author then had to. */
const RACE = `
  import { clearScreen, drawText, Ending, Game, GameForTwo, Key, Outcome, playing } from "pocket-brick"
  let places = [0, 0]
  let queued = Key.Left
  const race: GameForTwo = {
    title: "Race", icon: hex\`010101\`, help: "",
    start: (): void => { places = [0, 0] },
    press: (key: Key): boolean => { queued = key; return true },
    takeBack: (): void => { queued = Key.Left },
    move: (): Key => queued,
    computerMove: (): Key => Key.Left,
    step: (mine: Key, theirs: number): number => {
      places = [places[0] + +(mine === Key.Right), places[1] + +(theirs === Key.Right)]
      return 100
    },
    ending: (): Ending => (places[0] === 3 ? Ending.FirstWon : Ending.None),
    score: (): number => places[0],
    draw: async (): Promise<void> => { clearScreen(); drawText("Run", 10 * places[0], 0) },
    stop: (): void => {},
  }
  export const game: Game = {
    id: "race", title: race.title, icon: race.icon, help: race.help,
    start: (seed: number): number => { race.start(seed, false, 0); return 100 },
    press: (key: Key): void => { race.press(key) },
    tick: (): number => {
      const wait = race.step(race.move(), race.computerMove())
      playing.score = race.score()
      if (race.ending() === Ending.FirstWon) playing.outcome = Outcome.Won
      return wait
    },
    draw: async (whole: boolean): Promise<void> => await race.draw(whole),
    save: (): number[] => [...places, race.ending()],
    load: (state: number[]): number => { places = state.slice(0, 2); return 100 },
  }`

test("a game that uses its GameForTwo and Ending builds and plays", async () => {
  const cwd = scratchFolder()
  writeWhole(join(cwd, "devicescript.json"), '{ "games": ["./race"], "link": false }')
  writeWhole(join(cwd, "race/game.ts"), RACE)
  const run = await brick(["run", "--open", "race", "--trace", "--keys", "right wait:2000"], {
    cwd,
  })
  const states = ["0,0,3", "1,0,3", "2,0,3", "3,0,0"]
  const stdout = states.map((state) => `{"state":[${state}]}\n`).join("")
  expect(run).toEqual({ status: 0, stdout, stderr: "" })
})
