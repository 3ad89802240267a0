import { execFile } from "node:child_process"
import { existsSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { promisify } from "node:util"
import { expect, test } from "vitest"
import { PACKAGE_ROOT } from "../../tools/paths"
import { brick, expectRefusal, scratchFolder } from "../support/brick"
import { scratchCheckout } from "../support/checkout"
import { atHome, powerOn } from "../support/handheld"

const SCRIPTS = {
  brick: "bin/brick.js",
  vitest: "node_modules/vitest/vitest.mjs",
  eslint: "node_modules/eslint/bin/eslint.js",
  prettier: "node_modules/prettier/bin/prettier.cjs",
}

function npx(root: string, command: string) {
  const [, tool, ...args] = command.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ""))
  return promisify(execFile)(process.execPath, [SCRIPTS[tool], ...args], { cwd: root })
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

// A name of its own, so that the test also passes in a checkout whose owner followed the tutorial.
const tutorial = readFileSync(join(PACKAGE_ROOT, "docs/writing-a-game.md"), "utf8")
  .replace(/\bcatch\b/g, "trial")
  .replace(/CATCH_/g, "TRIAL_")
  .replace(/heart/g, "pip")
  .replace(/HEART/g, "PIP")
  .replace(/splash/g, "plop")
  .replace(/SPLASH/g, "PLOP")

test("the tutorial builds a game that the shell takes in as it is", async () => {
  const root = scratchCheckout()
  const blocks = [...tutorial.matchAll(/```(sh|diff)\n([^]*?)```/g)]
  for (const [index, [, kind, block]] of blocks.entries()) {
    if (kind === "diff") applyDiff(root, block)
    else for (const command of block.trim().split("\n")) await npx(root, command)
    if (index > 0) continue
    // What `brick new game` writes must itself pass the project's checks.
    await npx(root, "npx vitest run test/games/trial")
    await npx(root, "npx eslint src/games/trial test/games/trial")
    await npx(root, "npx prettier --check src/games/trial test/games/trial devicescript.json")
  }
  expect(existsSync(join(root, "trial.png"))).toBe(true)

  await npx(root, "npx brick build")
  const program = { bytes: readFileSync(join(root, "dist/simulator.devs")), debug: undefined }
  const first = atHome({ program }).pick("Trial").pick("New game").keys("wait:2000")
  expect(first.shows("Score 1")).toBe(true)
  first.keys("left+right wait:300")
  expect(first.shows("Paused")).toBe(true)

  const second = powerOn({ program, saves: first.saves }).keys("right right wait:300")
  second.pick("Continue").keys("left left left")
  expect(second.shows("Score 1")).toBe(true)
  second.keys("wait:30000")
  expect(second.shows("Game over")).toBe(true)
  expect(second.tones.map((tone) => Math.round(tone.hertz))).toContain(784)
  expect(second.keys("left wait:300").pick("Top scores").shows("Guest")).toBe(true)
})

test.each([
  ["Catch!", /cannot name a game/],
  ["../escape", /cannot name a game/],
  ["twelve-chars", /up to 11/],
  ["snake", /taken/],
  ["tiles", /taken/],
  ["shell", /taken/],
])("brick new game refuses the name %s and writes nothing", async (name, cause) => {
  const root = scratchCheckout()
  const manifest = () => readFileSync(join(root, "devicescript.json"), "utf8")
  const before = manifest()
  expectRefusal(await brick(["new", "game", name], { root, cwd: root }), cause)
  expect(manifest()).toBe(before)
})

test("brick new game outside a checkout says what it needs", async () => {
  expectRefusal(
    await brick(["new", "game", "trial"], { cwd: scratchFolder() }),
    /Clone Pocket Brick/,
  )
})
