import { find } from "../../lib/browser/dom"
import type { Simulator } from "./simulator"

/** Games pause behind it. Returns the value of the button that closed it, or "". */
export async function showDialog(simulator: Simulator, dialog: HTMLDialogElement): Promise<string> {
  dialog.returnValue = ""
  simulator.cover(dialog, true)
  // A clicked button would get the focus back, and take the Enter that was meant for the game.
  document.querySelector<HTMLElement>("button:focus:not(:focus-visible)")?.blur()
  dialog.showModal()
  await new Promise((resolve) => (dialog.onclose = resolve))
  simulator.cover(dialog, false)
  return dialog.returnValue
}

/** In the page itself, because a frame that embeds it may not be allowed the browser's `confirm`. */
export async function ask(simulator: Simulator, question: string, yes: string): Promise<boolean> {
  find("#question-text").textContent = question
  find('#question [value="yes"]').textContent = yes
  return (await showDialog(simulator, find("#question"))) === "yes"
}
