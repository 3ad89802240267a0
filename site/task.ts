import { find } from "../lib/browser/dom"
import { attempt } from "../lib/browser/notices"

const holdPage = (event: BeforeUnloadEvent): void => event.preventDefault()

/** Runs work on a board, with the other controls off, and puts what it returns in `status`. */
export function runTask(status: string, work: () => Promise<string>): Promise<void> {
  const [steps, line] = [find<HTMLFieldSetElement>("#steps"), find(status)]
  const pressed = document.activeElement as HTMLElement | null
  return attempt(async () => {
    let outcome = ""
    line.textContent = "Working. Keep the board plugged in."
    steps.disabled = true
    addEventListener("beforeunload", holdPage)
    try {
      outcome = await work()
    } finally {
      removeEventListener("beforeunload", holdPage)
      steps.disabled = false
      line.textContent = outcome
      pressed?.focus({ preventScroll: true })
    }
  })
}
