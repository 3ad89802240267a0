import { execFileSync } from "node:child_process"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, onTestFinished } from "vitest"
import { Frame } from "../../../sim/host/frame"
import { PACKAGE_ROOT } from "../../../tools/paths"
import { showsText } from "../../../tools/testing/read-screen"
import { scratchFolder } from "../../support/brick"
import { describeWith, eventually, onPath } from "../../support/programs"

const TMUX = onPath("tmux")

const PLAY = `sh -c 'echo $$ > pid; exec "$NODE" "$BRICK" play --terminal --saves saves.json'`

/** Notes the terminal's settings before and after the player. */
export const SCRIPT = `echo before; stty -g > modes
${PLAY}
echo "status $?"; stty -g | cmp - modes && echo "same modes"; read line`

/** A shell that outlives its window, so that no SIGHUP reaches the player. */
export const DEAF_SCRIPT = `trap : HUP; ${PLAY} 2> errors; echo $? > status`

/** The player, in a tmux server of its own. */
export function startPlayer({ folder = scratchFolder(), script = SCRIPT } = {}) {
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

export function describeInTmux(name: string, tests) {
  describeWith(TMUX, "there is no tmux on PATH. Install it.", name, tests)
}
