import { exec } from "node:child_process"
import { existsSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { promisify } from "node:util"
import ts from "typescript"
import { expect, test } from "vitest"
import { PACKAGE_ROOT } from "../../tools/paths"
import { brick, scratchFolder } from "../support/brick"
import { picoFirmware } from "../support/firmware"
import { powerOn } from "../support/handheld"

const tutorial = readFileSync(join(PACKAGE_ROOT, "docs/writing-a-game.md"), "utf8")

/** No board is plugged in, so the image goes to a file. */
const WITHOUT_BOARD = ["--firmware", "stock.uf2", "--out", "catch.uf2"]

async function run(cwd: string, command: string) {
  const [tool, ...args] = command.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ""))
  if (tool === "npm") return (await promisify(exec)(command, { cwd })).stdout
  if (args[0] === "flash") {
    writeFileSync(join(cwd, "stock.uf2"), picoFirmware())
    args.push(...WITHOUT_BOARD)
  }
  const { status, stdout, stderr } = await brick(args, { cwd })
  expect([status, stderr], command).toEqual([0, ""])
  return stdout
}

function applyDiff(root: string, diff: string) {
  const [, name, body] = /^--- (.*)\n([^]*)$/.exec(diff)
  let text = existsSync(join(root, name)) ? readFileSync(join(root, name), "utf8") : ""
  for (const hunk of body.split("@@\n")) {
    const side = (without) =>
      hunk.replace(new RegExp(`^\\${without}.*\n`, "gm"), "").replace(/^./gm, "")
    expect(text, name).toContain(side("+"))
    text = text.replace(side("+"), () => side("-"))
  }
  writeFileSync(join(root, name), text)
}

/** What an editor would underline in the project's games. */
function editorErrors(root: string) {
  const { config } = ts.readConfigFile(join(root, "tsconfig.json"), ts.sys.readFile)
  const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, root)
  expect(fileNames.join()).toContain("game.test.ts")
  return ts
    .getPreEmitDiagnostics(ts.createProgram(fileNames, options))
    .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n"))
}

test("the tutorial leads from an empty folder to an action game on a page and a board", async () => {
  const root = scratchFolder()
  let printed = ""
  for (const [, kind, block] of tutorial.matchAll(/```(sh|diff)\n([^]*?)```/g)) {
    if (kind === "diff") applyDiff(root, block)
    else for (const command of block.trim().split("\n")) printed += await run(root, command)
  }
  expect(printed.match(/pass 3\b/g)).toHaveLength(2)
  expect(printed).toContain("verified")
  expect(editorErrors(root)).toEqual([])
  expect(existsSync(join(root, "catch.png"))).toBe(true)
  expect(readFileSync(join(root, "dist/web/index.html"), "utf8")).toContain("<title>Rain Catcher<")

  const program = { bytes: readFileSync(join(root, "dist/simulator.devs")), debug: undefined }
  const first = powerOn({ program }).keys("wait:3300")
  expect(first.shows("Score 1")).toBe(true)
  expect(first.tones.map((tone) => Math.round(tone.hertz))).toContain(784)
  expect(first.keys("left+right wait:300").shows("Paused")).toBe(true)

  const second = powerOn({ program, saves: first.saves }).keys("wait:300")
  expect(second.shows("Score 1")).toBe(true)
  expect(second.keys("wait:60000").shows("Game over")).toBe(true)
})
