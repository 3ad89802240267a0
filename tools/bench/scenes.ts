import type { Handheld, Launch } from "../../sim/host/handheld"
import type { Button } from "../../sim/jacdac/controls"
import type { BoardHandheld } from "../../sim/panels/board-handheld"
import { NO_CELL } from "../../src/games/snake/shared/field"
import { SnakeTwo } from "../../src/games/snake/snake-two/rules"
import type { Project } from "../project"
import { launchOf } from "../run/modes"
import { HEADINGS } from "../run/snake-positions"
import { storyName } from "../story/compile"
import { type Burst, Meter } from "./meter"
import { goHome, pick, press } from "./navigate"
import { showsText } from "./read-screen"
import { TOUR, tourBody, tourHeading } from "./tour"

// What is played on a board's own program, to count its ops and bus bytes.

export interface Stage {
  project: Project
  /** A handheld that has just shown its first picture. */
  powerOn(launch?: Launch): Promise<BoardHandheld>
}

const SNAKE_STEPS = 41
const STORY_PRESSES = 150

/** The steps of a snake that tours the field. There is no food, so it keeps its length. */
export async function snakeSteps(stage: Stage, mode: string, length: number): Promise<Burst[]> {
  const launch = launchOf(stage.project, mode, 1, { body: tourBody(length) })
  const starved = new SnakeTwo()
  starved.load(launch.state ?? [])
  starved.food = NO_CELL
  const handheld = await stage.powerOn({ ...launch, state: starved.save() })
  return new Meter(handheld).framesDuring(() => {
    for (let step = 0; step < SNAKE_STEPS; step++) {
      const turn = HEADINGS[tourHeading(TOUR[(length - 1 + step) % TOUR.length])] as Button
      const sent = handheld.busBytes
      press(handheld, turn)
      handheld.clock.run(1000, () => handheld.busBytes > sent)
      handheld.run(20)
    }
  })
}

/** Full boards on which nearly every tile moves, with few merges and with many. */
const HARD_BOARDS: [Button, number[]][] = [
  ["left", [2, 2, 4, 8, 16, 16, 32, 64, 128, 128, 256, 512, 4, 4, 8, 16]],
  ["up", [2, 4, 8, 16, 2, 4, 8, 16, 32, 64, 128, 256, 32, 64, 128, 256]],
]

/** For each hard move: the press with its first frame, then the frames that follow. */
export async function moves2048(stage: Stage): Promise<Burst[][]> {
  const moves = []
  for (const [key, board] of HARD_BOARDS) {
    const handheld = await stage.powerOn(
      launchOf(stage.project, "2048", 1, { board, score: 98_765 }),
    )
    moves.push(
      new Meter(handheld).framesDuring(() => {
        handheld.hold(key)
        handheld.run(300)
      }),
    )
  }
  return moves
}

/** Turns to every page of the handheld's own texts and of each game's help, forwards and back. */
export function readEveryPage(
  handheld: Handheld,
  titles: string[],
  turn: (key: Button) => void,
): void {
  const read = (item: string): void => {
    pick(handheld, item)
    let pages = 0
    for (; showsText(handheld.frame, "MORE>", "tiny"); pages++) turn("down")
    for (; pages > 0; pages--) turn("up")
    goHome(handheld)
  }
  goHome(handheld)
  for (const item of ["About", "Help"]) {
    press(handheld, "left wait:200")
    read(item)
  }
  for (const title of titles) {
    pick(handheld, title)
    read("Help")
  }
}

/** For each page turned in each story: the turn itself, then the drawing ahead of the page after. */
export async function storyTurns(stage: Stage): Promise<Burst[]> {
  const turns: Burst[] = []
  for (const story of stage.project.stories) {
    const handheld = await stage.powerOn(launchOf(stage.project, storyName(story), 1))
    const meter = new Meter(handheld)
    press(handheld, "wait:1000")
    for (let presses = 0; presses < STORY_PRESSES; presses++) {
      const isProse = showsText(handheld.frame, "MORE>", "tiny")
      const work = meter.during(() => {
        handheld.hold("right")
        handheld.run(100)
      })
      handheld.release("right")
      handheld.run(700)
      if (isProse) turns.push(...work)
    }
  }
  return turns
}

/** What ten seconds at the home screen cost. */
export async function stillness(stage: Stage): Promise<Burst> {
  const handheld = await stage.powerOn()
  goHome(handheld)
  const bursts = new Meter(handheld).during(() => handheld.run(10_000))
  const perSecond = (field: keyof Burst): number =>
    bursts.reduce((sum, burst) => sum + burst[field], 0) / 10
  return { ops: perSecond("ops"), busBytes: perSecond("busBytes") }
}
