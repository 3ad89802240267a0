// Starting games for two with no menu, for `brick run` and the test kit.
import { toText } from "../../lib/bytes"
import { quote, UserError } from "../../lib/errors"
import { type CableFaults, type LinkedPair, linkedPair, type Place } from "../../sim/host/cable"
import type { Handheld, Launch } from "../../sim/host/handheld"
import { Rival } from "../../src/core/contract"
import { buildSimulator, type BuiltProgram } from "../build/program"
import { MANIFEST, type Project } from "../project"

/** Each way. At this delay a call still goes through, though the match keeps losing the link. */
export const MAX_DELAY_MS = 1000
const START_LIMIT_MS = 60_000

/** The simulator, able to start a match over the link too if the project has one. */
export function buildForTwo(project: Project): Promise<BuiltProgram> {
  return buildSimulator(project, undefined, project.link ? "src/main-two.ts" : undefined)
}

export function requireLink({ link }: Project): void {
  if (!link) throw new UserError(`two handhelds need the cable. Set "link" to true in ${MANIFEST}.`)
}

/**
 * Links two handhelds, and runs them until both show the launch's game. The first calls, and the
 * second accepts. Packets are lost only from then on, so that the same keys meet the same start.
 */
export function openMatch<H extends Handheld>(
  launch: Launch,
  make: (place: Place, launch: Launch) => H,
  faults: CableFaults = {},
): LinkedPair<H> {
  const { seed } = launch
  const pair = linkedPair((place) => make(place, { ...launch, side: place.number - 1 }), {
    delayMs: faults.delayMs,
    seed,
  })
  const started = new Set<Handheld>()
  const showing = new Set<Handheld>()
  for (const handheld of pair.handhelds) {
    handheld.on("game", () => started.add(handheld))
    handheld.on("frame", () => started.has(handheld) && showing.add(handheld))
  }
  if (!pair.handhelds[0].clock.run(START_LIMIT_MS, () => showing.size === 2)) {
    throw new UserError(`the two handhelds did not start ${quote(launch.game)}.`)
  }
  pair.cable.faults = faults
  return pair
}

/** Throws if the launch's game cannot be played as asked. `ways` says how to ask for each `Rival`. */
export function throwOnWrongRival(handheld: Handheld, { game }: Launch, ways: string[]): void {
  let rivals: Rival[] | undefined
  handheld.on("message", ({ topic, data }) => {
    if (topic === "brick/rivals") rivals = JSON.parse(toText(data)) as Rival[]
  })
  handheld.on("yielded", () => {
    if (!rivals) return
    if (rivals.every((rival) => rival === Rival.None)) {
      throw new UserError(
        `${quote(game)} is a game for one. A game for two has "rivals" in its game.ts.`,
      )
    }
    const offered = rivals.map((rival) => ways[rival]).join(" or ")
    throw new UserError(`${quote(game)} cannot be played that way. Its "rivals" allow ${offered}.`)
  })
}
