import { type DebugInfo, withSourceLines } from "../../lib/program"
import { Film } from "../replays/film"
import type { Handheld } from "../host/handheld"
import type { Tone } from "../host/controls"
import { BLANK_PICTURE, type Picture } from "./lcd"
import { warn } from "../../lib/browser/notices"

const FILM_MS = 30_000

/** What comes out of a handheld, live or replayed: its picture, its sound and its log. */
export class Output implements Picture {
  frame = BLANK_PICTURE.frame
  panel = BLANK_PICTURE.panel
  readonly film: Film

  constructor(handheld: Handheld, debug: DebugInfo, onTone: (tone: Tone) => void) {
    this.film = new Film(handheld, FILM_MS)
    handheld.on("frame", (frame) => (this.frame = frame))
    handheld.on("panel", (panel) => (this.panel = panel))
    handheld.on("tone", onTone)
    handheld.on("log", (line) => line.startsWith(">") && console.log(line.slice(2)))
    const stackOf = (log: string): string => withSourceLines(log, debug).replace(/^[!*] /gm, "")
    handheld.on("fault", (log) => warn("fault", "The program hit an error.", stackOf(log)))
    handheld.on("panic", (log) => warn("fault", "The program has stopped.", stackOf(log)))
  }
}
