import { UserError } from "../../sim/errors"
import { MAX_CHOICES, TOO_LONG } from "../../src/games/story/rules"
import { MAX_TEXT } from "../../src/games/story/text-rules"
import { hexLiteral } from "../build/source-text"
import { PACKAGE_ROOT } from "../paths"
import { loadProject, type Project } from "../project"
import { type CompiledStory, compileStory } from "./compile"
import { explore } from "./explore"
import { storyIds } from "./ids"
import { count } from "./limits"

export { storyIds }

/** How far a build looks for a turn that is too long. `brick story check` looks much further. */
const QUICK_BOUND = 300

/** A handheld with nothing built in but some stories. */
export function projectOf(stories: string[]): Project {
  return { ...loadProject(PACKAGE_ROOT), games: new Map(), stories, link: false }
}

/** The import and the entries that add a project's stories to the generated list of games. */
export function storyEntries(project: Project): { imports: string; entries: string[] } {
  const entries = storyIds(project).map((id, index) => {
    const story = compileStory(project.stories[index])
    refuseLongTurns(story)
    const { title, version, icon, table } = story
    const names = [id, title].map((text) => JSON.stringify(text))
    return `storyGame(${[...names, version, hexLiteral(icon), hexLiteral(table)].join(", ")})`
  })
  const imports = entries.length ? 'import { storyGame } from "../games/story/story"\n' : ""
  return { imports, entries }
}

function refuseLongTurns(story: CompiledStory): void {
  const long = explore(story, QUICK_BOUND).faults.find(({ fault }) => fault === TOO_LONG)
  if (!long) return
  throw new UserError(
    `${long.place}: over ${count(MAX_TEXT)} characters or ${MAX_CHOICES} choices come at once ` +
      `before this. Break them up with a choice, such as "+ [Go on]".`,
  )
}
