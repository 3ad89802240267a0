import { createHash } from "node:crypto"
import { dirname, relative, sep } from "node:path"
import { isInside } from "../files"
import { PACKAGE_ROOT } from "../paths"
import type { Project } from "../project"
import { LINK_GAMES } from "../released/link"
import { storyName } from "./cover"

const ID_LENGTH = 11
const HASH_LENGTH = 4

/** Each story's id: its file's name or, if that is too long, odd or taken, its start and a hash. */
export function storyIds({ games, stories }: Project): string[] {
  const ids: string[] = []
  const isTaken = (id: string): boolean => games.has(id) || [...LINK_GAMES, ...ids].includes(id)
  for (const name of stories.map(storyName)) {
    let id = name.length <= ID_LENGTH && /^[\w-]*$/.test(name) ? name : ""
    for (let attempt = 0; !id || isTaken(id); attempt += 1) {
      id = hashedId(name, `${attempt} ${name}`)
    }
    ids.push(id)
  }
  return ids
}

/**
 * For each story, the name that it is saved under, and then those that may hold an earlier save.
 * Stories whose files share a name get their ids by their order, so they are saved by their paths.
 */
export function storySaveNames(project: Project): string[][] {
  const { stories } = project
  const ids = storyIds(project)
  return stories.map((file, index) => {
    const name = storyName(file)
    const path = relative(dirname(project.manifestFile), file).split(sep).join("/")
    const isStock = isInside(file, `${PACKAGE_ROOT}/assets`)
    const byPath = hashedId(name, isStock ? `stock ${name}` : path)
    const shared = ids.filter((_, other) => storyName(stories[other]) === name)
    // In version 1.0 the cable's games had no ids, so a story could save under such a name.
    const released = LINK_GAMES.includes(name) ? [name] : []
    if (shared.length > 1) return [byPath, ...shared, ...released]
    // It may have had a namesake that has since been taken out.
    return [ids[index], ...(path.includes("/") && !isStock ? [byPath] : []), ...released]
  })
}

function hashedId(name: string, source: string): string {
  const start = name.replace(/[^\w-]/g, "").slice(0, ID_LENGTH - HASH_LENGTH - 1)
  return `${start}-${createHash("sha256").update(source).digest("hex").slice(0, HASH_LENGTH)}`
}
