import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { Frame } from "../../sim/host/frame"
import { packColumns } from "../../tools/assets/sheet"
import { showsText } from "../../tools/testing/read-screen"
import { PACKAGE_ROOT } from "../../tools/paths"
import { brick, scratchFolder } from "../support/brick"

const guide = readFileSync(join(PACKAGE_ROOT, "docs/writing-a-story.md"), "utf8")
const block = (language: string) =>
  new RegExp(`\`\`\`${language}\n(.*?) *\`\`\``, "s").exec(guide)[1].replace(/^ {3}/gm, "")

test("the guide's story checks as it says, and then opens on the handheld", async () => {
  const cwd = scratchFolder()
  writeFileSync(join(cwd, "cave.ink"), block("ink"))
  expect((await brick(["story", "check", "cave.ink"], { cwd })).stdout).toBe(block("text"))

  writeFileSync(join(cwd, "devicescript.json"), block("json"))
  const { stdout } = await brick(["run", "--open", "cave"], { cwd })
  const frame = new Frame(Uint8Array.from(packColumns(stdout.trim().split("\n"))))
  expect(showsText(frame, "Hello, Guest.")).toBe(true)
})
