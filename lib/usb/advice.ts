// Sentences that both the command and the web page need.

export const AFTER_A_POWER_CUT =
  "After a power cut, switch it off and on again, which may bring everything back; " +
  "then back up; and only then flash it."

export const NOT_OPEN_TO_YOU =
  "is not open to you. Join its group (sudo usermod -aG dialout $USER, or uucp on Arch), and log in again."

/** Revisions are written as esptool writes them: 0.4, 1.1. */
export function tooNewChip(chip: string, revision: string, newest: string): string {
  return (
    `this ${chip} is revision ${revision}, and the firmware runs only up to revision ${newest}. ` +
    `Nothing was written. Do not force it: use an older ${chip}, or another board.`
  )
}
