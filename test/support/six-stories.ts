import { mkdtempSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { afterAll } from "vitest"
import { Random } from "../../src/core/random"
import { remove, writeWhole } from "../../tools/files"
import { loadProject } from "../../tools/project"

export const TITLES = ["Amber", "Birch", "Cedar", "Delta", "Ember", "Flint"]
const ROOMS = 95
const WORDS_A_ROOM = 110

/** Made-up words, which no dictionary shortens. The first choice leads to the story's last bytes. */
function story(title: string, seed: number) {
  const random = new Random(seed)
  const letter = () => String.fromCharCode(97 + random.below(26))
  const word = () => Array.from({ length: 3 + random.below(6) }, letter).join("")
  const rooms = Array.from({ length: ROOMS }, (_, room) => {
    const text = Array.from({ length: WORDS_A_ROOM }, word).join(" ")
    return `=== room${room}\n${text}.\n+ [Next] -> room${room + 1}\n`
  })
  return `# title: ${title}
${title} begins.
+ [Skip] -> room${ROOMS}
+ [Read] -> room0
${rooms.join("")}=== room${ROOMS}
${title} ends.
+ [Stop] -> END
`
}

/** Call it at the top of a file. A project of the stock games and six stories of 50 KB each. */
export function sixStories() {
  const root = mkdtempSync(join(tmpdir(), "brick stories "))
  afterAll(() => remove(root))
  const stories = TITLES.map((title) => `${title.toLowerCase()}.ink`)
  stories.forEach((file, index) => writeWhole(join(root, file), story(TITLES[index], index + 1)))
  const games = ["snake", "2048", "comet"]
  writeWhole(join(root, "devicescript.json"), JSON.stringify({ games, stories }))
  return loadProject(root)
}
