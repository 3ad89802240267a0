import { PACKAGE_ROOT } from "../paths"
import { loadProject, type Project } from "../project"
import { builtStories, STORY_FOLDER } from "./built"
import { storyIds, storySaveNames } from "./ids"

export { storyIds }

/** A handheld with nothing built in but some stories. */
export function projectOf(stories: string[]): Project {
  return { ...loadProject(PACKAGE_ROOT), games: new Map(), stories, link: false }
}

/** What goes before the generated list of games, and the entries that add a project's stories to it. */
export function storyEntries(project: Project): { imports: string; entries: string[] } {
  if (!project.stories.length) return { imports: "", entries: [] }
  const { imports, stories } = builtStories(project.stories)
  const saveNames = storySaveNames(project)
  const entries = storyIds(project).map((id, index) => {
    const { title, version, icon, upgrade } = stories[index]
    const cover = [JSON.stringify(id), JSON.stringify(title), version, icon]
    const names = saveNames[index].length > 1 ? [JSON.stringify(saveNames[index])] : []
    const game = `storyGame(${[...cover, `story${index}`, ...names].join(", ")})`
    return upgrade ? `withUpgrade(${game}, story${index}, ${upgrade.hash}, ${upgrade.plan})` : game
  })
  const lines = [
    `import { storyGame, withUpgrade } from "${STORY_FOLDER}/story"\n`,
    imports,
    ...stories.map(({ source }, index) => `const story${index} = ${source}\n`),
  ]
  return { imports: lines.join(""), entries }
}
