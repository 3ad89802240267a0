import { constants } from "node:os"
import { printable, UserError } from "../../lib/errors"
import type { Button } from "../host/controls"
import type { LiveHandheld } from "../host/live-handheld"
import { Pacer } from "../host/pacer"
import type { Replay } from "../replays/replay"
import { ButtonInput } from "./button-input"
import type { Key } from "./key-reader"
import { pictureOf, SMALLEST } from "./picture"
import { Terminal } from "./terminal"

const KEYS: Record<string, Button | undefined> = {
  up: "up",
  w: "up",
  down: "down",
  s: "down",
  left: "left",
  a: "left",
  right: "right",
  d: "right",
  enter: "right",
  escape: "pause",
  p: "pause",
}

const HELP = "Arrows move  Enter selects  P pauses  R saves a replay  Q quits"
const SHORT_HELP = "Arrows  Enter  P pause  R replay  Q quit"
const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const
const FRAME_MS = 10
const NOTE_MS = 4000

/** Ink on the LCD's green, from the 256 colours that nearly every terminal has. */
const LIT = "\x1b[38;5;234;48;5;150m"
const UNLIT = "\x1b[38;5;234;48;5;108m"
const DARK = "\x1b[38;5;236;48;5;236m"
const PLAIN = "\x1b[0m"

export function requireTerminal(): void {
  if (process.stdin.isTTY && process.stdout.isTTY) return
  throw new UserError("this needs a terminal, and input or output is redirected. Try brick run.")
}

/**
 * Plays until the player quits, a signal comes or the window closes; a running game is saved first.
 * `saveReplay` returns what to tell the player.
 */
export function playInTerminal(
  handheld: LiveHandheld,
  saveReplay: (replay: Replay) => string,
): Promise<void> {
  return new Promise((resolve, reject) => {
    const pacer = new Pacer()
    const buttons = new ButtonInput(handheld)
    const terminal = new Terminal(
      {
        key: (key) => guarded(() => press(key)),
        lostFocus: () => guarded(() => handheld.putDown()),
      },
      () => quitOn("SIGHUP"),
    )
    const timer = setInterval(() => guarded(step), FRAME_MS)
    let closed = false
    let colours = LIT
    let note = { text: "", until: 0 }
    handheld.on(
      "panel",
      ({ awake, backlight }) => (colours = awake ? (backlight ? LIT : UNLIT) : DARK),
    )
    // The listeners stay, or a second signal would end the process in the middle of saving.
    for (const signal of ENDING_SIGNALS) process.on(signal, () => quitOn(signal))

    function step(): void {
      handheld.run(pacer.elapsed())
      // Some terminals, such as serial ones, do not say how large they are.
      const columns = process.stdout.columns || Infinity
      const rows = process.stdout.rows || Infinity
      const help = columns < HELP.length ? SHORT_HELP : HELP
      const status = handheld.clock.now < note.until ? note.text : help
      const picture = pictureOf(handheld.frame, columns, rows - 1)
      const paint = (line: string): string => (process.env.NO_COLOR ? line : colours + line + PLAIN)
      const tooSmall = ["Too small.", `Needs ${SMALLEST.columns}x${SMALLEST.rows + 1}.`]
      terminal.show(picture ? [...picture.map(paint), status] : tooSmall)
    }

    function press(key: Key): void {
      handheld.run(pacer.elapsed())
      const { name, ctrl, action } = key
      const button = KEYS[name]
      if (button && (!ctrl || action === "up")) buttons.takeKey(button, key)
      else if (action === "up" || action === "repeat") return
      else if (ctrl ? name === "c" || name === "d" : name === "q") quit(0)
      else if (ctrl && name === "z") {
        handheld.putDown()
        terminal.suspend().catch(reject)
      } else if (name === "r") {
        handheld.catchUp()
        const replay = handheld.recorder.latest()
        const text = replay ? saveReplay(replay) : "Play a game first, then save its replay."
        note = { text: printable(text), until: handheld.clock.now + NOTE_MS }
      }
    }

    function quitOn(signal: NodeJS.Signals): void {
      guarded(() => quit(128 + constants.signals[signal]))
    }

    function quit(exitCode: number): void {
      handheld.putDown()
      process.exitCode = exitCode
      close().then(resolve, reject)
    }

    function close(): Promise<void> {
      closed = true
      clearInterval(timer)
      return terminal.close()
    }

    function guarded(action: () => void): void {
      if (closed) return
      try {
        action()
      } catch (error) {
        const fail = (): void => reject(error)
        close().then(fail, fail)
      }
    }
  })
}
