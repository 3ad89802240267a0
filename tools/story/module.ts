import { createHash } from "node:crypto"
import { hexLiteral } from "../build/source-text"
import { type CompiledStory, compileStory } from "./compile"

const ID_LENGTH = 11

/**
 * The name of a story's saves: its file's name or, if that is too long, odd or taken, the start of
 * it and a hash.
 */
export function storyId(name: string, taken: string[]): string {
  let id = name
  for (let attempt = 0; !/^[\w-]{1,11}$/.test(id) || taken.includes(id); attempt += 1) {
    const hash = createHash("sha256").update(`${attempt} ${name}`).digest("hex").slice(0, 4)
    id = `${name.replace(/[^\w-]/g, "").slice(0, ID_LENGTH - hash.length - 1)}-${hash}`
  }
  return id
}

/** The import and the entries that add stories to the list of games, whose ids are `gameIds`. */
export function storyEntries(
  files: string[],
  gameIds: string[],
): { imports: string; entries: string[] } {
  const taken = [...gameIds]
  const entries = files.map((file) => {
    const story = compileStory(file)
    const id = storyId(story.name, taken)
    taken.push(id)
    return entry(id, story)
  })
  const imports = files.length ? 'import { storyGame } from "../games/story/story"\n' : ""
  return { imports, entries }
}

function entry(id: string, { title, version, icon, table }: CompiledStory): string {
  const names = [id, title].map((text) => JSON.stringify(text))
  return `storyGame(${[...names, version, hexLiteral(icon), hexLiteral(table)].join(", ")})`
}
