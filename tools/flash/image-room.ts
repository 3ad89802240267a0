// How large a program each board can hold.
import type { Board } from "../../lib/board"
import { UserError } from "../../lib/errors"
import { SIMULATOR_EXTRA } from "../../lib/saves/flash-store"
import { moduleOf } from "../boards/modules"
import { CHIPS } from "./chips"
import { roomInStore } from "./store"

export interface ImageRoom {
  bytes: number
  /** For a message: "an ESP32". */
  holder: string
  /** The most that an update of a running Pico can write. */
  usbBytes?: number
  /** How to get more room, for a message. */
  advice?: string
}

/** Past the store, this ends within the first 2 MB of flash. */
const LARGEST_IMAGE = 2 ** 20
const FLASH_MB_NEEDED = 2

const count = (bytes: number): string => bytes.toLocaleString("en")

export const PICO_ROOM: ImageRoom = {
  bytes: LARGEST_IMAGE,
  holder: "an RP2040",
  usbBytes: roomInStore(CHIPS.rp2040),
}

/** The simulator's program has more in it than a board's. */
export const SIMULATOR_ROOM: ImageRoom = {
  bytes: LARGEST_IMAGE + SIMULATOR_EXTRA,
  holder: "the simulator",
}

export function imageRoom(board: Board): ImageRoom {
  const { chip, flashMB } = moduleOf(board)
  const inStore = roomInStore(CHIPS[chip])
  if (chip !== "rp2040") {
    const advice = `A Pico holds ${count(LARGEST_IMAGE)}.`
    return { bytes: inStore, holder: `an ${CHIPS[chip].name}`, advice }
  }
  if ((board.flashMB ?? flashMB ?? 1) >= FLASH_MB_NEEDED) return PICO_ROOM
  return {
    ...PICO_ROOM,
    bytes: inStore,
    holder: "an RP2040 with 1 MB of flash",
    advice: `If the module has more, set flashMB in the board's file, and it holds ${count(LARGEST_IMAGE)}.`,
  }
}

/** The firmware would stop the program that it has, and then refuse or crash. */
export function refuseTooLargeForUsb(program: Uint8Array, board: Board): void {
  const { usbBytes = Infinity } = imageRoom(board)
  if (program.length <= usbBytes) return
  throw new UserError(
    `the program takes ${count(program.length)} bytes, and a running Pico can be sent only ${count(usbBytes)}. ` +
      `Nothing was written. Update it through its drive, which keeps the saves too. ${moduleOf(board).bootsel} ` +
      "Then run brick flash --update again, without --port.",
  )
}
