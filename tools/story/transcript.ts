import { toText } from "../../lib/bytes"
import { Handheld } from "../../sim/host/handheld"
import { compile } from "../build/compiler"
import { hexLiteral } from "../build/source-text"
import { programSources } from "../build/sources"
import { loadVm } from "../build/vm-binary"
import type { CompiledStory } from "./compile"
import { projectOf } from "./module"
import { storyImports, storySource } from "./source"
import { decodeScene, type Scene } from "./turns"
import { throwOnPanic } from "../run/panic"

export interface Walk {
  story: CompiledStory
  seed: number
  player: string
  /** The choices to make, counted from 0. The walk stops at one that is not offered. */
  choices: number[]
}

const ENTRY = "src/transcribe.ts"
/** On the virtual clock: far longer than the interpreter lets any turn take. */
const TURN_LIMIT_MS = 60_000

/** Plays walks on the real VM, and returns the scenes of each. */
export async function transcribe(walks: Walk[]): Promise<Scene[][]> {
  const sources = programSources(projectOf([]))
  const { bytes, debug } = await compile(sources.set(ENTRY, entrySource(walks)), ENTRY)

  const handheld = new Handheld({ vm: loadVm(), program: bytes })
  throwOnPanic(handheld, debug)
  const transcripts: Scene[][] = []
  let scenes: Scene[] = []
  let manuscripts: Buffer[] = []
  handheld.on("message", ({ topic, data }) => {
    if (topic === "story/prose" || topic === "story/menu") manuscripts.push(Buffer.from(data))
    if (topic === "story/turn") {
      const [choiceCount, fault] = JSON.parse(toText(data)) as [number, string]
      const { dictionary, ink } = walks[transcripts.length].story
      const codes = { dictionary: dictionary.bytes, alphabet: ink.alphabet }
      scenes.push(decodeScene(codes, manuscripts[0], manuscripts[1], choiceCount, fault))
      manuscripts = []
    }
    if (topic === "story/end") {
      transcripts.push(scenes)
      scenes = []
    }
  })
  const turns = walks.reduce((sum, { choices }) => sum + choices.length + 1, 0)
  if (!handheld.clock.run(turns * TURN_LIMIT_MS, () => transcripts.length === walks.length)) {
    throw new Error("the VM did not finish the story")
  }
  return transcripts
}

function entrySource(walks: Walk[]): string {
  const stories = [...new Set(walks.map(({ story }) => story))]
  return [
    'import { transcribe } from "./simulator/transcript"',
    storyImports(stories, "./games/story"),
    ...stories.map((story, index) => `const story${index} = ${storySource(story)}`),
    ...walks.map(
      ({ story, seed, player, choices }) =>
        `await transcribe(story${stories.indexOf(story)}, ${seed}, ${JSON.stringify(player)}, ` +
        `${hexLiteral(Uint8Array.from(choices))})`,
    ),
  ].join("\n")
}
