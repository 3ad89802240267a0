import { totalmem } from "node:os"
import { getHeapStatistics } from "node:v8"
import { unpackNumbers } from "../../src/core/numbers"
import { Random } from "../../src/core/random"
import type { Turn } from "../../src/games/story/rules"
import { Op, Word } from "../../src/games/story/table-rules"
import { firstPosition, loadPosition, type Position } from "../../src/games/story/value-rules"
import type { CompiledStory } from "./compile"
import type { Container } from "./inkjs"
import { STORY_LIMITS } from "./limits"
import { reachable } from "./listing"
import { knotOf } from "./pointers"
import { readAtRandom, type Readings } from "./readings"
import { essenceFinder } from "./relevance"
import { StateGraph } from "./state-graph"
import { type Finding, type Route, Tester } from "./tester"

export type { Finding }

export interface Exploration {
  states: number
  /** Whether every state was explored, under every roll of the dice. If not, there are `readings`. */
  complete: boolean
  readings?: Readings
  endings: Finding[]
  faults: Finding[]
  /** The choices after which no ending can be reached. */
  traps: Finding[]
  entered: Set<Container>
  largestSave: number
}

export interface Search {
  /** How many states may be kept. */
  bound?: number
  /** With one, a trap is a choice after which the ending in that knot is out of reach. */
  goal?: string
  /** How many random readings to add if the bound is hit. */
  readings?: number
  onProgress?: (states: number) => void
}

export const DEFAULT_BOUND = 200_000
/** So that stories with long turns, many choices or many-sided dice are bounded too. */
const WORK_A_STATE = 40_000
const LINKS_A_STATE = 24
const MAX_TURNS_A_STATE = 5000
const MAX_ROLLS = 12
const STATES_A_REPORT = 1000
/** Two saves as strings, their places in a Map and a list, the links, and room for those to grow. */
const BYTES_A_STATE = 2 * STORY_LIMITS.save + 200 + 20 * LINKS_A_STATE
/** A Map holds no more. */
const MAX_STATES = 2 ** 24

/** The highest bound that is sure to fit in this computer's memory. */
export function largestBound(): number {
  const machine = Math.min(totalmem(), process.constrainedMemory() || Infinity)
  const room = Math.min(machine, getHeapStatistics().heap_size_limit) * 0.75
  return Math.min(MAX_STATES, Math.floor(room / BYTES_A_STATE / 10_000) * 10_000)
}

/** Dice that show each combination in turn, as an odometer does. */
class EveryRoll extends Random {
  private readonly rolls: { value: number; sides: number }[] = []
  used = 0

  override below(sides: number): number {
    if (this.used++ >= MAX_ROLLS) return super.below(sides)
    return (this.rolls[this.used - 1] ??= { value: 0, sides }).value
  }

  /** Moves on to the next combination. Returns whether there is one. */
  next(): boolean {
    this.used = 0
    for (let last = this.rolls.at(-1); last; last = this.rolls.at(-1)) {
      if (++last.value < last.sides) return true
      this.rolls.pop()
    }
    return false
  }
}

/** Plays every choice and every roll, nearest first, until there is no room for more states. */
export function explore(story: CompiledStory, search: Search = {}): Exploration {
  return new Explorer(story, { bound: DEFAULT_BOUND, ...search }).run()
}

/** A state is the story just after a choice. */
class Explorer {
  private readonly tester: Tester
  private readonly essenceOf: (position: Position) => Position
  private readonly graph = new StateGraph()
  /** The position of each state that is yet to be played, packed. */
  private readonly waiting: (string | undefined)[] = []
  /** The states that end the story, or from which not every way was followed. */
  private readonly mayEnd: number[] = []
  /** After SEED_RANDOM not every roll can happen, so such a story is played with real dice. */
  private readonly isSeeded: boolean
  private complete = true

  constructor(
    private readonly story: CompiledStory,
    private readonly search: Search & { bound: number },
  ) {
    this.tester = new Tester(story)
    this.essenceOf = essenceFinder(story)
    this.isSeeded = story.ops.has(Op.Seed)
  }

