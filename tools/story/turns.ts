import { Turn } from "../../src/games/story/rules"
import { LINE_BREAK, Paragraph } from "../../src/games/story/text-rules"
import { decodeText } from "./characters"

/** What a reader is shown between one choice and the next. */
export interface Scene {
  paragraphs: string[]
  choices: string[]
  /** Why the story could not go on, or "". */
  fault: string
}

export const GUEST = "Guest"

/** Plays a story up to its next choice, in the device's interpreter but in Node. */
export function playTurn(table: Buffer, memory: number[], player: string = GUEST): Turn {
  const turn = new Turn(table, memory, player, (to, at, from, start, count) => {
    from.copy(to, at, start, start + count)
  })
  while (turn.running) turn.run(16)
  return turn
}

export function sceneOf({ prose, menu, targets, fault }: Turn): Scene {
  const [text, choices] = [prose, menu].map(({ bytes, end }) => bytes.subarray(0, end + 1))
  return decodeScene(text, choices, targets.length, fault)
}

/** Reads the bytes of a turn's two manuscripts. */
export function decodeScene(
  prose: Buffer,
  menu: Buffer,
  choiceCount: number,
  fault: string,
): Scene {
  return {
    paragraphs: paragraphsOf(prose).filter(Boolean),
    choices: paragraphsOf(menu).slice(0, choiceCount),
    fault,
  }
}

function paragraphsOf(bytes: Buffer): string[] {
  const paragraphs: string[] = []
  for (let at: number = Paragraph.Words; at < bytes.length;) {
    const end = bytes.indexOf(LINE_BREAK, at)
    paragraphs.push(decodeText(bytes.subarray(at, end)))
    at = end + 1 + Paragraph.Words
  }
  return paragraphs
}
