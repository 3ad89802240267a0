import * as ds from "@devicescript/core"
import { buttonDown, buttonUp, keepHolding, pauseGame, Signal } from "../ui/input"
import { onPacket } from "./roles"

/** A contact that closes again this soon after it moved is only chattering. */
const CHATTER_MS = 12
const GET_READING = 0x1101
const BUTTONS_CHANGED = 3
/** By the value of the gamepad's bit: 1 is Left, 2 Up, 4 Right and 8 Down. A, B and Menu all pause. */
const KEY_OF_BIT = hex`00 03 00 00 01 00 00 00 02`

/** No board wires this bit. The page and the terminal set it when the player looks away. */
const AWAY_BIT = 0x80

const movedAt = [0, 0, 0, 0, 0]
let held = 0

export function listenToButtons(gamepad: ds.Gamepad): void {
  onPacket(gamepad, async (packet?: ds.Packet): Promise<void> => {
    // The firmware's gamepad stays silent until its reading has been asked for.
    if (!packet) await gamepad.sendCommand(GET_READING)
    else if (packet.isEvent && packet.eventCode === BUTTONS_CHANGED)
      buttonsChanged(packet.payload[0])
  })
}

/** A press counts from its first edge, because a short tap may be sampled only once. */
function buttonsChanged(buttons: number): void {
  // Releases go first, so that a change of direction within one sample is no pause pair.
  if (held & ~buttons) moveButtons(held & ~buttons, false)
  if (buttons & ~held) moveButtons(buttons & ~held, true)
  if (buttons & ~held & AWAY_BIT) pauseGame()
  held = buttons
}

function moveButtons(bits: number, isDown: boolean): void {
  const now = ds.millis()
  for (bits &= ~AWAY_BIT; bits; bits &= bits - 1) {
    const key = KEY_OF_BIT[bits & -bits] ?? Signal.Pause
    if (!isDown) buttonUp(key)
    else if (now - movedAt[key] >= CHATTER_MS) buttonDown(key)
    else keepHolding(key)
    movedAt[key] = now
  }
}
