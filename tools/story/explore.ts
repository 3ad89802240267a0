import { Random } from "../../src/core/random"
import { firstMemory, Turn, Word } from "../../src/games/story/rules"
import { assemble } from "./assemble"
import type { CompiledStory } from "./compile"
import type { Container } from "./inkjs"
import { type Instruction, reachable } from "./instructions"
import { type Masks, relevantBits } from "./relevance"
import { GUEST } from "./turns"

/** Somewhere that a story can get to, and the fewest choices that lead there, counted from 1. */
export interface Finding {
  place: string
  knot: string
  path: number[]
  /** Whether RANDOM has a say on the way. */
  usesDice: boolean
  /** What went wrong there, if anything. */
  fault: string
}

export interface Exploration {
  states: number
  /** Whether every state was explored, under every roll of the dice. */
  complete: boolean
  endings: Finding[]
  faults: Finding[]
  /** The choices after which no ending can be reached. */
  traps: Finding[]
  entered: Set<Container>
}

/** The story just after a choice. */
interface State {
  memory?: number[]
  parent?: State
  choice: number
  offer: Instruction
  usesDice: boolean
  leadsHere: State[]
}

export const DEFAULT_BOUND = 200_000
/** So that stories with long turns or many-sided dice are bounded too. */
const STEPS_A_STATE = 500
const MAX_TURNS_A_STATE = 5000
const MAX_ROLLS = 12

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

/**
 * Plays every choice and every roll, nearest first, until `bound` states have been played. With a
 * `goal`, a trap is a choice after which the ending in that knot is out of reach.
 */
export function explore(
  { listing, layout }: CompiledStory,
  bound = DEFAULT_BOUND,
  goal?: string,
): Exploration {
  const { instructions } = listing
  const { table, addresses } = assemble(listing, layout, true)
  const instructionAt: Instruction[] = []
  instructions.forEach((instruction, index) => (instructionAt[addresses[index]] = instruction))
  const masks = new Map([...relevantBits(listing, layout)].map(([at, m]) => [addresses[at], m]))
  const offers = new Map(
    instructions.flatMap((one) => (one.is === "offer" ? [[addresses[one.target.at], one]] : [])),
  )

  const executed = new Uint8Array(table.length)
  let stepsLeft = bound * STEPS_A_STATE
  /** Returns the last instruction. */
  const finishTurn = (turn: Turn): Instruction => {
    let address = turn.address
    for (; turn.running; stepsLeft -= 1) {
      address = turn.address
      executed[address] = 1
      turn.run(1)
    }
    return instructionAt[address]
  }

  const start = { choice: 0, offer: instructions[0], usesDice: false, leadsHere: [] }
  const states = new Map<string, State>([["", { ...start, memory: firstMemory(0) }]])
  const stops = new Map<string, Finding>()
  const mayEnd = new Set<State>()
  let played = 0
  let complete = true

  for (const state of states.values()) {
    const dice = new EveryRoll(played)
    let isCutShort = played >= bound || stepsLeft < 0
    if (!isCutShort) played += 1
    for (let turns = 1; !isCutShort; turns += 1) {
      const turn = new Turn(table, state.memory ?? [], GUEST, discardText)
      turn.dice = dice
      const last = finishTurn(turn)
      const usesDice = state.usesDice || dice.used > 0
      if (!turn.targets.length) {
        const key = `${last.place} ${turn.fault}`
        if (!stops.has(key)) stops.set(key, { ...findingAt(last, state, turn.fault), usesDice })
        // A fault is reported in its own right, so what leads to it is not called a trap too.
        if (goal === undefined || goal === last.knot) mayEnd.add(state)
      }
      turn.targets.forEach((target, choice) => {
        const memory = turn.choose(choice)
        const key = keyOf(memory, masks.get(target) as Masks)
        let next = states.get(key)
        if (!next) {
          const offer = offers.get(target) ?? last
          states.set(
            key,
            (next = { memory, parent: state, choice, offer, usesDice, leadsHere: [] }),
          )
        }
        if (next.leadsHere.at(-1) !== state) next.leadsHere.push(state)
      })
      isCutShort = dice.used > MAX_ROLLS
      if (!dice.next()) break
      isCutShort ||= turns >= MAX_TURNS_A_STATE || stepsLeft < 0
    }
    state.memory = undefined
    if (isCutShort) mayEnd.add(state)
    complete &&= !isCutShort
  }

  const found = [...stops.values()]
  const entered = instructions.flatMap((one, index) =>
    one.is === "enter" && executed[addresses[index]] ? [one.passage] : [],
  )
  return {
    states: played,
    complete,
    endings: found.filter(({ fault }) => !fault),
    faults: found.filter(({ fault }) => fault),
    traps: trapsAmong(states.values(), mayEnd),
    entered: new Set(entered),
  }
}

function discardText(): void {}

/** Clears what will never be read again, and returns the same key for states that play alike. */
function keyOf(memory: number[], { live, steering }: Masks): string {
  const parts = [memory[Word.Address]]
  for (let word = Word.Fields; word < memory.length; word += 1) {
    memory[word] &= live[word]
    parts.push(memory[word] & steering[word])
  }
  return parts.join()
}

function trapsAmong(states: Iterable<State>, mayEnd: Set<State>): Finding[] {
  const hopeful = reachable(mayEnd, ({ leadsHere }) => leadsHere)
  const traps = new Map<string, Finding>()
  for (const state of states) {
    const { offer, parent, leadsHere } = state
    const isWayIn = !parent || leadsHere.some((before) => hopeful.has(before))
    if (hopeful.has(state) || !isWayIn || traps.has(offer.place)) continue
    traps.set(offer.place, findingAt(offer, state, ""))
  }
  return [...traps.values()]
}

function findingAt({ place, knot }: Instruction, state: State, fault: string): Finding {
  const path: number[] = []
  for (let step = state; step.parent; step = step.parent) path.push(step.choice + 1)
  return { place, knot, path: path.reverse(), usesDice: state.usesDice, fault }
}
