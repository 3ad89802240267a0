// Node's readline cannot be used for this: it takes a report of a key's release for more presses.

export interface Key {
  /** A character in lower case, an arrow's direction, "enter" or "escape". */
  name: string
  ctrl: boolean
  /** "typed" is all that most terminals say, of a press and of each repeat alike. */
  action: "typed" | "down" | "repeat" | "up"
}

export interface KeyListener {
  key(key: Key): void
  lostFocus(): void
}

/**
 * Asks for reports of the focus, and for the kitty keyboard protocol with all keys, their releases
 * and their Latin names; then asks whether that was understood. Other terminals ignore all this.
 */
export const ASK_FOR_RELEASES = "\x1b[?1004h\x1b[>15u\x1b[?u"
export const STOP_ASKING = "\x1b[<u\x1b[?1004l"

/** Arrow keys start with the same byte as Esc, which counts once this long has passed without more. */
const ESCAPE_MS = 30
const ESC = "\x1b"
/** A function key of the Linux console, a control sequence, or else one character. */
const TOKEN = new RegExp(`${ESC}\\[\\[.|${ESC}[[O]([0-?]*)[ -/]*([@-~])|.`, "gsu")
const UNFINISHED = new RegExp(`${ESC}([[O][0-?]*)?$`)

const ARROWS: Record<string, string | undefined> = { A: "up", B: "down", C: "right", D: "left" }
/** By character code. The high ones are kitty's numbers for the numeric keypad. */
const NAMES: Record<number, string | undefined> = {
  10: "enter",
  13: "enter",
  27: "escape",
  57414: "enter",
  57417: "left",
  57418: "right",
  57419: "up",
  57420: "down",
}
const ACTIONS = ["down", "repeat", "up"] as const
const REPORTS_RELEASES = 2
const CTRL = 4
const LAST_ASCII = 127
/** With Ctrl, a letter's code is this much lower. */
const CTRL_OFFSET = 96

/** Turns what a terminal sends into keys. */
export class KeyReader {
  reportsReleases = false
  private unfinished = ""
  private timer?: NodeJS.Timeout

  constructor(private readonly listener: KeyListener) {}

  read(chunk: string): void {
    clearTimeout(this.timer)
    const text = this.unfinished + chunk
    this.unfinished = UNFINISHED.exec(text)?.[0] ?? ""
    if (this.unfinished === ESC) {
      this.timer = setTimeout(() => {
        this.unfinished = ""
        this.takeCharacter(ESC)
      }, ESCAPE_MS)
    }
    const whole = text.slice(0, text.length - this.unfinished.length)
    for (const [token, parameters, final] of whole.matchAll(TOKEN)) {
      if (final) this.takeSequence(parameters, final)
      else if (token.length === 1) this.takeCharacter(token)
    }
  }

  private takeCharacter(character: string): void {
    const code = character.charCodeAt(0)
    const ctrl = character < " " && !NAMES[code]
    this.listener.key({ name: nameOf(ctrl ? code + CTRL_OFFSET : code), ctrl, action: "typed" })
  }

  /** The parameters of a key are `code:shifted:latin;modifiers:action`, and most may be left out. */
  private takeSequence(parameters: string, final: string): void {
    if (final === "O") return this.listener.lostFocus()
    if (final === "u" && parameters.startsWith("?")) {
      this.reportsReleases = !!(Number(parameters.slice(1)) & REPORTS_RELEASES)
      return
    }
    const [[code, , latin], [modifiers, action] = []] = parameters
      .split(";")
      .map((parameter) => parameter.split(":").map(Number))
    const isLatin = code <= LAST_ASCII || !latin
    const name = final === "u" ? nameOf(isLatin ? code : latin) : ARROWS[final]
    if (name === undefined) return
    this.listener.key({
      name,
      ctrl: !!(((modifiers || 1) - 1) & CTRL),
      action: this.reportsReleases ? (ACTIONS[action - 1] ?? "down") : "typed",
    })
  }
}

function nameOf(code: number): string {
  return NAMES[code] ?? String.fromCharCode(code).toLowerCase()
}
