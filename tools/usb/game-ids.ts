import { PACKAGE_ROOT } from "../paths"
import { loadProject, type Project } from "../project"
import { storyIds } from "../story/module"
import { stockGames } from "../games/source"

/** The ids under which the stock games and stories save, and a project's own. */
export function gameIds(project: Project): string[] {
  const ids = [project, loadProject(PACKAGE_ROOT)].flatMap((one) => [
    ...one.games.keys(),
    ...storyIds(one),
  ])
  return [...new Set([...ids, ...stockGames().keys()])]
}
