import type { Rig } from "../rigs/rig"
import type { Stage } from "../rigs/stage"
import { type PausedGame, usedSaves } from "../saves"
import { withLongestSnake } from "./longest-snake"
import { type Leg, routeOf } from "./route"
import { type TimedPress, Tourist } from "./tourist"

export interface WalkOptions {
  /** The whole route if left out. */
  legs?: Leg[]
  /** From `powerOnUsed`, for a caller who wants to watch it too. */
  rig?: Rig
  profiles?: (scene: string) => boolean
}

/** Time for the roles to bind, so that the first press is heard. */
const GREETING_MS = 700

/** Cuts short the greeting of a handheld that has just been switched on. */
export function comeHome(tourist: Tourist): void {
  const { rig } = tourist
  rig.runUntil(() => rig.frames.some(({ bytes }) => bytes))
  rig.run(GREETING_MS)
  tourist.place = "Front door"
  tourist.press("skip the greeting", "right", { shows: "SELECT>" })
}

/** A handheld on which a paused game has just been continued, and is still holding still. */
export function continueGame<R extends Rig>(stage: Stage<R>, paused: PausedGame): R {
  const rig = stage.powerOn(usedSaves([paused]))
  const tourist = new Tourist(rig)
  comeHome(tourist)
  tourist.press("open", "right")
  tourist.pick("Continue")
  return rig
}

/** A handheld that has been used, with the paused games that the tour needs. */
export function powerOnUsed<R extends Rig>(stage: Stage<R>): R {
  const saves = usedSaves(routeOf(stage.project).flatMap(({ paused }) => paused?.() ?? []))
  return stage.powerOn(stage.project.games.has("snake") ? withLongestSnake(saves) : saves)
}

export function walkTour(stage: Stage, options: WalkOptions = {}): TimedPress[] {
  const { rig = powerOnUsed(stage), legs = routeOf(stage.project), profiles } = options
  const tourist = new Tourist(rig, profiles)
  tourist.hasLink = stage.project.link
  comeHome(tourist)
  for (const leg of legs) {
    tourist.place = leg.place
    leg.walk(tourist)
  }
  return tourist.timed
}
