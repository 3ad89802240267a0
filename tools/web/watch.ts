import { once } from "node:events"
import type { Stats } from "node:fs"
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path"
import { watch } from "chokidar"
import { GENERATED } from "../build/sources"
import { ASSETS_MODULE } from "../games/staging"
import { PACKAGE_ROOT } from "../paths"
import { type Project, projectInputs } from "../project"

const FOLDERS = ["src", "assets", "services", "sim", "lib"].map((folder) =>
  join(PACKAGE_ROOT, folder),
)
/** Editors write a file in several steps, and the watcher drops changes within 50 ms of the last. */
const QUIET_MS = 60

/** A story's folder may hold anything, so only these are watched, and not far down. */
const STORY_FILES = /\.(ink|txt|png|rtttl|rtx)$/i
const STORY_DEPTH = 2

/** Files that editors leave about, what is installed, and what the build itself writes. */
function isIgnored(path: string, folder: string): boolean {
  const names = relative(folder, path).split(sep)
  return (
    names.some((name) => /^([.#]|node_modules$|dist$)|~$|\.sw.$/.test(name) && name !== "..") ||
    // With the drafts that it is written through.
    basename(path).startsWith(ASSETS_MODULE) ||
    path === join(PACKAGE_ROOT, GENERATED)
  )
}

/**
 * Runs `build` now, and again whenever something that the program is made from is saved, never two
 * at once. `build` passes the project as it now stands to `follow` before it reads any of its files.
 */
export async function buildOnChange(
  project: Project,
  build: (follow: (project: Project) => Promise<unknown>) => Promise<void>,
): Promise<void> {
  let builds = Promise.resolve()
  let timer: NodeJS.Timeout | undefined
  let waiting = false
  const watched = new Set<string>()

  function changed(): void {
    clearTimeout(timer)
    timer = setTimeout(enqueue, QUIET_MS)
  }

  function enqueue(): void {
    if (waiting) return
    waiting = true
    builds = builds.then(() => {
      waiting = false
      return build(follow)
    })
  }

  async function watchPath(root: string, only?: RegExp): Promise<void> {
    if (watched.has(`${root} ${only}`)) return
    watched.add(`${root} ${only}`)
    const watcher = watch(root, {
      ignoreInitial: true,
      ignorePermissionErrors: true,
      depth: only && STORY_DEPTH,
      ignored: (path: string, stats?: Stats) =>
        isIgnored(path, root) || Boolean(only && stats?.isFile() && !only.test(path)),
    })
    await once(
      watcher.on("all", (event) => !event.endsWith("Dir") && changed()),
      "ready",
    )
  }

  function follow(current: Project): Promise<unknown> {
    const board = isAbsolute(current.board) ? [current.board] : []
    const paths = [...FOLDERS, current.manifestFile, ...projectInputs(current), ...board]
    return Promise.all([
      ...paths.map((path) => watchPath(path)),
      ...current.stories.map((story) => watchPath(dirname(story), STORY_FILES)),
    ])
  }

  await follow(project)
  enqueue()
  await builds
}
