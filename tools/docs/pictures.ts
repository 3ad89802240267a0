// Makes the README's pictures by playing the real program: `npm run pictures`.
import { join } from "node:path"
import { Film } from "../../sim/replays/film"
import type { Frame } from "../../sim/host/frame"
import { toGif } from "../../sim/replays/gif"
import { Handheld, type Launch } from "../../sim/host/handheld"
import { goHome, pick, press } from "../testing/navigate"
import { towardsFood } from "../bench/ordinary-play"
import { buildSimulator } from "../build/program"
import { loadVm } from "../build/vm-binary"
import { writeWhole } from "../files"
import { PACKAGE_ROOT } from "../paths"
import { loadProject } from "../project"
import { launchOf } from "../run/modes"
import { toPng } from "../run/png"
import type { Position } from "../run/position"
import { traceGames } from "../run/trace"

const COMET_STILL_SWEEPS = 7
const COMET_FILM_SWEEPS = 12

const MANCALA_OPENING = "right right up wait:2000 right up wait:9000 left left up wait:9000"
const HALF_FOUND = {
  cards: [3, 0, 7, 5, 1, 9, 2, 6, 0, 4, 8, 5, 3, 9, 7, 1, 4, 2, 8, 6],
  matched: [1, 8, 3, 11, 9, 16, 2, 14],
  score: 350,
}

const project = loadProject(PACKAGE_ROOT)
const { bytes } = await buildSimulator(project)

function powerOn(launch: Launch): Handheld {
  return new Handheld({ vm: loadVm(), program: bytes, launch: { ...launch, trace: true } })
}

function screenAfter(launch: Launch, keys: string): Frame {
  const handheld = powerOn(launch).boot()
  press(handheld, keys)
  return handheld.frame
}

/** Steers for the food until `done` holds. */
function feed(handheld: Handheld, done: (position: Position) => boolean): void {
  let position: Position = {}
  traceGames(handheld, project, (latest) => (position = latest))
  while (!done(position) && !position.over) {
    const last = position
    handheld.clock.run(1000, () => position !== last)
    press(handheld, towardsFood(position))
  }
}

/** Holds the trigger, and sweeps up and down. */
function flying(sweeps: number): string {
  const sweep = "hold:up wait:350 release:up wait:300 hold:down wait:350 release:down wait:300 "
  return `hold:right ${sweep.repeat(sweeps)}`
}

function stills(): Frame[] {
  const home = powerOn({ seed: 1 }).boot()
  press(home, "wait:1000")
  const logo = home.frame
  goHome(home)
  press(home, "down wait:1000")
  const snake = powerOn(launchOf(project, "snake", 4)).boot()
  feed(snake, ({ bonus, score }) => Boolean(bonus) && Number(score) >= 50)
  return [
    logo,
    home.frame,
    screenAfter(launchOf(project, "comet", 1), flying(COMET_STILL_SWEEPS)),
    snake.frame,
    screenAfter(launchOf(project, "2048", 3), `${"left down right down ".repeat(36)} wait:300`),
    screenAfter(launchOf(project, "mancala", 1), MANCALA_OPENING),
    screenAfter(
      launchOf(project, "pairs-fuse", 1, HALF_FOUND),
      "wait:20000 up down right wait:300",
    ),
    screenAfter(launchOf(project, "dragon", 1), "wait:300"),
  ]
}

function film(): Uint8Array {
  const handheld = powerOn({ seed: 4 })
  const shots = new Film(handheld)
  press(handheld.boot(), "wait:1800")
  for (const item of ["Play as guest", "Proceed", "Comet", "New game"]) {
    pick(handheld, item)
    press(handheld, "wait:300")
  }
  press(handheld, flying(COMET_FILM_SWEEPS))
  return toGif(shots.shots(), 4)
}

writeWhole(join(PACKAGE_ROOT, "docs/pictures/screens.png"), toPng(stills(), 3, 4))
writeWhole(join(PACKAGE_ROOT, "docs/pictures/play.gif"), film())
