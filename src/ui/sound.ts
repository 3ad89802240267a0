import { sleep } from "@devicescript/core"

/** Sounds one note and returns at once. `period` is in microseconds. */
export type Buzzer = (period: number, ms: number) => Promise<void>

let buzzer: Buzzer
let soundOn = true
let latestTune = 0

export function useBuzzer(found: Buzzer): void {
  buzzer = found
}

export function setSound(on: boolean): void {
  soundOn = on
}

/** Plays a tune from assets/tunes in the background, in place of any other. */
export function playTune(tune: Buffer): void {
  latestTune += 1
  if (soundOn && buzzer) playNotes.start(tune, latestTune)
}

async function playNotes(tune: Buffer, turn: number): Promise<void> {
  // The frame that goes with the sound is sent first.
  await sleep(1)
  for (let at = 0; at < tune.length && turn === latestTune; at += 4) {
    const period = tune.getAt(at, "u16")
    const ms = tune.getAt(at + 2, "u16")
    // A rest sends nothing: a period of 0 crashes an ESP32. The gap keeps repeated notes apart.
    if (period) await buzzer(period, ms - (ms >> 3))
    await sleep(ms)
  }
}
