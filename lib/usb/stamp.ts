// A board cannot be asked for its firmware's settings, only for its name. So the name that is flashed
// says what the settings are.

export const DEVICE_NAME = "Pocket Brick"

export interface Stamp {
  board: string
  /** Hashes, of eight hex digits each. */
  settings: string
  firmware: string
}

/** The name must fit in a packet, at up to three bytes a character. */
const LONGEST_ID = 60

export function formatStamp({ board, settings, firmware }: Stamp): string {
  return `${DEVICE_NAME} ${settings} ${firmware} ${board.slice(0, LONGEST_ID)}`
}

/** Undefined for other firmware, and for a board that version 1.0 flashed. */
export function parseStamp(name: string): Stamp | undefined {
  const match = new RegExp(`^${DEVICE_NAME} (\\w{8}) (\\w{8}) (.+)$`).exec(name)
  return match ? { settings: match[1], firmware: match[2], board: match[3] } : undefined
}
