import { UserError } from "../../sim/errors"
import { MAX_CHOICES, TOO_LONG } from "../../src/games/story/rules"
import { MAX_TEXT } from "../../src/games/story/text-rules"
import { hexLiteral } from "../build/source-text"
import { PACKAGE_ROOT } from "../paths"
import { loadProject, type Project } from "../project"
import { refuseEmpty } from "./check"
import { borrowingFrom, type CompiledStory, compileStory } from "./compile"
import { explore } from "./explore"
import { storyIds, storySaveNames } from "./ids"
import { count } from "./limits"
import { storyImports, storySource } from "./source"
import { type Upgrade, upgradeOf } from "./version-1/plan"

export { storyIds }

const FOLDER = "../games/story"
/** How far a build looks for a turn that is too long. `brick story check` looks much further. */
const QUICK_BOUND = 300

/** A handheld with nothing built in but some stories. */
export function projectOf(stories: string[]): Project {
  return { ...loadProject(PACKAGE_ROOT), games: new Map(), stories, link: false }
}

/** What goes before the generated list of games, and the entries that add a project's stories to it. */
export function storyEntries(project: Project): { imports: string; entries: string[] } {
  if (!project.stories.length) return { imports: "", entries: [] }
  const stories = project.stories.map((file) => compileStory(file))
  const saveNames = storySaveNames(project)
  const entries = storyIds(project).map((id, index) => {
    const { title, version, icon } = stories[index]
    const cover = [JSON.stringify(id), JSON.stringify(title), version, hexLiteral(icon)]
    const names = saveNames[index].length > 1 ? [JSON.stringify(saveNames[index])] : []
    const game = `storyGame(${[...cover, `story${index}`, ...names].join(", ")})`
    const upgrade = prepare(stories[index])
    if (!upgrade) return game
    return `withUpgrade(${game}, story${index}, ${upgrade.hash}, ${hexLiteral(upgrade.plan)})`
  })
  const imports = [
    `import { storyGame, withUpgrade } from "${FOLDER}/story"\n`,
    storyImports(stories, FOLDER),
    ...sharingDictionaries(stories).map(
      (story, index) => `const story${index} = ${storySource(story)}\n`,
    ),
  ]
  return { imports: imports.join(""), entries }
}

/** The compiler keeps equal tables once, so short stories use the longest one's dictionary. */
function sharingDictionaries(stories: CompiledStory[]): CompiledStory[] {
  const longest = stories.reduce((a, b) => (b.table.length > a.table.length ? b : a))
  return stories.map((story) => (story === longest ? story : borrowingFrom(longest, story)))
}

const prepared = new WeakMap<CompiledStory, Upgrade | undefined>()

/** The work that is done once for each compiled story that is built in. */
function prepare(story: CompiledStory): Upgrade | undefined {
  if (!prepared.has(story)) {
    refuseEmpty(story)
    refuseLongTurns(story)
    prepared.set(story, upgradeOf(story))
  }
  return prepared.get(story)
}

function refuseLongTurns(story: CompiledStory): void {
  const long = explore(story, { bound: QUICK_BOUND }).faults.find(({ fault }) => fault === TOO_LONG)
  if (!long) return
  throw new UserError(
    `${long.place}: over ${count(MAX_TEXT)} bytes of packed text or ${MAX_CHOICES} choices come at once ` +
      `before this. Break them up with a choice, such as "+ [Go on]".`,
  )
}
