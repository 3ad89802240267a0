/** What a Pocket Brick is: a screen, four buttons, a buzzer and a small store. */

export const SCREEN_WIDTH = 84
export const SCREEN_HEIGHT = 48
export const CONTRAST_LEVELS = 16

/** The buttons, clockwise, so that `key ^ 2` is the opposite one. */
export enum Key {
  Up,
  Right,
  Down,
  Left,
}

/** A display that shows the screen. */
export interface Panel {
  /** Sends the columns whose byte is 1, and may send more. One zero follows the last column. */
  show(changed: Buffer): Promise<void>
  /** `contrast` is below CONTRAST_LEVELS. A panel that is not `awake` is dark. */
  adjust(contrast: number, backlight: boolean, awake: boolean): Promise<void>
}

/** Bytes that outlast the power, under keys of up to 13 characters. */
export interface Store {
  /** An empty buffer where there is nothing. */
  read(key: string): Promise<Buffer>
  /** The value must not be empty: that aborts the ESP32 firmware. */
  write(key: string, value: Buffer): Promise<void>
  /** The bytes that all records together may take. */
  room: number
}
