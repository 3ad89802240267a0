import { readdirSync } from "node:fs"
import { expect, it } from "vitest"
import { Frame } from "../../../sim/host/frame"
import { pictureOf } from "../../../sim/terminal/picture"
import { brick } from "../../support/brick"
import { atHome } from "../../support/handheld"
import { eventually } from "../../support/programs"
import { describeInTmux, startPlayer } from "./tmux"

it("draws with Braille where half blocks do not fit", () => {
  const frame = new Frame()
  frame.bytes[0] = 0b1001
  frame.bytes[6] = 0b0010
  expect(
    pictureOf(frame, 84, 24)
      .map((line) => line.trimEnd())
      .slice(0, 3),
  ).toEqual(["▀▄", "▄", ""])
  expect(pictureOf(frame, 80, 23)[0]).toBe("⡑".padEnd(42, "\u2800"))
  expect(pictureOf(frame, 41, 23)).toBeUndefined()
})

describeInTmux("the terminal player", () => {
  it("shows the real screen, saves a replay, and keeps a game from one run to the next", async () => {
    const first = startPlayer()
    await first.sees("Play as guest")
    first.keys("Right Right")
    const home = String(atHome().frame)
    await eventually(() => String(first.frame())).toBe(home)
    first.keys("Down Down Right Right Left Up Right Down Escape")
    await first.sees("Paused")
    first.keys("Left r")
    await eventually(first.text).toContain("Saved brick-2048")
    const board = String(first.frame())
    first.keys("q")
    await first.expectRestored(0)

    const replay = readdirSync(first.folder).find((name) => name.endsWith(".replay.json"))
    const played = await brick(["run", "--replay", replay], { cwd: first.folder })
    expect([played.stderr, played.stdout]).toEqual(["", `${board}\n`])

    const second = startPlayer({ folder: first.folder })
    await second.sees("SELECT")
    second.keys("Enter Enter")
    await eventually(() => String(second.frame())).toBe(board)
    second.tmux("resize-window", "-x", "30", "-y", "10")
    await eventually(second.text).toContain("Too small")
  })
})
