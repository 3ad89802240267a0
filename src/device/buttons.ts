import * as ds from "@devicescript/core"
import { buttonDown, buttonUp, keepHolding, pauseGame, Signal } from "../ui/input"
import { onPacket } from "./roles"

/** A contact that closes again this soon after it moved is only chattering. */
const CHATTER_MS = 12
/** Longer than chatter and the longest slice together, so the gamepad has had its say by then. */
const SETTLED_MS = 30
const GET_READING = 0x1101
const BUTTONS_CHANGED = 3
/** A switch is off while its pin is low, as a pressed button's is. */
const SWITCH_OFF = 2
/** By the value of the gamepad's bit: 1 is Left, 2 Up, 4 Right and 8 Down. A, B and Menu all pause. */
const KEY_OF_BIT = hex`00 03 00 00 01 00 00 00 02`

/** No board wires this bit. The page and the terminal set it when the player looks away. */
const AWAY_BIT = 0x80

const movedAt = [0, 0, 0, 0, 0]
let held = 0
/** The buttons as the gamepad last saw them, and a press that it has yet to see. */
let sampled = 0
let early = 0

export function listenToButtons(gamepad: ds.Gamepad): void {
  onPacket(gamepad, async (packet?: ds.Packet): Promise<void> => {
    // The firmware's gamepad stays silent until its reading has been asked for.
    if (!packet) await gamepad.sendCommand(GET_READING)
    else if (packet.eventCode === BUTTONS_CHANGED) {
      sampled = packet.payload[0]
      early &= ~sampled
      buttonsChanged(sampled | early)
    }
  })
}

/**
 * The firmware samples a gamepad every 9 ms, but a switch in every turn of its loop, so a switch on
 * a button's pin tells of a press sooner. It also sees every bounce, so it is believed only about
 * the first edge after a rest. All else is left to the gamepad.
 */
export function listenToSwitch(pin: ds.Switch, bit: number): void {
  onPacket(pin, async (packet?: ds.Packet): Promise<void> => {
    if (held || packet?.eventCode !== SWITCH_OFF) return
    if (ds.millis() - movedAt[KEY_OF_BIT[bit]] < SETTLED_MS) return
    early = bit
    buttonsChanged(bit)
    await ds.sleep(SETTLED_MS)
    early = 0
    buttonsChanged(sampled)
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
