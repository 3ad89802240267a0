import { once } from "node:events"
import { readFileSync, writeFileSync } from "node:fs"
import { createServer } from "node:net"
import { join } from "node:path"
import { parse } from "jsonc-parser"
import { expect, it, onTestFinished } from "vitest"
import { writeWhole } from "../../../tools/files"
import { PACKAGE_ROOT } from "../../../tools/paths"
import { brick, expectRefusal, scratchFolder } from "../../support/brick"
import {
  endSession,
  freePort,
  lineOf,
  PROBE_GAME,
  writeProbeProject,
} from "../../support/debugging"

const read = (path) => readFileSync(join(PACKAGE_ROOT, path), "utf8")
const [task] = parse(read("templates/vscode/tasks.json")).tasks

function projectOn(port) {
  const cwd = scratchFolder()
  const launch = read("templates/vscode/launch.json").replaceAll("8449", `${port}`)
  writeWhole(join(cwd, ".vscode/launch.json"), launch)
  return { cwd, game: writeProbeProject(cwd) }
}

/** Runs the pre-launch task, and returns what VS Code would put in the Problems panel. */
async function problemOf(cwd) {
  const result = await brick(["debug"], { cwd })
  expectRefusal(result, "")
  const matches = task.problemMatcher.flatMap(({ pattern }) => {
    const match = new RegExp(pattern.regexp).exec(result.stderr.trim())
    return match ? [[pattern.file, pattern.line, pattern.message].map((group) => match[group])] : []
  })
  expect(matches).toHaveLength(1)
  return matches[0]
}

it("gives a project the checkout's own configuration", () => {
  const [ours, theirs] = [".vscode", "templates/vscode"].map((folder) =>
    ["launch", "tasks", "settings"].map((name) => parse(read(`${folder}/${name}.json`))),
  )
  expect(ours[0].configurations[0]).toEqual(theirs[0].configurations[0])
  expect(ours[0].inputs).toEqual(theirs[0].inputs)
  expect(ours[1].tasks[0]).toEqual({ ...task, command: "npm run --silent debug" })
  expect(ours[2]).toEqual(theirs[2])
})

it("says what to do about a port in use, and about one that is no port", async () => {
  const taken = createServer().listen(0, "127.0.0.1")
  onTestFinished(() => void taken.close())
  await once(taken, "listening")
  const { port } = taken.address() as { port: number }
  expect(await problemOf(projectOn(port).cwd)).toEqual([
    ".vscode/launch.json",
    undefined,
    `port ${port} is in use. Close the program that has it, or change ${port} throughout this file.`,
  ])
  expect((await problemOf(projectOn(70000).cwd))[2]).toMatch(/^70000 is no port/)
})

it("turns away a second window, and places a compile error when the first builds again", async () => {
  const port = await freePort()
  const { cwd, game } = projectOn(port)
  expect(await brick(["debug"], { cwd })).toMatchObject({ status: 0, stderr: "" })
  onTestFinished(() => endSession(port))

  expect((await problemOf(projectOn(port).cwd))[2]).toMatch(
    /^another window is debugging .*Stop it/,
  )
  writeFileSync(game, PROBE_GAME.replace("ticks += 1", "ticks += TYPO"))
  expect(await problemOf(cwd)).toEqual([
    "games/probe/game.ts",
    `${lineOf("ticks += 1")}`,
    "Cannot find name 'TYPO'.",
  ])
})
