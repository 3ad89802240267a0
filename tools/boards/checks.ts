import { CONTRAST_LEVELS } from "../../src/core/machine"
import type { BoardDescription } from "../../lib/board"
import { moduleOf, supplySenseOf } from "./modules"
import { pinName, pinUses } from "./pins"

/** Why a board could not work. The DeviceScript compiler would accept every one of these. */
export function* boardProblems(board: BoardDescription): Generator<string> {
  yield* pinProblems(board)
  yield* moduleOf(board).chip === "rp2040" ? rp2040Problems(board) : esp32Problems(board)
  yield* glassProblems(board)
  yield* batteryProblems(board)
}

function* pinProblems(board: BoardDescription): Generator<string> {
  const { name, left, right, taken, inputOnly, usbAt } = moduleOf(board)
  const users = new Map<number, string>()
  for (const { pin, field } of pinUses(board)) {
    const subject = `${field} is ${pinName(board, pin)}, which`
    const reason = Object.keys(taken).find((key) => taken[key].includes(pin))
    if (![...left, ...right].includes(pin)) {
      yield `${subject} is not ${usbAt ? "on the headers" : "a pin"} of the ${name}. Choose another pin.`
    } else if (reason) yield `${subject} ${reason}. Choose another pin.`
    else if (inputOnly.includes(pin) && field !== "battery.pin") {
      yield `${subject} is an input without a pull-up. Choose another pin.`
    } else if (users.has(pin)) yield `${subject} is ${users.get(pin)} too. Move one of them.`
    users.set(pin, field)
  }
}

/** An RP2040 has two of each bus controller, and each signal can come out only on certain pins. */
function* rp2040Problems(board: BoardDescription): Generator<string> {
  const { left, right } = moduleOf(board)
  const pins = [...left, ...right].filter((pin) => typeof pin === "number").sort((a, b) => a - b)
  function* need(
    field: string,
    pin: number,
    job: string,
    fits: (pin: number) => boolean,
  ): Generator<string> {
    if (fits(pin)) return
    const choices = pins.filter(fits).join(", ")
    yield `${field} is ${pinName(board, pin)}, which cannot ${job}. Choose from ${choices}.`
  }

  const { panel, spare } = board
  if (panel.kind === "oled") {
    const pairs = (pin: number): boolean => pin % 4 === (panel.sda % 4) + 1
    yield* need("panel.sda", panel.sda, "be I2C data", (pin) => pin % 2 === 0)
    yield* need("panel.scl", panel.scl, `be I2C clock for ${pinName(board, panel.sda)}`, pairs)
  } else {
    const pairs = (pin: number): boolean => pin % 4 === 3 && (pin & 8) === (panel.sck & 8)
    yield* need("panel.sck", panel.sck, "be SPI clock", (pin) => pin % 4 === 2)
    yield* need("panel.mosi", panel.mosi, `be SPI data for ${pinName(board, panel.sck)}`, pairs)
  }
  if (spare === undefined) {
    yield "an RP2040 freezes without a spare pin. Set spare to a free pin whose number divides by 4."
  } else yield* need("spare", spare, "send the firmware's log", (pin) => pin % 4 === 0)
}

function* esp32Problems(board: BoardDescription): Generator<string> {
  if (board.flashMB !== undefined) yield "flashMB is for an RP2040 only. Remove it."
  const { cable } = board
  if (cable !== undefined && (cable < 1 || cable > 31)) {
    yield `cable is ${pinName(board, cable)}, which the firmware refuses. Choose from 1 to 31.`
  }
}

function* glassProblems({ panel }: BoardDescription): Generator<string> {
  if (panel.kind === "pcd8544" && panel.voltage) {
    const [lowest, highest] = panel.voltage
    if (highest - lowest < CONTRAST_LEVELS - 1) {
      yield `panel.voltage has no room for ${CONTRAST_LEVELS} steps. Put the highest ${CONTRAST_LEVELS - 1} or more above the lowest.`
    }
  }
  if (panel.kind !== "st7789") return
  const [columns, rows] = panel.rotation % 180 ? [320, 240] : [240, 320]
  if (panel.offset[0] + panel.width > columns || panel.offset[1] + panel.height > rows) {
    yield `the panel reaches outside the controller's ${columns}×${rows}. Check its size, offset and rotation.`
  }
  if (panel.corners && panel.width < 224) {
    yield "panel.corners needs a width of 224 or more, to have a border to label. Leave it out."
  }
}

function* batteryProblems(board: BoardDescription): Generator<string> {
  if (!board.battery) return
  const { pin, divider, low, full } = board.battery
  const { pins, volts } = moduleOf(board).analogue
  const builtIn = supplySenseOf(board)
  if (!pins.includes(pin)) {
    yield `battery.pin is ${pinName(board, pin)}, which cannot read a voltage. Choose from ${pins.join(", ")}.`
  }
  if (builtIn && divider !== builtIn.divider) {
    yield `battery.divider is ${divider}, but the module divides by ${builtIn.divider} for ${pinName(board, pin)}. Set it to ${builtIn.divider}.`
  }
  if (low >= full) yield "battery.low is not below battery.full. Give both in volts."
  // An ESP32's range goes past the 3.3 V that its pins may be given.
  const most = Math.min(volts, 3.3)
  if (full / divider > most) {
    yield `a full battery would put ${(full / divider).toFixed(1)} V on ${pinName(board, pin)}, which takes ${most} V at most. Use a larger divider.`
  }
}
