// The editor waits for its pre-launch task to end, and takes the exit code for the build's verdict.
// So the server, which must outlive that task, is a process of its own.
import { fork } from "node:child_process"
import { existsSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { parse } from "jsonc-parser"
import { quote, UserError } from "../../lib/errors"
import { readText, remove, writeWhole } from "../files"
import { cachePath, PACKAGE_ROOT } from "../paths"
import type { BuildReport } from "./server"

export const LAUNCH_FILE = ".vscode/launch.json"
const USUAL_PORT = 8449

/** What a running server leaves in the cache, so that it is not taken for some other program. */
interface Note {
  pid: number
  root: string
}

const noteFile = (port: number): string => cachePath("debug", `${port}.json`)

/** The port that the project's launch configuration will connect to. */
export function debugPort(root: string): number {
  const file = join(root, LAUNCH_FILE)
  const launch = (existsSync(file) ? parse(readText(file)) : undefined) as
    { configurations?: { debugServer?: unknown }[] } | undefined
  const port = launch?.configurations?.find((each) => each.debugServer)?.debugServer ?? USUAL_PORT
  if (typeof port === "number" && Number.isInteger(port) && port > 0 && port < 2 ** 16) return port
  throw new UserError(
    `${LAUNCH_FILE}: ${quote(port)} is no port. Set "debugServer" to a number such as ${USUAL_PORT}.`,
  )
}

/** Has the project's server build it, and starts that server first if there is none. */
export async function buildInServer(root: string, port: number): Promise<BuildReport> {
  const note = readNote(port)
  if (note?.root === root) {
    const answer = await fetch(`http://127.0.0.1:${port}/`, { method: "POST" })
      .then((response) => response.json() as Promise<BuildReport>)
      // It may have ended just now.
      .catch(() => undefined)
    if (answer) return answer
  }
  const server = fork(join(PACKAGE_ROOT, "bin/brick.js"), ["debug", "--serve"], {
    cwd: root,
    detached: true,
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  })
  const report = await new Promise<BuildReport>((resolve) => {
    server.once("message", resolve)
    server.once("close", () =>
      resolve({ error: "the server stopped. Run brick debug --serve to see why." }),
    )
  })
  if (server.connected) server.disconnect()
  server.unref()
  return report
}

/** Is that server. It ends with the editor's session, or at once if it has nothing to serve. */
export async function serve(root: string, port: number): Promise<void> {
  const { DebugServer } = await import("./server")
  const report = await DebugServer.listen(root, port).then(
    (server) => {
      writeWhole(noteFile(port), JSON.stringify({ pid: process.pid, root } satisfies Note))
      process.on("exit", () => remove(noteFile(port)))
      server.onFinished = () => process.exit()
      return server.build()
    },
    (error: NodeJS.ErrnoException): BuildReport => {
      if (error.code !== "EADDRINUSE" && error.code !== "EACCES") throw error
      return { error: `${LAUNCH_FILE}: ${whyTaken(port)}` }
    },
  )
  if (process.send) await new Promise((sent) => process.send?.(report, undefined, {}, sent))
  else console.error(report.error ?? `Waiting for an editor on port ${port}.`)
  if (report.error) process.exit(1)
}

function whyTaken(port: number): string {
  const note = readNote(port)
  const change = `change ${port} throughout this file`
  return note
    ? `another window is debugging ${quote(note.root)}. Stop it there, or ${change}.`
    : `port ${port} is in use. Close the program that has it, or ${change}.`
}

function readNote(port: number): Note | undefined {
  try {
    const note = JSON.parse(readFileSync(noteFile(port), "utf8")) as Note
    // Signal 0 does nothing, but throws if the process is gone.
    process.kill(note.pid, 0)
    return note
  } catch {
    return undefined
  }
}
