import { closeSync } from "node:fs"
import { setTimeout } from "node:timers/promises"
import { isatty } from "node:tty"
import { ASK_FOR_RELEASES, type KeyListener, KeyReader, STOP_ASKING } from "./key-reader"

const { stdin, stdout, stderr } = process

/** The alternate screen, with no cursor and no wrapping; and back. */
const TAKE_OVER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[2J"
const HAND_BACK = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l"
/** Time for what the terminal has already sent to arrive. */
const DRAIN_MS = 150

/** The whole terminal, taken over until `close` or the end of the process. */
export class Terminal {
  private lines: string[] = []
  private taken = false
  private readonly reader: KeyReader

  /** `onGone` is called, perhaps more than once, when the terminal can no longer be used. */
  constructor(listener: KeyListener, onGone: () => void) {
    this.reader = new KeyReader(listener)
    stdin.setEncoding("utf8").on("data", (chunk: string) => this.reader.read(chunk))
    stdout.on("resize", () => this.forget())
    // A closed window fails reads and writes at once. Its SIGHUP comes later, or never.
    const gone = (): void => queueMicrotask(onGone)
    stdin.on("end", gone).on("error", gone)
    stdout.on("error", gone)
    process.on("exit", () => {
      this.handBack()
      closeDeadTerminals()
    })
    process.on("uncaughtExceptionMonitor", () => this.handBack())
    this.takeOver()
  }

  /** Draws the lines that differ from the last call's. */
  show(lines: string[]): void {
    let output = ""
    for (let row = 0; row < Math.max(lines.length, this.lines.length); row++) {
      if (lines[row] !== this.lines[row]) output += `\x1b[${row + 1}H\x1b[2K${lines[row] ?? ""}`
    }
    this.lines = lines
    if (output) stdout.write(output)
  }

  /** What Ctrl+Z does outside raw mode. It ends when the shell brings the job back. */
  async suspend(): Promise<void> {
    if (process.platform === "win32") return
    if (this.reader.reportsReleases) await this.drainReleases()
    if (!this.taken) return
    this.handBack()
    // To the whole process group, or a parent such as npm would keep the shell waiting.
    process.kill(0, "SIGTSTP")
    this.takeOver()
  }

  async close(): Promise<void> {
    if (this.reader.reportsReleases) await this.drainReleases()
    this.handBack()
    stdin.pause()
  }

  /** Or the release of the key that ended play would be typed at the shell's prompt. */
  private async drainReleases(): Promise<void> {
    stdout.write(STOP_ASKING)
    await setTimeout(DRAIN_MS)
  }

  private takeOver(): void {
    this.taken = true
    stdin.setRawMode(true)
    stdout.write(TAKE_OVER + ASK_FOR_RELEASES)
    this.lines = []
  }

  private handBack(): void {
    if (!this.taken) return
    this.taken = false
    stdout.write(STOP_ASKING + HAND_BACK)
    stdin.setRawMode(false)
  }

  private forget(): void {
    if (this.taken) stdout.write("\x1b[2J")
    this.lines = []
  }
}

/** Node resets each terminal as it exits, and aborts if one has gone but is still open. */
function closeDeadTerminals(): void {
  for (const { fd, isTTY } of [stdin, stdout, stderr]) if (isTTY && !isatty(fd)) closeSync(fd)
}
