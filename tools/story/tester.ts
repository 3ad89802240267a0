import { packNumbers } from "../../src/core/numbers"
import type { Random } from "../../src/core/random"
import { type Story, TOO_MUCH_WORK, Turn } from "../../src/games/story/rules"
import { Op } from "../../src/games/story/table-rules"
import { type Position, savePosition } from "../../src/games/story/value-rules"
import { assemble } from "./assemble"
import type { CompiledStory } from "./compile"
import { ENDLESS, isEndless } from "./endless"
import type { Container, InkObject } from "./inkjs"
import { STORY_LIMITS } from "./limits"
import type { Instruction } from "./listing"
import { knotOf } from "./pointers"
import { GUEST, inNode } from "./turns"

/** How to get somewhere: the choices, counted from 1, and the dice. */
export interface Route {
  path: number[]
  /** Whether chance has a say on the way and, in a random reading, the seed that gave it. */
  usesDice: boolean
  seed?: number
}

/** Somewhere that a story can get to. */
export interface Finding extends Route {
  place: string
  knot: string
  /** What went wrong there, if anything. */
  fault: string
}

export const SAVE_TOO_LARGE = `a save would be over the limit of ${STORY_LIMITS.save} bytes`

/** The page and the cursor's row, which lead a save. */
const PAGE_BYTES = 3

/** Plays turns of a story, and notes the passages that they enter and the ways in which they end. */
export class Tester {
  readonly story: Story
  readonly entered = new Set<Container>()
  /** Each ending and fault, by the first route that was found to it. */
  readonly stops = new Map<string, Finding>()
  largestSave = 0
  /** In the VM's ops. */
  work = 0
  /** For each address of each table, the instruction that has just been read there. */
  private readonly indexes: Map<Buffer, Int32Array>

  constructor(readonly compiled: CompiledStory) {
    const { table, codeTables, locations } = assemble(compiled, true)
    this.indexes = new Map(
      [table, ...codeTables].map((one) => [one, new Int32Array(one.length + 1)]),
    )
    locations.forEach(({ table, address }, index) => {
      const next = locations[index + 1]
      this.indexes
        .get(table)
        ?.fill(index, address + 1, (next?.table === table ? next.address : table.length) + 1)
    })
    this.story = inNode({ ...compiled, table, codeTables })
    this.story.extras[Op.Mark] = (turn) => {
      const instruction = this.lastInstruction(turn)
      if (instruction.is === "enter") this.entered.add(instruction.passage)
    }
  }

  /** `route` is asked for only if something new is found. */
  play(position: Position, route: () => Route, dice?: Random): Turn {
    const turn = new Turn(this.story, position, GUEST)
    turn.dice = dice ?? turn.dice
    while (turn.running) turn.playOn()
    this.work += turn.work + 1000
    if (turn.places.length) return turn
    const goesRound = turn.fault === TOO_MUCH_WORK && isEndless(this.story, position)
    this.note(this.lastOf(turn), goesRound ? ENDLESS : turn.fault, route)
    return turn
  }

  /** The ink that a finished turn stopped at. */
  lastOf(turn: Turn): InkObject {
    return this.lastInstruction(turn).source
  }

  pack(position: Position): Buffer {
    return packNumbers(savePosition(this.story, position))
  }

  /** Notes the size of the save that a choice leads to. */
  weigh(saved: Buffer, place: number, route: () => Route): void {
    const size = saved.length + PAGE_BYTES
    if (size > STORY_LIMITS.save && this.largestSave <= STORY_LIMITS.save) {
      this.note(this.compiled.listing.places[place].origin, SAVE_TOO_LARGE, route)
    }
    this.largestSave = Math.max(this.largestSave, size)
  }

  findingAt(source: InkObject, fault: string, route: Route): Finding {
    return { place: this.compiled.ink.placeOf(source), knot: knotOf(source), fault, ...route }
  }

  private lastInstruction({ table, address }: Turn): Instruction {
    return this.compiled.listing.instructions[this.indexes.get(table)?.[address] ?? 0]
  }

  private note(source: InkObject, fault: string, route: () => Route): void {
    const key = `${this.compiled.ink.placeOf(source)} ${fault}`
    if (!this.stops.has(key)) this.stops.set(key, this.findingAt(source, fault, route()))
  }
}
