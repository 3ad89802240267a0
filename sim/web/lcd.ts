import { CONTRAST_LEVELS, SCREEN_HEIGHT, SCREEN_WIDTH } from "../../src/core/machine"
import { Frame } from "../host/frame"
import type { PanelState } from "../host/handheld"
import { find } from "../../lib/browser/dom"
import { asShown, cssColour, type Palette } from "./palettes"

/** What an LCD is showing. */
export interface Picture {
  frame: Frame
  panel: PanelState
}

export const BLANK_PICTURE: Picture = {
  frame: new Frame(),
  panel: { contrast: CONTRAST_LEVELS / 2, backlight: true, awake: true },
}

/** The screen of a handheld on the page. */
export class Lcd {
  private readonly canvas: HTMLCanvasElement
  private shown: unknown[] = []

  constructor(private readonly element: HTMLElement) {
    this.canvas = find("canvas", element)
  }

  /** Does nothing if nothing has changed, so it can be called for every animation frame. */
  show({ frame, panel }: Picture, palette: Palette): void {
    const wanted = [frame, panel, palette]
    if (wanted.every((part, index) => part === this.shown[index])) return
    this.shown = wanted
    const colours = asShown(palette, panel)
    this.element.style.setProperty("--blank", cssColour(colours.blank))
    this.element.classList.toggle("lit", panel.awake && panel.backlight)
    paint(this.canvas, frame, colours)
  }
}

/** Fills a canvas whose size is a whole multiple of the screen's. */
export function paint(canvas: HTMLCanvasElement, frame: Frame, { blank, ink }: Palette): void {
  const context = canvas.getContext("2d")!
  const scale = canvas.width / SCREEN_WIDTH
  context.fillStyle = cssColour(blank)
  context.fillRect(0, 0, canvas.width, canvas.height)
  context.fillStyle = cssColour(ink)
  for (let x = 0; x < SCREEN_WIDTH; x++) {
    for (let y = 0; y < SCREEN_HEIGHT; y++) {
      if (frame.isInk(x, y)) context.fillRect(x * scale, y * scale, scale, scale)
    }
  }
}
