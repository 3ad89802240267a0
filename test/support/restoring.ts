import { storedSize } from "../../lib/saves/flash-store"
import { sealRecord } from "../../lib/saves/records"
import { connect, type UsbBoard } from "../../lib/usb/board"
import { restore } from "../../lib/usb/saves"
import { gameIds } from "../../tools/usb/game-ids"
import { powerOn, project } from "./handheld"
import { VmPort } from "./usb"

export const fillerIds = Array.from({ length: 16 }, (_, number) => `filler${number}`)
export const ids = [...gameIds(project), ...fillerIds]

/** A running board that holds these very saves, written behind its back. */
export async function plugIn(saves = new Map()) {
  const handheld = powerOn()
  const port = new VmPort(handheld)
  const board = await connect(port)
  for (const key of handheld.saves.keys()) await board.writeRecord(key)
  for (const [key, value] of saves) await board.writeRecord(key, value)
  const copies = []
  const put = (incoming, knownIds = ids, cancel = undefined) =>
    restore(board, incoming, knownIds, (copy) => (copies.push(copy), '"copy.json"'), cancel)
  return { handheld, port, board, copies, put }
}

/** Sound records of games that take exactly this much room. */
export function filling(room: number, byte = 1, firstId = 0) {
  const saves = new Map()
  for (let left = room; left > 0;) {
    const size = left >= 240 + 40 || left === 240 ? 240 : left > 240 ? 40 : left
    const key = `${saves.size % 5}${fillerIds[firstId + Math.floor(saves.size / 5)]}`
    saves.set(key, sealRecord(key, new Uint8Array(size - 24 - 5).fill(byte)))
    left -= storedSize(saves.get(key).length)
  }
  return saves
}

/** Whether the store takes a new value for a key that it has. The old one is put back. */
export async function isWritable(board: UsbBoard, key: string) {
  const old = await board.readValue(key)
  await board.writeRecord(key, Uint8Array.of(1, 2))
  const isTaken = (await board.readValue(key)).length === 2
  await board.writeRecord(key, old)
  return isTaken
}
