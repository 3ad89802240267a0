import type { Button } from "../host/controls"
import type { Simulator } from "./simulator"

/** By the key's place, whatever the layout: its button, and whose it is when there are two. */
const KEYS = new Map<string, [Button, number]>([
  ["KeyW", ["up", 0]],
  ["KeyA", ["left", 0]],
  ["KeyS", ["down", 0]],
  ["KeyD", ["right", 0]],
  ["Escape", ["pause", 0]],
  ["ArrowUp", ["up", 1]],
  ["ArrowLeft", ["left", 1]],
  ["ArrowDown", ["down", 1]],
  ["ArrowRight", ["right", 1]],
  ["Enter", ["right", 1]],
  ["NumpadEnter", ["right", 1]],
  ["KeyP", ["pause", 1]],
])

export function listenToKeyboard(simulator: Simulator): void {
  const move = ({ code }: KeyboardEvent, down: boolean): void => {
    const [button, player = 0] = KEYS.get(code) ?? []
    if (button) simulator.move(Math.min(player, simulator.handhelds.length - 1), button, down, code)
  }
  addEventListener("keydown", (event) => {
    if (simulator.isCovered || belongsToThePage(event)) return
    // Space would scroll the page that embeds this one.
    if (event.code === "Space" && event.target === document.body) event.preventDefault()
    const [button] = KEYS.get(event.code) ?? []
    if (!button) return
    event.preventDefault()
    // A key that was held through a reload shows only by its repeats.
    if (!event.repeat || simulator.countsAsHeldAtPowerOn(button)) move(event, true)
  })
  addEventListener("keyup", (event) => move(event, false))

  // A clicked button would keep the focus, and take the Enter that was meant for the game.
  addEventListener("click", ({ detail }) => {
    const focused = document.activeElement
    if (detail && focused instanceof HTMLElement && !focused.closest("dialog")) focused.blur()
  })
}

function belongsToThePage({ key, target, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || altKey) return true
  if (!(target instanceof Element)) return false
  return target.matches(key === "Enter" ? "a, button, summary" : "pre")
}
