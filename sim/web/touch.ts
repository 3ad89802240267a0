import type { Button } from "../host/controls"

/** `holder` tells apart the fingers and keys that may be on one button together. */
export type ButtonMove = (button: Button, down: boolean, holder: string) => void

/** How far towards a button's centre a sliding thumb must come, so that a rolling one makes one move. */
const SLIDE_SHARE = 0.8

/** Makes a handheld's buttons hold under a finger or the mouse. A thumb may slide round the pad. */
export function listenToTouch(body: HTMLElement, move: ButtonMove): void {
  const pad = [...body.querySelectorAll<HTMLElement>(".pad button")]
  const pressedBy = new Map<number, HTMLElement>()

  function point(pointer: number, element?: HTMLElement): void {
    const before = pressedBy.get(pointer)
    if (element === before) return
    if (before) move(buttonOf(before), false, `pointer ${pointer}`)
    pressedBy.delete(pointer)
    if (!element) return
    pressedBy.set(pointer, element)
    move(buttonOf(element), true, `pointer ${pointer}`)
  }

  for (const element of body.querySelectorAll("button")) {
    element.onpointerdown = ({ button, pointerId }) => {
      if (button !== 0) return
      element.setPointerCapture(pointerId)
      point(pointerId, element)
    }
    element.onpointermove = (event) => {
      if (!pressedBy.has(event.pointerId) || !pad.includes(element)) return
      const under = pad.find((other) => isWellInside(event, other))
      if (under) point(event.pointerId, under)
    }
    element.onlostpointercapture = ({ pointerId }) => point(pointerId)
    // A click with no pointer behind it comes from the keyboard or a screen reader.
    element.onclick = ({ detail, pointerType }) => {
      if (detail || pointerType) return
      for (const down of [true, false]) move(buttonOf(element), down, "click")
    }
  }
  body.oncontextmenu = (event) => event.preventDefault()
}

function buttonOf(element: HTMLElement): Button {
  return element.dataset.button as Button
}

function isWellInside({ clientX, clientY }: PointerEvent, button: HTMLElement): boolean {
  const { left, top, width } = button.getBoundingClientRect()
  const radius = width / 2
  return Math.hypot(clientX - left - radius, clientY - top - radius) < SLIDE_SHARE * radius
}
