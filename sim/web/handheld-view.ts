import type { Button } from "../host/controls"
import { find } from "../../lib/browser/dom"
import { Lcd } from "./lcd"
import { type ButtonMove, listenToTouch } from "./touch"

/** A shape of handheld.css: its size for a pixel of the LCD, and for a unit of the buttons. */
type Shape = (px: number, key: number) => { width: number; height: number }

const UPRIGHT: Shape = (px, key) => ({ width: 100 * key, height: 76 * px + 84 * key })
const WIDE: Shape = (px, key) => ({ width: 100 * px + 78 * key, height: 80 * key })
/** The handheld stays upright while a pixel of its LCD is at least this many of the page's. */
const AMPLE_SCALE = 3
/** A button is 23 units across, and a thumb needs 44 of the page's pixels however small the LCD is. */
const SMALLEST_KEY = 44.1 / 23

/** A handheld as the page draws it: a case, an LCD and buttons to touch or click. */
export class HandheldView {
  readonly lcd: Lcd
  private readonly bay: HTMLElement
  private readonly body: HTMLElement

  constructor(number: number, onButton: ButtonMove) {
    const template = find<HTMLTemplateElement>("#handheld")
    this.bay = find(".bay", document.importNode(template.content, true))
    this.body = find(".handheld", this.bay)
    this.body.setAttribute("aria-label", `Handheld ${number}`)
    this.lcd = new Lcd(find(".lcd", this.bay))
    listenToTouch(this.body, onButton)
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
    const sizeOf = (shape: Shape, dots: number): ReturnType<Shape> =>
      shape(dots / devicePixelRatio, Math.max(dots / devicePixelRatio, SMALLEST_KEY))
    const mostDots = (shape: Shape): number => {
      for (let dots = 0; ; dots++) {
        const { width, height } = sizeOf(shape, dots + 1)
        if (width > room.width || height > room.height) return dots
      }
    }
    const isWide = mostDots(UPRIGHT) < Math.min(AMPLE_SCALE * devicePixelRatio, mostDots(WIDE))
    const shape = isWide || (!mostDots(UPRIGHT) && room.width > room.height) ? WIDE : UPRIGHT
    const dots = Math.max(1, mostDots(shape))
    const px = dots / devicePixelRatio
    const { width, height } = sizeOf(shape, dots)
    const centred = (start: number, spare: number): string =>
      `${Math.round((start + spare / 2) * devicePixelRatio) / devicePixelRatio - start}px`

    const { style, classList } = this.body
    classList.toggle("wide", shape === WIDE)
    style.setProperty("--px", `${px}px`)
    style.setProperty("--key", `${Math.max(px, SMALLEST_KEY)}px`)
    style.width = `${width}px`
    style.height = `${height}px`
    style.setProperty("--gap", `${dots < 4 ? 0 : 1 / devicePixelRatio}px`)
    style.left = centred(room.left, room.width - width)
    style.top = centred(room.top, room.height - height)
  }
}
