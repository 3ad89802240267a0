import type { Button } from "../jacdac/controls"
import { find } from "./dom"
import { Lcd } from "./lcd"

/** The two shapes of handheld.css, in pixels of the LCD. */
const UPRIGHT = { width: 100, height: 160 }
const WIDE = { width: 176, height: 80 }
/** The handheld stays upright while a pixel of its LCD is at least this many of the page's. */
const AMPLE_SCALE = 3

/** A handheld as the page draws it: a case, an LCD and buttons to touch or click. */
export class HandheldView {
  readonly lcd: Lcd
  private readonly bay: HTMLElement
  private readonly body: HTMLElement

  constructor(number: number, onButton: (button: Button, down: boolean) => void) {
    const template = find<HTMLTemplateElement>("#handheld")
    this.bay = find(".bay", document.importNode(template.content, true))
    this.body = find(".handheld", this.bay)
    this.body.setAttribute("aria-label", `Handheld ${number}`)
    this.lcd = new Lcd(find(".lcd", this.bay))
    for (const element of this.body.querySelectorAll("button")) {
      listenTo(element, (down) => onButton(element.dataset.button as Button, down))
    }
    this.body.oncontextmenu = (event) => event.preventDefault()
    find("#desk").append(this.bay)
    new ResizeObserver(() => this.fit()).observe(this.bay)
  }

  /** Writes a number on the case, to tell two handhelds apart. */
  label(text: string): void {
    find(".brand i", this.body).textContent = text
  }

  showHeld(button: Button, down: boolean): void {
    find(`[data-button="${button}"]`, this.body).classList.toggle("held", down)
  }

  remove(): void {
    this.bay.remove()
  }

  /** Each pixel of the LCD gets a whole number of the display's, so that all are the same size. */
  private fit(): void {
    const room = this.bay.getBoundingClientRect()
    const scaleOf = (shape: typeof WIDE): number =>
      Math.min(room.width / shape.width, room.height / shape.height)
    const shape = scaleOf(UPRIGHT) < Math.min(AMPLE_SCALE, scaleOf(WIDE)) ? WIDE : UPRIGHT
    const dots = Math.max(1, Math.floor(scaleOf(shape) * devicePixelRatio))
    const px = dots / devicePixelRatio
    const centred = (start: number, spare: number): string =>
      `${Math.round((start + spare / 2) * devicePixelRatio) / devicePixelRatio - start}px`

    const { style, classList } = this.body
    classList.toggle("wide", shape === WIDE)
    style.setProperty("--px", `${px}px`)
    style.setProperty("--gap", `${dots < 4 ? 0 : 1 / devicePixelRatio}px`)
    style.left = centred(room.left, room.width - shape.width * px)
    style.top = centred(room.top, room.height - shape.height * px)
  }
}

function listenTo(button: HTMLButtonElement, move: (down: boolean) => void): void {
  button.onpointerdown = (event) => {
    if (event.button !== 0) return
    button.setPointerCapture(event.pointerId)
    move(true)
  }
  button.onlostpointercapture = () => move(false)
  // A click with no pointer behind it comes from the keyboard or a screen reader.
  button.onclick = (event) => {
    if (event.detail || event.pointerType) return
    move(true)
    move(false)
  }
}
