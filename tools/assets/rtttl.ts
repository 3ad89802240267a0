import { quote, UserError } from "../../sim/errors"

export interface Note {
  /** 0 for a rest. */
  hertz: number
  ms: number
}

const SEMITONES_FROM_A: Record<string, number> = {
  c: -9,
  d: -7,
  e: -5,
  f: -4,
  g: -2,
  a: 0,
  b: 2,
  h: 2,
}
const DURATIONS = [1, 2, 4, 8, 16, 32]
const NOTE = /^(\d*)(\.?)(#?)([a-hp])([#_]?)(\.?)(\d*)(\.?)$/

/** A comma-separated item without its white space, and where it starts. */
interface Item {
  text: string
  offset: number
}

type Fail = (offset: number, problem: string) => never

/** Whether a text is meant as a tune, faulty or not: it has a tune's settings, or notes after "::". */
export function looksLikeRtttl(text: string): boolean {
  if (/^\s*=\s/m.test(text)) return false
  return /(^|[:,])\s*(d|o|b|bpm|duration|octave|tempo)\s*=\s*\d+\s*[,:]|:\s*:\s*\d*[a-hp][^a-z]/i.test(
    text,
  )
}

/** Reads `name:d=4,o=5,b=160:8c6,8e.,p` in the spellings that real files use. */
export function parseRtttl(text: string, file: string): Note[] {
  const fail: Fail = (offset, problem) => {
    const lines = text.slice(0, offset).split("\n")
    throw new UserError(`${file}:${lines.length}:${lines[lines.length - 1].length + 1}: ${problem}`)
  }
  // A name may itself hold colons, so the sections are counted from the end.
  const notesAt = text.lastIndexOf(":") + 1
  const settingsAt = notesAt > 1 ? text.lastIndexOf(":", notesAt - 2) + 1 : 0
  if (!settingsAt) fail(0, "a tune has three parts between colons, as in name:d=4,o=5,b=120:c,e,g")
  const firstSettings = /:[^:]*=[^:]*:/.exec(text)
  if (firstSettings && firstSettings.index + firstSettings[0].length < notesAt) {
    const start = text.lastIndexOf("\n", settingsAt - 1) + 1
    fail(start, "a second tune starts here. Give it a file of its own.")
  }

  const settings: Record<string, number> = { d: 4, o: 6, b: 63 }
  for (const { text: item, offset } of itemsBetween(text, settingsAt, notesAt - 1)) {
    const [, name, value] =
      /^([a-z]+)=(\w+)$/.exec(item) ??
      fail(offset, `${quote(item)} is no setting. Write d=4,o=5,b=120.`)
    // RTTTL asks readers to pass over settings that they do not know.
    const key = name === "bpm" ? "b" : name
    if (Object.hasOwn(settings, key)) settings[key] = checked(key, value, offset, fail)
  }

  const notes = itemsBetween(text, notesAt, text.length).map((item) =>
    parseNote(item, settings, fail),
  )
  if (!notes.length) fail(notesAt, "the tune has no notes. Add some, such as c,e,g.")
  return notes
}

function itemsBetween(text: string, from: number, to: number): Item[] {
  return [...text.slice(from, to).matchAll(/[^,\s][^,]*/g)].flatMap((match) => {
    // A line break may fall inside an item, or stand in for the comma between two notes.
    const whole = match[0].replace(/\s/g, "").toLowerCase()
    const lines = [...match[0].toLowerCase().matchAll(/\S+/g)]
    const parts = !NOTE.test(whole) && lines.every(([line]) => NOTE.test(line)) ? lines : undefined
    const offset = from + match.index
    return (
      parts?.map((part) => ({ text: part[0], offset: offset + part.index })) ?? {
        text: whole,
        offset,
      }
    )
  })
}

function checked(setting: string, text: string, offset: number, fail: Fail): number {
  const value = /^\d+$/.test(text) ? Number(text) : NaN
  if (setting === "d" && !DURATIONS.includes(value)) {
    fail(offset, `${text} is no duration. Use ${DURATIONS.join(", ")}.`)
  }
  if (setting === "o" && !(value >= 3 && value <= 8))
    fail(offset, `${text} is no octave. Use 3 to 8.`)
  if (setting === "b" && !(value >= 25 && value <= 900)) {
    fail(offset, `${text} is no tempo. Use 25 to 900 beats a minute.`)
  }
  return value
}

function parseNote({ text, offset }: Item, settings: Record<string, number>, fail: Fail): Note {
  const [, length, earlyDot, earlySharp, letter, sharp, dot, octaveText, lateDot] =
    NOTE.exec(text) ?? fail(offset, `${quote(text)} is no note. Write one like 8c#6, 4e. or p.`)
  const duration = length ? checked("d", length, offset, fail) : settings.d
  const ms = (240_000 / settings.b / duration) * (earlyDot || dot || lateDot ? 1.5 : 1)
  if (letter === "p") return { hertz: 0, ms }
  const octave = octaveText ? checked("o", octaveText, offset, fail) : settings.o
  const semitones = SEMITONES_FROM_A[letter] + (sharp || earlySharp ? 1 : 0) + 12 * (octave - 4)
  return { hertz: 440 * 2 ** (semitones / 12), ms }
}

/** A tune as src/ui/sound.ts plays it: each note's period in µs and length in ms, as two u16. */
export function packTune(notes: Note[]): Uint8Array {
  const words = notes.flatMap(({ hertz, ms }) => [hertz && Math.round(1e6 / hertz), Math.round(ms)])
  return new Uint8Array(Uint16Array.from(words).buffer)
}
