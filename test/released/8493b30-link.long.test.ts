import { execFileSync, spawnSync } from "node:child_process"
import { readFileSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { PACKAGE_ROOT } from "../../tools/paths"
import { brick, scratchFolder } from "../support/brick"
import { simulator } from "../support/handheld"
import { noteBytes, twoAtHome } from "../support/linked"

const RELEASE = "8493b30"

test(`linked to ${RELEASE}, a handheld says that the other must be updated`, async ({ skip }) => {
  const archive = spawnSync("git", ["archive", RELEASE], { cwd: PACKAGE_ROOT, maxBuffer: 1e8 })
  skip(archive.status !== 0, "this clone does not have the release's commit")
  const root = scratchFolder()
  execFileSync("tar", ["-x"], { cwd: root, input: archive.stdout })
  symlinkSync(join(PACKAGE_ROOT, "node_modules"), join(root, "node_modules"), "junction")
  expect(await brick(["build"], { cwd: root, root })).toMatchObject({ status: 0 })
  const released = { ...simulator, bytes: readFileSync(join(root, "dist/simulator.devs")) }

  const notes = ["ANNA", "BEN"].map((name) => [noteBytes(name, "HELLO")])
  const { anna, ben } = twoAtHome({ programs: [simulator, released], notes })
  const saves = [anna, ben].map((handheld) => new Map(handheld.saves))
  anna.pick("Duel").pick("Play by link").sees("must be").sees("The other")
  ben.pick("Duel").pick("Duel by cable").sees("version.")
  for (const handheld of [anna, ben]) {
    handheld.keys("left wait:700 left wait:700").pick("Memories").pick("HELLO")
    handheld.keys("right wait:100").pick("Send").sees("Brick").run(5000)
  }
  expect(anna.shows("updated.")).toBe(true)
  expect([anna.saves, ben.saves]).toEqual(saves)
  for (const handheld of [anna, ben]) handheld.keys("left").sees("No answer")
})
