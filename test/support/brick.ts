import { exec, execFile } from "node:child_process"
import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { promisify } from "node:util"
import { expect, onTestFinished } from "vitest"
import { PACKAGE_ROOT } from "../../tools/paths"

/** Runs the `brick` command as a user would. */
export function brick(args: string[], { cwd = PACKAGE_ROOT, root = PACKAGE_ROOT, env = {} } = {}) {
  return new Promise<{ status: number; stdout: string; stderr: string }>((resolve) => {
    const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 2 ** 28 }
    execFile(
      process.execPath,
      // In a command that lasts seconds, the optimiser takes a second core and saves no time.
      ["--no-opt", join(root, "bin/brick.js"), ...args],
      options,
      (error, stdout, stderr) =>
        resolve({ status: error ? Number(error.code ?? -1) : 0, stdout, stderr }),
    )
  })
}

/** Through a shell, because npm is a .cmd file on Windows. */
export async function shell(command: string, cwd: string) {
  return (await promisify(exec)(command, { cwd })).stdout
}

/** A mistake gets a non-zero exit, and one line that names it. */
export function expectRefusal(result, cause: string | RegExp) {
  expect(result.stderr).toMatch(cause)
  expect(result.stderr).toMatch(/^brick: .*\n$/)
  expect(result.status).toBe(1)
}

/** An empty folder, with a space in its path, that is removed when the test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "brick test "))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  return folder
}
