import { sleep } from "@devicescript/core"

/** Sounds one note and returns at once. `period` is in microseconds. */
export type Buzzer = (period: number, ms: number) => Promise<void>

const NOTE_BYTES = 4

let buzzer: Buzzer
let soundOn = true
/** Counts the times that something else was to be played. A player that is out of date stops. */
let latestTurn = 0
let tuneIsPlaying = false
export let music: Buffer
/** The music's next note, where it takes up again after a tune. */
let musicAt: number

export function useBuzzer(found: Buzzer): void {
  buzzer = found
}

export function setSound(on: boolean): void {
  soundOn = on
}

/** Plays a tune once in the background, in place of any other. Music waits until it is over. */
export function playTune(tune: Buffer): void {
  // The frame that goes with the sound is sent first.
  playTuneAfter(1, tune)
}

export function playTuneAfter(ms: number, tune: Buffer): void {
  latestTurn += 1
  tuneIsPlaying = soundOn && !!buzzer
  if (tuneIsPlaying) playNotes.start(ms, tune, latestTurn)
}

/** Plays a tune round and round. If it is already the music, it carries on. */
export function playMusic(tune: Buffer): void {
  if (tune === music) return
  music = tune
  musicAt = 0
  if (!tuneIsPlaying) playTune(hex``)
}

/** The music ends with its present note. A tune plays on. */
export function stopMusic(): void {
  music = undefined
}

async function playNotes(afterMs: number, tune: Buffer, turn: number): Promise<void> {
  await sleep(afterMs)
  for (let at = 0; at < tune.length && turn === latestTurn; at += NOTE_BYTES) {
    await playNote(tune, at)
  }
  if (turn === latestTurn) tuneIsPlaying = false
  while (music && turn === latestTurn) {
    const at = musicAt
    musicAt = (at + NOTE_BYTES) % music.length
    await playNote(music, at)
  }
}

async function playNote(tune: Buffer, at: number): Promise<void> {
  const period = tune.getAt(at, "u16")
  const ms = tune.getAt(at + 2, "u16")
  // A rest sends nothing: a period of 0 crashes an ESP32. The gap keeps repeated notes apart.
  if (period) await buzzer(period, ms - (ms >> 3))
  await sleep(ms)
}
