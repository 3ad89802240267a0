import { once } from "node:events"
import { readFileSync, writeFileSync } from "node:fs"
import { createServer } from "node:net"
import { join } from "node:path"
import { expect, it } from "vitest"
import { cachePath } from "../tools/paths"
import { scratchCheckout } from "./support/checkout"
import { freePort } from "./support/debugging"
import { eventually } from "./support/programs"
import { CHROMIUM, CODE_SERVER, VsCode } from "./support/vs-code"

function isRunning(pid: number) {
  try {
    return process.kill(pid, 0)
  } catch {
    return false
  }
}

it("debugs the handheld in real VS Code, in a tab beside the code", async ({ skip }) => {
  if (!CODE_SERVER || !CHROMIUM) {
    const advice = "it needs Chromium, and code-server on PATH or in BRICK_CODE_SERVER."
    console.warn(`Skipped the test in real VS Code: ${advice}`)
    skip(advice)
  }
  const root = scratchCheckout()
  const port = await freePort()
  const launch = join(root, ".vscode/launch.json")
  writeFileSync(launch, readFileSync(launch, "utf8").replaceAll("8449", `${port}`))
  const file = join(root, "src/handheld.ts")
  const lines = readFileSync(file, "utf8").split("\n")
  const line = lines.findIndex((text) => text.includes("usePanel(panel)")) + 1
  lines.splice(
    line - 1,
    0,
    "  const answer = GAMES.length * 0 + 42",
    '  console.log("It is", answer)',
  )
  writeFileSync(file, lines.join("\n"))

  const code = await VsCode.open(root, file, line + 1)
  const { keyboard } = code.page
  // The key does nothing until the editor has learnt that TypeScript may have breakpoints.
  // A second press would remove a breakpoint that is only slow to show, so the wait is long.
  await eventually(async () => {
    const breakpoint = code.page.locator(".codicon-debug-breakpoint").first()
    if (!(await breakpoint.count())) await keyboard.press("F9")
    return breakpoint.waitFor({ timeout: 30_000 }).then(
      () => true,
      () => false,
    )
  }).toBe(true)

  await keyboard.press("F5")
  await code.page.locator(".debug-top-stack-frame-line").waitFor()
  await code.shows(".debug-call-stack", new RegExp(`runHandheld handheld.ts ${line + 1}:`))
  await code.shows(".debug-variables", "answer = 42")
  const { pid } = JSON.parse(readFileSync(cachePath("debug", `${port}.json`), "utf8"))
  expect(await code.page.locator(".editor-group-container").count()).toBe(2)

  await keyboard.press("F5")
  const handheld = await code.handheld(`http://127.0.0.1:${port}/`)
  await handheld.sees("Play as guest", "inverse")
  await keyboard.press("ArrowRight")
  await handheld.sees("Proceed", "inverse")
  await code.shows(".repl", new RegExp(`It is 42 handheld.ts:${line + 1}`))
  await code.shows("#status\\.problems", /^ ?0 0 ?$/)

  await keyboard.press("Shift+F5")
  await handheld.alerts("Debugging has stopped")
  await eventually(() => isRunning(pid)).toBe(false)
  await once(createServer().listen(port, "127.0.0.1").unref(), "listening")
}, 600_000)