  run(): Exploration {
    const { graph, tester, search } = this
    graph.add("", { parent: 0, choice: 0, place: 0, usesDice: false })
    this.waiting.push(tester.pack(firstPosition(tester.story.table, 0)).toString("latin1"))
    let states = 0
    for (let state = 0; state < graph.size; state += 1) {
      const hasTime = tester.work < search.bound * WORK_A_STATE
      if (hasTime && ++states % STATES_A_REPORT === 0) search.onProgress?.(states)
      if (hasTime && this.play(state)) continue
      this.mayEnd.push(state)
      this.complete = false
    }

    const complete = this.complete && !this.isSeeded
    const traps = this.traps()
    const readings = complete ? undefined : readAtRandom(tester, search.readings ?? 0)
    const found = [...tester.stops.values()]
    const endings = found.filter(({ fault }) => !fault)
    const faults = found.filter(({ fault }) => fault)
    const { entered, largestSave } = tester
    return { states, complete, readings, endings, faults, traps, entered, largestSave }
  }

  /** Returns whether all that can follow the state is now known. */
  private play(state: number): boolean {
    const { tester, search, graph } = this
    const saved = unpackNumbers(Buffer.from(this.waiting[state] ?? "", "latin1"))
    const position = loadPosition(tester.story, saved)
    this.waiting[state] = undefined
    const dice = new EveryRoll(state)
    const usedDice = graph.arrivalAt(state).usesDice
    const route = (): Route => this.routeTo(state, usedDice || dice.used > 0)
    let isWhole = true
    let ends = false
    for (let turns = 1; ; turns += 1) {
      const turn = tester.play(position, route, this.isSeeded ? undefined : dice)
      // A fault is reported in its own right, so what leads to it is not called a trap too.
      if (!turn.places.length) ends ||= !search.goal || search.goal === knotOf(tester.lastOf(turn))
      const isFollowed = this.follow(state, turn, usedDice || dice.used > 0)
      isWhole &&= isFollowed
      if (dice.used > MAX_ROLLS) return false
      if (!dice.next()) break
      if (turns >= MAX_TURNS_A_STATE || tester.work > search.bound * WORK_A_STATE) return false
    }
    if (ends) this.mayEnd.push(state)
    return isWhole
  }

  /** Links a state to those that a turn's choices lead to. Returns false if there is no room. */
  private follow(parent: number, turn: Turn, usesDice: boolean): boolean {
    const { graph, tester, search } = this
    if (graph.linkCount > search.bound * LINKS_A_STATE) return false
    return turn.places.every((place, choice) => {
      const position = turn.choose(choice)
      const essence = this.essenceOf(position)
      if (this.isSeeded) essence.memory[Word.Dice] = position.memory[Word.Dice]
      const key = tester.pack(essence).toString("latin1")
      let state = graph.find(key)
      if (state === undefined) {
        const saved = tester.pack(position)
        const route = this.routeTo.bind(this, parent, usesDice, choice + 1)
        tester.weigh(saved, place, route)
        if (graph.size >= search.bound || saved.length > STORY_LIMITS.save) return false
        state = graph.add(key, { parent, choice, place, usesDice })
        this.waiting.push(saved.toString("latin1"))
      }
      graph.link(parent, state)
      return true
    })
  }

  private routeTo(state: number, usesDice: boolean, ...more: number[]): Route {
    const path = [...this.graph.pathTo(state), ...more]
    return this.isSeeded ? { path, usesDice, seed: 0 } : { path, usesDice }
  }

  private traps(): Finding[] {
    const { graph, tester } = this
    const hopeful = reachable(this.mayEnd, (state) => graph.leadingTo(state))
    const traps = new Map<number, Finding>()
    for (let state = 0; state < graph.size; state += 1) {
      if (hopeful.has(state)) continue
      const { place, usesDice } = graph.arrivalAt(state)
      const isWayIn = !state || [...graph.leadingTo(state)].some((before) => hopeful.has(before))
      if (!isWayIn || traps.has(place)) continue
      const { origin } = this.story.listing.places[place]
      traps.set(place, tester.findingAt(origin, "", this.routeTo(state, usesDice)))
    }
    return [...traps.values()]
  }
}
