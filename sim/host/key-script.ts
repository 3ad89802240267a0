import { quote, UserError } from "../errors"
import type { Handheld } from "./handheld"
import { type Button, BUTTONS } from "../jacdac/controls"

/** A press is this long down, and this long up. */
export const PRESS_MS = 30
const MAX_WAIT_MS = 24 * 3600 * 1000

export type KeyStep = { handheld: number; buttons: Button[] } | { wait: number }

/** Reads `up wait:500 left+right 2:down`. */
export function parseKeys(script: string, handhelds = 1): KeyStep[] {
  return (script.match(/[^\s,]+/g) ?? []).map((word, index) => {
    const refuse = (advice: string): never => {
      throw new UserError(`--keys: word ${index + 1}, ${quote(word)}, ${advice}`)
    }
    if (/^wait/i.test(word)) {
      const wait = Number(/^wait:(\d+)$/i.exec(word)?.[1])
      if (wait <= MAX_WAIT_MS) return { wait }
      return refuse(`is no wait. Write wait:500, in whole milliseconds up to ${MAX_WAIT_MS}.`)
    }
    const [, number = "1", names] = /^(?:(\d+):)?(.*)$/s.exec(word.toLowerCase()) ?? []
    const buttons = names.split("+") as Button[]
    if (!buttons.every((button) => BUTTONS.includes(button))) {
      refuse("is no key. Use up, down, left, right, a pair such as left+right, or wait:MS.")
    }
    if (!(Number(number) >= 1 && Number(number) <= handhelds)) {
      refuse("is for a handheld that is not there. Write 2: before a key only with --open duel.")
    }
    return { handheld: Number(number) - 1, buttons }
  })
}

/** Plays a script on handhelds that share a clock. */
export function playKeys(steps: KeyStep[], handhelds: Handheld[]): void {
  for (const step of steps) {
    if ("wait" in step) handhelds[0].run(step.wait)
    else {
      const handheld = handhelds[step.handheld]
      handheld.hold(...step.buttons)
      handheld.run(PRESS_MS)
      handheld.release(...step.buttons)
      handheld.run(PRESS_MS)
    }
  }
}
