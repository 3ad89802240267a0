import { spawn } from "node:child_process"
import { once } from "node:events"
import { existsSync } from "node:fs"
import { delimiter, join } from "node:path"
import { describe, expect, it, onTestFinished } from "vitest"

/** Polls for as long as a busy machine might need. Nothing here measures speed. */
export const eventually = (read) => expect.poll(read, { timeout: 120_000, interval: 25 })

export function onPath(...names: string[]) {
  const folders = (process.env.PATH ?? "").split(delimiter)
  return names
    .flatMap((name) =>
      folders.flatMap((folder) => [join(folder, name), join(folder, `${name}.exe`)]),
    )
    .find(existsSync)
}

/** Tests that need a program. Where it is missing they are skipped, with `advice`; in CI they fail. */
export function describeWith(program: string | undefined, advice: string, name: string, tests) {
  if (program) return describe(name, tests)
  it(name, ({ skip }) => {
    if (process.env.CI) throw new Error(advice)
    console.warn(`Skipped "${name}": ${advice}`)
    skip(advice)
  })
}

/** Runs a Node script until the test ends. `output()` is all that it has printed so far. */
export function startNode(args: string[], { cwd = undefined, env = {} } = {}) {
  const child = spawn(process.execPath, args, { cwd, env: { ...process.env, ...env } })
  const exited = once(child, "exit")
  let output = ""
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text))
  onTestFinished(async () => {
    child.kill()
    await exited
  })
  return { output: () => output, exited }
}

/** Starts `brick play` on a free port, and returns its address. */
export async function servePage(root: string, options = {}) {
  const server = startNode([join(root, "bin/brick.js"), "play", "--no-open", "--port", "0"], {
    cwd: root,
    ...options,
  })
  await eventually(server.output).toContain("Ctrl+C")
  return /http:\S+/.exec(server.output())[0]
}
