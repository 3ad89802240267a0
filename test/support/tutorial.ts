import { copyFileSync, existsSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import ts from "typescript"
import { expect } from "vitest"
import { PACKAGE_ROOT } from "../../tools/paths"
import { brick, shell } from "./brick"
import { picoFirmware } from "./firmware"

/** A block of code, or a sentence such as: Save [a.png](pictures/a.png) in `games/a/` */
const STEP = /```(\w+)\n([^]*?)```|^(Save \[.* in `games\/.*?`)/gm

/** Runs a page's commands and makes its changes, in order. Returns what the commands printed. */
export async function followTutorial(page: string, root: string) {
  const text = readFileSync(join(PACKAGE_ROOT, "docs", page), "utf8")
  let printed = ""
  for (const [, kind, block, download] of text.matchAll(STEP)) {
    const [, file] = /^\/\/ (games\/\S+)\n/.exec(block) ?? []
    if (download) saveLinked(root, download)
    else if (file) writeFileSync(join(root, file), block)
    else if (kind === "diff") applyDiff(root, block)
    else if (kind === "sh")
      for (const command of block.trim().split("\n")) printed += await run(root, command)
  }
  return printed
}

/** No board is plugged in, so the image goes to a file. */
const WITHOUT_BOARD = ["--firmware", "stock.uf2", "--out", "catch.uf2"]

async function run(cwd: string, command: string) {
  const [tool, ...args] = command
    .match(/"[^"]*"|'[^']*'|\S+/g)
    .map((word) => word.replace(/^["']|["']$/g, ""))
  if (tool === "npm") return shell(command, cwd)
  if (args[0] === "flash") {
    writeFileSync(join(cwd, "stock.uf2"), picoFirmware())
    args.push(...WITHOUT_BOARD)
  }
  const { status, stdout, stderr } = await brick(args, { cwd })
  expect([status, stderr], command).toEqual([0, ""])
  return stdout
}

function saveLinked(root: string, sentence: string) {
  const [, folder] = /`(.*)`/.exec(sentence)
  for (const [, name, path] of sentence.matchAll(/\[(.*?)\]\((.*?)\)/g)) {
    copyFileSync(join(PACKAGE_ROOT, "docs", path), join(root, folder, name))
  }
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
export function editorErrors(root: string) {
  const { config } = ts.readConfigFile(join(root, "tsconfig.json"), ts.sys.readFile)
  const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, root)
  expect(fileNames.join()).toContain("game.test.ts")
  return ts
    .getPreEmitDiagnostics(ts.createProgram(fileNames, options))
    .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n"))
}
