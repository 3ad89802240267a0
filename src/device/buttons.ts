import * as ds from "@devicescript/core"
import { buttonDown, buttonUp, keepHolding, pauseGame, Signal } from "../ui/input"
import { onPacket } from "./roles"

/** A contact that closes again this soon after it moved is only chattering. */
const CHATTER_MS = 12
/** Longer than chatter and the gamepad's sampling together. */
const SETTLED_MS = 20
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
/** When a switch last moved, and whether that is too lately to ask the gamepad. */
let edgeAt = 0
let isSettling = false
/** The gamepad has answered since then, so none of its news is still on the way. */
let isAtRest = false
let gamepad: ds.Gamepad

export function listenToButtons(role: ds.Gamepad): void {
  gamepad = role
  onPacket(role, async (packet?: ds.Packet): Promise<void> => {
    // The firmware's gamepad stays silent until its reading has been asked for.
    if (!packet) return await askGamepad()
    if (packet.eventCode === BUTTONS_CHANGED) {
      sampled = packet.payload[0]
      early &= ~sampled
    } else if (packet.isRegGet && packet.isReport && !isSettling) {
      isAtRest = true
      early = 0
    } else return
    buttonsChanged(sampled | early)
  })
}

/**
 * The firmware samples a gamepad every 9 ms, but a switch in every turn of its loop, so a switch on
 * a button's pin tells of a press sooner. It also sees every bounce, so it is believed only about
 * the first edge after a rest. All else is left to the gamepad.
 */
export function listenToSwitch(pin: ds.Switch, bit: number): void {
  onPacket(pin, async (packet?: ds.Packet): Promise<void> => {
    if (!packet?.eventCode) return
    if (isAtRest && !held && packet.eventCode === SWITCH_OFF) buttonsChanged((early = bit))
    isAtRest = false
    edgeAt = ds.millis()
    if (isSettling) return
    isSettling = true
    while (ds.millis() - edgeAt < SETTLED_MS) await ds.sleep(SETTLED_MS)
    isSettling = false
    // Long work can delay news by any time, but the answer comes after all of it.
    await askGamepad()
  })
}

async function askGamepad(): Promise<void> {
  await gamepad.sendCommand(GET_READING)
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
