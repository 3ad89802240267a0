import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { setTimeout } from "node:timers/promises"
import { expect, it } from "vitest"
import { eventually } from "../../support/programs"
import { DEAF_SCRIPT, describeInTmux, SCRIPT, startPlayer } from "./tmux"

async function expectSavedAndEnded({ read }) {
  await eventually(() => read("status")).toMatch(/\n/)
  expect([read("errors"), read("status")]).toEqual(["", "129\n"])
  expect(read("saves.json")).toContain("42048")
}

describeInTmux("the terminal player", () => {
  it("opens the self-test with --self-test", async () => {
    const player = startPlayer({ script: SCRIPT.replace("--terminal", "--terminal --self-test") })
    await player.sees("THIS SIDE UP")
    player.keys("p")
    await player.sees("Play as guest")
  })

  it.each([
    ["Ctrl+C", 0],
    ["SIGTERM", 143],
    ["SIGHUP", 129],
  ])("saves the game and restores the terminal on %s", async (ending, status) => {
    const player = startPlayer()
    await player.start2048()
    if (ending === "Ctrl+C") player.keys("C-c")
    else process.kill(Number(player.read("pid")), ending)
    await player.expectRestored(status)
    expect(JSON.parse(player.read("saves.json")).records).toHaveProperty("42048")
  })

  it("saves the game when its window is closed", async () => {
    const player = startPlayer()
    await player.start2048()
    player.closeWindow()
    await eventually(() => player.read("saves.json")).toContain("42048")
  })

  it("saves the game when its window is closed and no signal says so", async () => {
    const player = startPlayer({ script: DEAF_SCRIPT })
    await player.start2048()
    player.closeWindow()
    await expectSavedAndEnded(player)
  })

  it("saves the game when it draws before it hears that its window is closed", async () => {
    const player = startPlayer({ script: DEAF_SCRIPT })
    await player.start2048()
    const pid = Number(player.read("pid"))
    // Woken with a redraw due, it writes to a terminal that has gone.
    process.kill(pid, "SIGSTOP")
    player.tmux("resize-window", "-x", "60", "-y", "20")
    player.closeWindow()
    process.kill(pid, "SIGCONT")
    await expectSavedAndEnded(player)
  })

  it("is not cut short by more signals while it saves", async () => {
    const player = startPlayer()
    await player.start2048()
    const pid = Number(player.read("pid"))
    const signalUntilGone = async () => {
      while (process.kill(pid, "SIGHUP")) await setTimeout(1)
    }
    await expect(signalUntilGone()).rejects.toThrow("ESRCH")
    await player.expectRestored(129)
    expect(player.read("saves.json")).toContain("42048")
  })

  it("restores the terminal before it reports an error, and leaves the file at fault alone", async () => {
    const player = startPlayer()
    await player.start2048()
    writeFileSync(join(player.folder, "saves.json"), "my notes")
    player.keys("p")
    await player.expectRestored(1)
    expect(player.text()).toContain('"saves.json" is not a file of Pocket Brick saves')
    expect(player.read("saves.json")).toBe("my notes")
  })
})
