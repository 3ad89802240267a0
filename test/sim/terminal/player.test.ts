import { execFileSync } from "node:child_process"
import { readdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { setTimeout } from "node:timers/promises"
import { expect, it, onTestFinished } from "vitest"
import { Frame } from "../../../sim/host/frame"
import { pictureOf } from "../../../sim/terminal/picture"
import { PACKAGE_ROOT } from "../../../tools/paths"
import { brick, scratchFolder } from "../../support/brick"
import { atHome } from "../../support/handheld"
import { describeWith, eventually, onPath } from "../../support/programs"
import { showsText } from "../../../tools/testing/read-screen"

const TMUX = onPath("tmux")

const PLAY = `sh -c 'echo $$ > pid; exec "$NODE" "$BRICK" play --terminal --saves saves.json'`

/** Notes the terminal's settings before and after the player. */
const SCRIPT = `echo before; stty -g > modes
${PLAY}
echo "status $?"; stty -g | cmp - modes && echo "same modes"; read line`

/** A shell that outlives its window, so that no SIGHUP reaches the player. */
const DEAF_SCRIPT = `trap : HUP; ${PLAY} 2> errors; echo $? > status`

/** The player, in a tmux server of its own. */
function startPlayer({ folder = scratchFolder(), script = SCRIPT } = {}) {
  const env = { ...process.env, NODE: process.execPath, BRICK: join(PACKAGE_ROOT, "bin/brick.js") }
  const socket = join(scratchFolder(), "tmux")
  const tmux = (...args) =>
    execFileSync(TMUX, ["-u", "-f", "/dev/null", "-S", socket, ...args], { env, encoding: "utf8" })
  tmux("new-session", "-d", "-x", "100", "-y", "30", "-c", folder, "sh", "-c", script)
  onTestFinished(() => void tmux("kill-server"))

  const text = () => tmux("capture-pane", "-p")
  function frame() {
    const frame = new Frame()
    text()
      .split("\n")
      .slice(0, 24)
      .forEach((line, row) =>
        [...line].forEach((cell, x) => {
          frame.bytes[x * 6 + (row >> 2)] |= Math.max(0, " ▀▄█".indexOf(cell)) << (2 * (row & 3))
        }),
      )
    return frame
  }
  const sees = (words) => eventually(() => showsText(frame(), words)).toBe(true)
  const keys = (script) => tmux("send-keys", ...script.split(" "))

  async function start2048() {
    await sees("Play as guest")
    keys("Enter Right Down s d Enter Left Up Right Down")
    await sees("BEST")
  }

  async function expectRestored(status) {
    await eventually(text).toMatch(new RegExp(`^before\n[^▀▄█]*status ${status}\nsame modes\n`))
    expect(tmux("display", "-p", "#{alternate_on} #{cursor_flag} #{wrap_flag}")).toBe("0 1 1\n")
  }
  const read = (name) => readFileSync(join(folder, name), "utf8")
  const closeWindow = () => tmux("new-window", "-d", "cat", ";", "kill-window")
  return { folder, tmux, text, frame, sees, keys, read, start2048, expectRestored, closeWindow }
}

async function expectSavedAndEnded({ read }) {
  await eventually(() => read("status")).toMatch(/\n/)
  expect([read("errors"), read("status")]).toEqual(["", "129\n"])
  expect(read("saves.json")).toContain("42048")
}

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

describeWith(TMUX, "there is no tmux on PATH. Install it.", "the terminal player", () => {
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
