import { withCodeTables } from "../../src/games/story/features/long-rules"
import { type Story, Turn } from "../../src/games/story/rules"
import { LINE_BREAK } from "../../src/games/story/text-rules"
import type { Host, Position } from "../../src/games/story/value-rules"
import type { Alphabet } from "./characters"
import type { CompiledStory } from "./compile"
import { unpack } from "./dictionary"

/** What a reader is shown between one choice and the next. */
export interface Scene {
  paragraphs: string[]
  choices: string[]
  /** Why the story could not go on, or "". */
  fault: string
}

type NodeStory = Story & { alphabet: Alphabet }

export const GUEST = "Guest"

const NODE: Host = {
  blitter: (to) => (at, from, start, count) => {
    const end = Math.min(count, to.length - at)
    // Buffer's own copy takes longer to start than a short run does to finish.
    for (let index = 0; index < end; index += 1) to[at + index] = from[start + index]
  },
  spend: () => undefined,
}

/** A story for the device's interpreter, but in Node. */
export function inNode({ table, codeTables, dictionary, features, ink }: CompiledStory): Story {
  const { alphabet } = ink
  const story: NodeStory = { table, dictionary: dictionary.bytes, alphabet, host: NODE, extras: [] }
  for (const feature of features) feature.add(story, ...feature.args)
  return withCodeTables(story, codeTables)
}

/** Plays a story up to its next choice. */
export function playTurn(story: Story, position: Position, player: string = GUEST): Turn {
  const turn = new Turn(story, position, player)
  while (turn.running) turn.playOn()
  return turn
}

export function sceneOf({ story, prose, menu, places, fault }: Turn): Scene {
  const [text, choices] = [prose, menu].map(({ bytes, end }) => bytes.subarray(0, end + 1))
  return decodeScene(story as NodeStory, text, choices, places.length, fault)
}

/** Reads the packed bytes of a turn's two manuscripts. */
export function decodeScene(
  { dictionary, alphabet }: Pick<NodeStory, "dictionary" | "alphabet">,
  prose: Buffer,
  menu: Buffer,
  choiceCount: number,
  fault: string,
): Scene {
  const linesOf = (packed: Buffer): string[] =>
    alphabet.decode(unpack(dictionary, packed)).split(String.fromCharCode(LINE_BREAK))
  return {
    paragraphs: linesOf(prose).filter(Boolean),
    choices: linesOf(menu).slice(0, choiceCount),
    fault,
  }
}
