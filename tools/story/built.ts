// Compiling the stock stories is half of a build whose program is already in the cache, so what a
// build needs of its stories is kept between commands too.
import { createHash } from "node:crypto"
import { join } from "node:path"
import type { CodePage } from "../assets/fonts"
import { kept } from "../build/disk-cache"
import { hexLiteral } from "../build/source-text"
import { UserError } from "../../lib/errors"
import { MAX_CHOICES, TOO_LONG } from "../../src/games/story/rules"
import { MAX_TEXT } from "../../src/games/story/text-rules"
import { listFiles, readBytes } from "../files"
import { PACKAGE_ROOT } from "../paths"
import { isAsRead, stampOfMedia } from "./cache"
import { joinPages } from "./characters"
import { refuseEmpty } from "./check"
import { borrowingFrom, type CompiledStory, compileStory, worstSaveBytes } from "./compile"
import { explore } from "./explore"
import { count } from "./limits"
import { storyImports, storySource } from "./source"
import { upgradeOf } from "./version-1/plan"

/** A story as the generated source has it. Its tables are `hex` literals. */
export interface BuiltStory {
  title: string
  version: number
  icon: string
  source: string
  upgrade?: { hash: number; plan: string }
  worstSaveBytes: number
}

interface BuiltStories {
  imports: string
  stories: BuiltStory[]
  /** The code page of the stories that can share the text font. Any other has a font of its own. */
  sharedPage: [string, number][]
  allShare: boolean
  /** What they were made from: a stamp for each, and every ink file's path and bytes, in base64. */
  media: string[]
  inks: [string, string][]
}

/** From src/generated. */
export const STORY_FOLDER = "../games/story"
/** How far a build looks for a turn that is too long. `brick story check` looks much further. */
const QUICK_BOUND = 300

/** Read at once, because a checkout's files may be edited while this code goes on running. */
const STORY_COMPILER = ["tools/story", "tools/assets", "src/games/story", "src/core"]
  .flatMap((folder) =>
    listFiles(join(PACKAGE_ROOT, folder), ".ts").map((file) => join(folder, file)),
  )
  .concat("package.json")
  .reduce((hash, file) => hash.update(readBytes(join(PACKAGE_ROOT, file))), createHash("sha256"))
  .digest("hex")

export function builtStories(files: string[]): BuiltStories {
  if (!files.length)
    return { imports: "", stories: [], sharedPage: [], allShare: true, media: [], inks: [] }
  const key = createHash("sha256")
    .update(JSON.stringify([STORY_COMPILER, files]))
    .digest("hex")
  const isCurrent = ({ media, inks }: BuiltStories): boolean =>
    files.every((file, index) => stampOfMedia(file) === media[index]) &&
    inks.every(([path, base64]) => isAsRead([path, Buffer.from(base64, "base64")]))
  return kept("stories", key, () => build(files), isCurrent)
}

function build(files: string[]): BuiltStories {
  const media = files.map(stampOfMedia)
  const compiled = files.map((file) => compileStory(file))
  // The compiler keeps equal tables once, so short stories use the longest one's dictionary.
  const longest = compiled.reduce((a, b) => (codeBytes(b) > codeBytes(a) ? b : a))
  const shared: CodePage = new Map()
  const sharers = compiled.filter(({ ink }) => joinPages(shared, ink.alphabet.page))
  const stories = compiled.map((story): BuiltStory => {
    refuseEmpty(story)
    refuseLongTurns(story)
    const upgrade = upgradeOf(story)
    return {
      title: story.title,
      version: story.version,
      icon: hexLiteral(story.icon),
      source: storySource(
        story === longest ? story : borrowingFrom(longest, story),
        sharers.includes(story) ? shared : undefined,
      ),
      upgrade: upgrade && { hash: upgrade.hash, plan: hexLiteral(upgrade.plan) },
      worstSaveBytes: worstSaveBytes(story),
    }
  })
  const inks = compiled.flatMap(({ ink }) =>
    [...ink.sources].map(([path, bytes]): [string, string] => [path, bytes.toString("base64")]),
  )
  return {
    imports: storyImports(compiled, STORY_FOLDER),
    stories,
    sharedPage: [...shared],
    allShare: sharers.length === compiled.length,
    media,
    inks,
  }
}

function codeBytes({ table, codeTables }: CompiledStory): number {
  return codeTables.reduce((sum, { length }) => sum + length, table.length)
}

function refuseLongTurns(story: CompiledStory): void {
  const long = explore(story, { bound: QUICK_BOUND }).faults.find(({ fault }) => fault === TOO_LONG)
  if (!long) return
  throw new UserError(
    `${long.place}: over ${count(MAX_TEXT)} bytes of packed text or ${MAX_CHOICES} choices come at once ` +
      `before this. Break them up with a choice, such as "+ [Go on]".`,
  )
}
