// Sentences that both the command and the web page need.
// Harmless remedies come first, and one that erases saves says so.

export const AFTER_A_POWER_CUT =
  "After a power cut, switch it off and on again, which may bring everything back; " +
  "then back up; and only then do a first install, which erases its saves."

export const OTHER_FIRMWARE =
  "Check that it is the right board. If so, it needs a first install, which erases any saves on it."

const SILICON_LABS = 0x10c4
const SLOW_BRIDGE =
  " Its USB chip is from Silicon Labs. If that is a plain CP2102, Linux runs it at 1 Mbaud at most, " +
  "and the firmware talks at 1.5: flashing will not help, but an adapter with a CP2102N can."

/** `vendor` is the USB id of the port's maker. */
export function noAnswer(vendor?: number): string {
  return (
    "the board does not answer. Switch it off and on again, holding no button, and try another " +
    `cable or socket.${vendor === SILICON_LABS ? SLOW_BRIDGE : ""} ` +
    "Only if it has never run Pocket Brick, do a first install, which erases any saves on it."
  )
}

export const NOT_OPEN_TO_YOU =
  "is not open to you. Join its group (sudo usermod -aG dialout $USER, or uucp on Arch), and log in again."

/** Revisions are written as esptool writes them: 0.4, 1.1. */
export function tooNewChip(chip: string, revision: string, newest: string): string {
  return (
    `this ${chip} is revision ${revision}, and the firmware runs only up to revision ${newest}. ` +
    `Nothing was written. Do not force it: use an older ${chip}, or another board.`
  )
}
