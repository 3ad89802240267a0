import { existsSync, mkdtempSync, readFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { pathToFileURL } from "node:url"
import { afterAll, beforeAll, expect, it } from "vitest"
import { remove, writeWhole } from "../../tools/files"
import { brick } from "../support/brick"
import { describeInChromium, newProfile, Tab } from "../support/browser"
import { twoPlaying } from "../support/linked"
import { eventually } from "../support/programs"
import { editorErrors, followTutorial } from "../support/tutorial"

const root = mkdtempSync(join(tmpdir(), "brick two "))
let printed: string
beforeAll(async () => void (printed = await followTutorial("writing-a-game-for-two.md", root)))
afterAll(() => remove(root))

it("the tutorial's tests pass, and an editor finds no fault", () => {
  expect(printed.match(/(pass|fail) \d+/g)).toEqual(["pass 4", "fail 0", "pass 5", "fail 0"])
  expect(editorErrors(root)).toEqual([])
  expect(existsSync(join(root, "result.png"))).toBe(true)
})

it("its trace has 30 equal ticks a second from each handheld", () => {
  const lines = printed.match(/^\{"player".*/gm).map((line) => JSON.parse(line))
  const [first, second] = [1, 2].map((wanted) =>
    lines.flatMap(({ player, ...line }) => (player === wanted ? [line] : [])),
  )
  // The last few ticks are still on the wire.
  expect(first.slice(0, 27)).toEqual(second.slice(0, 27))
  expect(first[26]).toMatchObject({ step: 26, bats: [23, 37] })
})

it("two handhelds with its program play a match to the end, and a rematch", () => {
  const program = { bytes: readFileSync(join(root, "dist/simulator.devs")), debug: undefined }
  const faults = { loss: 0.2, delayMs: 100 }
  const { anna, ben, keys } = twoPlaying("Rally", { program, programs: [program, program], faults })
  keys("hold:up")
  anna.sees("REMATCH", 120_000)
  const [annasPoints, bensPoints] = ben.calls.at(-1).state.slice(2, 4)
  expect(Math.max(annasPoints, bensPoints)).toBe(5)
  expect([anna.shows("You win!"), ben.shows("You win!")]).toEqual([
    annasPoints === 5,
    bensPoints === 5,
  ])
  keys("release:up right 2:right wait:2000")
  expect([anna.shows("YOU"), ben.shows("YOU")]).toEqual([true, true])
})

it("the test kit pulls the cable, names a wrong rival, and fails a match that comes to differ", async () => {
  const game = join(root, "games/rally/game.ts")
  const cheat = "  if (held === 2) rules.y += playing.side\n  const { dx } = rules\n"
  writeWhole(game, readFileSync(game, "utf8").replace("  const { dx } = rules\n", cheat))
  writeWhole(
    join(root, "games/rally/game.test.ts"),
    `import { Rival } from "pocket-brick"
    import { assert, open, openTwo, test } from "pocket-brick/testing"
    test("cable", () => {
      const pair = openTwo("rally").plug(false).keys("wait:3000")
      assert.ok(pair.second.shows("Link lost"))
      assert.ok(pair.plug(true).keys("wait:4000").second.shows("YOU"))
    })
    test("rival", () => assert.throws(() => open("rally", { rival: Rival.Person }), /Rival.Computer or openTwo/))
    test("differ", () => void openTwo("rally").keys("hold:right wait:2000"))`,
  )
  const { status, stdout } = await brick(["test"], { cwd: root })
  expect(stdout).toMatch(
    /✔ cable[^]*✔ rival[^]*✖ differ[^]*rally: the two handhelds differ at step \d/,
  )
  expect(status).toBe(1)
})

describeInChromium("its page", () => {
  it("plays the game on Two handhelds", async () => {
    const url = pathToFileURL(join(root, "dist/web/index.html")).href
    const tab = await Tab.open(await newProfile({ offline: true }), url)
    await tab.click("Two handhelds")
    for (const [handheld, key] of ["KeyD", "right"].entries()) {
      await tab.sees("Play as guest", "inverse", handheld)
      await tab.keys(`${key} ${key}`)
      await tab.sees("Rally", "bold", handheld)
    }
    await tab.keys("KeyD KeyS")
    await tab.sees("Play by link", "inverse")
    await tab.keys("KeyD")
    await tab.sees("ACCEPT", undefined, 1)
    await tab.keys("right")
    for (const handheld of [0, 1]) await tab.sees("YOU", "tiny", handheld)

    await tab.page.keyboard.down("KeyW")
    await tab.page.keyboard.down("ArrowDown")
    for (const handheld of [0, 1]) {
      await eventually(async () => {
        const frame = await tab.frame(handheld)
        return (frame.crop(0, 9, 1, 10) + frame.crop(83, 37, 1, 10)).replaceAll("\n", "")
      }).toBe("#".repeat(20))
    }
  })
})
