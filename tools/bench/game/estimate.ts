import { i2cKHz, type PanelDescription } from "../../../lib/board"

// What a frame takes on a Pico, from what the VM counts. The constants are round figures from
// profiles of the emulated Pico, and docs/figures.md has the error.

const OP_MS = 0.004
/** For each byte, with the native work that the driver does on it. */
const BYTE_MS = { pcd8544: 0.0025, "oled-spi": 0.0025, st7789: 0.0008 }
const I2C_CLOCKS_A_BYTE = 9
/** As in src/shell/playing/game-loop.ts. */
const MOST_TICKS_A_DRAWING = 4

/** The work from one drawing to the next. */
export interface FrameWork {
  at: number
  /** Ops before the drawing: the game's tick or press. A slow board does these, and skips the rest. */
  tickOps: number
  /** All ops, with drawing and sending. */
  ops: number
  bytes: number
}

export function frameMs({ ops, bytes }: FrameWork, panel: PanelDescription): number {
  const byteMs =
    panel.kind === "oled" ? I2C_CLOCKS_A_BYTE / Number(i2cKHz(panel)) : BYTE_MS[panel.kind]
  return ops * OP_MS + bytes * byteMs
}

/** How many of one second's frames a Pico would draw. */
export function framesDrawn(second: FrameWork[], panel: PanelDescription): number {
  const ticksMs = second.reduce((sum, { tickOps }) => sum + tickOps * OP_MS, 0)
  const wholeMs = second.reduce((sum, frame) => sum + frameMs(frame, panel), 0)
  if (wholeMs <= 1000) return second.length
  const [tickMs, drawingMs] = [ticksMs / second.length, (wholeMs - ticksMs) / second.length]
  return Math.max((1000 - ticksMs) / drawingMs, 1000 / (MOST_TICKS_A_DRAWING * tickMs + drawingMs))
}
