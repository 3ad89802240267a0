import { type IOType, spawn } from "node:child_process"
import { once } from "node:events"
import { mkdtempSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { pathToFileURL } from "node:url"
import { UserError } from "../../lib/errors"
import { bundleForNode } from "../bundle-for-node"
import { ifWritable, makeFolder, remove, writeWhole } from "../files"
import { cachePath, PACKAGE_ROOT } from "../paths"
import type { Project } from "../project"

const urlOf = (path: string): string => pathToFileURL(join(PACKAGE_ROOT, path)).href

/** Runs test files with Node's test runner, all in one process, and returns whether they passed. */
export async function runTests(
  project: Project,
  files: string[],
  stdio: IOType = "inherit",
): Promise<boolean> {
  const folder = scratchFolder()
  try {
    const script = join(folder, "tests.mjs")
    writeWhole(script, await bundleTests(files, folder))
    const flags = ["--import", urlOf("tools/testing/register.js"), "--enable-source-maps"]
    const node = spawn(process.execPath, [...flags, "--test-reporter=spec", script], {
      cwd: project.root,
      stdio,
    })
    const [status] = (await once(node, "exit")) as [number | null]
    return status === 0
  } finally {
    remove(folder)
  }
}

/** In the cache, unless that cannot be written. */
function scratchFolder(): string {
  let folder: string | undefined
  ifWritable(() => {
    makeFolder(cachePath("tests"))
    folder = mkdtempSync(cachePath("tests", "run-"))
  })
  return folder ?? mkdtempSync(join(tmpdir(), "brick-test-"))
}

/** The module comes from the package that is running, whatever the project has installed. */
function bundleTests(files: string[], folder: string): Promise<string> {
  const contents = files.map((file) => `import ${JSON.stringify(file)}`).join("\n")
  return bundleForNode({
    stdin: { contents, resolveDir: folder },
    outdir: folder,
    sourcemap: "inline",
    plugins: [
      {
        name: "pocket-brick",
        setup({ onResolve }) {
          onResolve({ filter: /^pocket-brick$/ }, () => ({
            path: join(PACKAGE_ROOT, "src/pocket-brick/pure.ts"),
          }))
          onResolve({ filter: /^pocket-brick\/testing$/ }, () => ({
            path: urlOf("tools/testing/index.ts"),
            external: true,
          }))
          onResolve({ filter: /^pocket-brick\/trace$/ }, () => ({
            path: join(PACKAGE_ROOT, "tools/run/position.ts"),
          }))
        },
      },
    ],
  }).catch((error: unknown) => {
    if (!(error instanceof UserError) || !/No matching export.*pure\.ts/.test(error.message))
      throw error
    const cause =
      'only the handheld has that part of "pocket-brick". Import rules in a test, and open() the rest.'
    throw new UserError(error.message.replace(/No matching export.* (".*").*/, `$1: ${cause}`))
  })
}
