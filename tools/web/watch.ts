import { once } from "node:events"
import { basename, dirname, join, relative, sep } from "node:path"
import { watch } from "chokidar"
import { GENERATED } from "../build/sources"
import { PACKAGE_ROOT } from "../paths"
import type { Project } from "../project"

const FOLDERS = ["src", "assets", "services", "sim"]
/** Editors and formatters write a file in several steps. */
const QUIET_MS = 100

/** Files that editors leave about, and what the build itself writes. */
function isIgnored(path: string): boolean {
  return /^[.#]|~$|\.sw.$/.test(basename(path)) || path === join(PACKAGE_ROOT, GENERATED)
}

/**
 * Runs `build` now, and again whenever something that the program is made from is saved, never two
 * at once. `build` returns the project as it now stands, if it could be read.
 */
export async function buildOnChange(
  project: Project,
  build: () => Promise<Project | undefined>,
): Promise<void> {
  let builds = Promise.resolve()
  let timer: NodeJS.Timeout | undefined
  let waiting = false
  const storyFolders = new Set<string>()

  function changed(): void {
    clearTimeout(timer)
    timer = setTimeout(enqueue, QUIET_MS)
  }

  function enqueue(): void {
    if (waiting) return
    waiting = true
    builds = builds.then(async () => {
      waiting = false
      for (const story of (await build())?.stories ?? []) watchStoryFolder(dirname(story))
    })
  }

  /** A story's folder may hold anything, so only stories, pictures and tunes are watched. */
  function watchStoryFolder(folder: string): void {
    if (storyFolders.has(folder)) return
    storyFolders.add(folder)
    watch(folder, {
      ignoreInitial: true,
      ignorePermissionErrors: true,
      depth: 2,
      ignored: (path, stats) =>
        stats?.isFile()
          ? !/\.(ink|txt|rtttl)$/i.test(path)
          : relative(folder, path)
              .split(sep)
              .some((name) => /^(\.|node_modules$)/.test(name)),
    }).on("all", (event) => !event.endsWith("Dir") && changed())
  }

  const paths = [...FOLDERS.map((folder) => join(PACKAGE_ROOT, folder)), project.manifestFile]
  await once(watch(paths, { ignoreInitial: true, ignored: isIgnored }).on("all", changed), "ready")
  enqueue()
  await builds
}
