import { quote, UserError } from "../../lib/errors"
import type { Handheld } from "./handheld"
import { type Button, BUTTONS } from "./controls"

/** A press is this long down, and this long up. */
export const PRESS_MS = 30
const MAX_WAIT_MS = 24 * 3600 * 1000

const KEY_WORD = /^(?:(\d+):)?(?:(hold|release):)?(.*)$/s

/** With no `only`, the buttons go down and come up again. */
export type KeyStep =
  { handheld: number; buttons: Button[]; only?: "hold" | "release" } | { wait: number }

/** Reads `up wait:500 left+right 2:down hold:left wait:800 release:left`. */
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
    const [, number = "1", only, names] = KEY_WORD.exec(word.toLowerCase()) ?? []
    const buttons = names.split("+") as Button[]
    if (!buttons.every((button) => BUTTONS.includes(button))) {
      refuse(
        "is no key. Use up, down, left, right, pause, a pair such as left+right, " +
          "hold:KEY, release:KEY or wait:MS.",
      )
    }
    if (!(Number(number) >= 1 && Number(number) <= handhelds)) {
      refuse("is for a handheld that is not there. Write 2: before a key only with --two.")
    }
    return { handheld: Number(number) - 1, buttons, only: only as "hold" | "release" | undefined }
  })
}

/** Refuses a whole script in which a word would do nothing, because its button is there already. */
export function checkHolds(steps: KeyStep[]): void {
  const held = new Set<string>()
  steps.forEach((step, index) => {
    if ("wait" in step) return
    for (const button of step.buttons) {
      const which = `${step.handheld} ${button}`
      if (held.has(which) !== (step.only === "release")) {
        const problem = held.has(which)
          ? `presses ${button}, which is held. Put release:${button} before it.`
          : `releases ${button}, which is not held. Put hold:${button} before it.`
        throw new UserError(`--keys: word ${index + 1} ${problem}`)
      }
      if (step.only === "hold") held.add(which)
      else held.delete(which)
    }
  })
}

/** Plays a script on handhelds that share a clock. Holding and releasing take no time. */
export function playKeys(steps: KeyStep[], handhelds: Handheld[]): void {
  const { clock } = handhelds[0]
  const movedAt = new Map<string, number>()
  for (const step of steps) {
    if ("wait" in step) {
      handhelds[0].run(step.wait)
      continue
    }
    const { buttons, only } = step
    const handheld = handhelds[step.handheld]
    const names = buttons.map((button) => `${step.handheld} ${button}`)
    // A button that moved again at once would be taken for a chattering contact.
    const restedAt = Math.max(...names.map((name) => movedAt.get(name) ?? -Infinity)) + PRESS_MS
    if (restedAt > clock.now) handheld.run(restedAt - clock.now)

    if (only) {
      handheld[only](...buttons)
      for (const name of names) movedAt.set(name, clock.now)
    } else {
      handheld.hold(...buttons)
      handheld.run(PRESS_MS)
      handheld.release(...buttons)
      handheld.run(PRESS_MS)
    }
  }
}
