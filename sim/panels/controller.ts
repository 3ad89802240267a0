import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../../src/core/machine"
import { Frame } from "../host/frame"

/** A model of a display controller and its glass, written from the controller's command set. */
export interface Controller {
  /** The glass, in its own pixels, as the player sees it. */
  readonly width: number
  readonly height: number
  /** Pixels of the glass across one pixel of the screen. */
  readonly scale: number
  /** How far right of the middle the picture is expected. */
  readonly shift?: number
  /** Whether the glass shows the controller's memory. */
  readonly isOn: boolean
  isInk(x: number, y: number): boolean
}

export interface SpiController extends Controller {
  readonly maxHz: number
  reset(): void
  receive(byte: number, isData: boolean): void
}

export interface I2cController extends Controller {
  /** The controller has been addressed, for reading or for writing. */
  start(): void
  write(byte: number): void
  read(): number
}

/** The driver did what the controller's data sheet does not allow. */
export class ControllerError extends Error {}

export const hexByte = (byte: number): string => `0x${byte.toString(16).padStart(2, "0")}`

/** Memory as it is at power-on, so that a driver which does not clear it is found out. */
export function noise(length: number): Uint8Array {
  return Uint8Array.from({ length }, (_, at) => Math.imul(at + 1, 0x9e3779b1) >>> 24)
}

/** Where a centred screen begins on the glass. */
export function screenOrigin({ width, height, scale, shift = 0 }: Controller): [number, number] {
  return [((width - SCREEN_WIDTH * scale) >> 1) + shift, (height - SCREEN_HEIGHT * scale) >> 1]
}

/** The middle of the glass, as a picture of the screen. */
export function pictureOn(controller: Controller): Frame {
  const frame = new Frame()
  if (!controller.isOn) return frame
  const [left, top] = screenOrigin(controller)
  for (let x = 0; x < SCREEN_WIDTH; x++) {
    for (let y = 0; y < SCREEN_HEIGHT; y++) {
      const isInk = controller.isInk(left + x * controller.scale, top + y * controller.scale)
      if (isInk) frame.bytes[(x * SCREEN_HEIGHT + y) >> 3] |= 1 << (y & 7)
    }
  }
  return frame
}
