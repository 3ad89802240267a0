import { quote, UserError } from "../../lib/errors"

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
/** A duration, a letter and an octave. Files put the dot and the sharp anywhere among them. */
const NOTE = /^(\d*)\.?#?([a-hp])[#_]?\.?(\d*)#?\.?$/

/** The limits keep a note's period in µs, and its length in ms, within 16 bits and above 0. */
const SETTINGS = {
  duration: { spelling: /^(d|dur|duration|length)$/, initial: 4, least: 1, most: 64 },
  octave: { spelling: /^(o|oct|octave|scale)$/, initial: 6, least: 0, most: 9 },
  tempo: { spelling: /^(b|bpm|beats?|tempo)$/, initial: 63, least: 6, most: 2000 },
}
type Setting = keyof typeof SETTINGS
type Settings = Record<Setting, number>
const SETTING_NAMES = Object.keys(SETTINGS) as Setting[]
/** Settings of other players, which change neither pitch nor speed. */
const PASSED_OVER = /^(l|loops?|s|style|v|vol|volume)$/

/** A comma-separated item without its white space, and where it starts. */
interface Item {
  text: string
  offset: number
}

type Fail = (offset: number, problem: string) => never

/** Refuses a tune, with the line and column of an offset in its text. */
export function failureIn(text: string, file: string): Fail {
  return (offset, problem) => {
    const lines = text.slice(0, offset).split("\n")
    throw new UserError(`${file}:${lines.length}:${lines[lines.length - 1].length + 1}: ${problem}`)
  }
}

/** Whether a text is meant as a tune, faulty or not: it has settings, or a colon and then notes. */
export function looksLikeRtttl(text: string): boolean {
  if (/^\s*=\s/m.test(text)) return false
  const notes = text.split(":").slice(1).at(-1)?.replace(/\s/g, "").toLowerCase().split(",")
  return /\w\s*=\s*\d+\w*[\s,]*:/.test(text) || !!notes?.every((note) => NOTE.test(note))
}

/** Reads `name:d=4,o=5,b=160:8c6,8e.,p` in the spellings that real files use. */
export function parseRtttl(text: string, file: string): Note[] {
  const fail: Fail = failureIn(text, file)
  // A name may hold colons or be left out, so the sections are counted from the end.
  const notesAt = text.lastIndexOf(":") + 1
  if (!notesAt) fail(0, "a tune has three parts between colons, as in name:d=4,o=5,b=120:c,e,g")
  const nameEnd = text.slice(0, notesAt - 1).lastIndexOf(":") + 1
  const hasOnlyName = !nameEnd && !text.slice(0, notesAt).includes("=")
  const firstSettings = /(^\s*[dob]\s*|:[^:]*)=[^:]*:/i.exec(text)
  if (firstSettings && firstSettings.index + firstSettings[0].length < notesAt) {
    const start = text.lastIndexOf("\n", nameEnd - 1) + 1
    fail(start, "a second tune starts here. Give it a file of its own.")
  }
  const settings = parseSettings(hasOnlyName ? [] : itemsBetween(text, nameEnd, notesAt - 1), fail)

  // A tune that was copied from a program ends in its quote.
  const items = itemsBetween(text, notesAt, text.replace(/[";\s]+$/, "").length)
  // One that was cut to fit a text message may end in the start of a note.
  if (/^\d+#?$/.test(items.at(-1)?.text ?? "")) items.pop()
  const notes = items.flatMap((item) => {
    if (!item.text.includes("=")) return parseNote(item, settings, fail)
    // A setting among the notes holds from there on.
    const change =
      parseSetting(item, fail) ??
      fail(item.offset, `${quote(item.text)} is not known. Set d, o or b.`)
    Object.assign(settings, change)
    return []
  })
  if (!notes.length) fail(notesAt, "the tune has no notes. Add some, such as c,e,g.")
  return notes
}

/** What an item such as `b=120` changes, or undefined if its name is not known. */
function parseSetting({ text, offset }: Item, fail: Fail): Partial<Settings> | undefined {
  const [, name, value] =
    /^(\w+)=(\w+)$/.exec(text) ?? fail(offset, `${quote(text)} is no setting. Write d=4,o=5,b=120.`)
  const setting = SETTING_NAMES.find((each) => SETTINGS[each].spelling.test(name))
  if (setting) return { [setting]: checked(setting, value.replace(/bpm$/, ""), offset, fail) }
  return PASSED_OVER.test(name) ? {} : undefined
}

function parseSettings(items: Item[], fail: Fail): Settings {
  const given: Partial<Settings> = {}
  let unknown: Item | undefined
  for (const item of items) {
    const change = parseSetting(item, fail)
    if (!change) unknown ??= item
    Object.assign(given, change)
  }
  // RTTTL asks readers to pass over settings that they do not know, but it may be the missing one.
  const missing = SETTING_NAMES.find((each) => given[each] === undefined)
  if (unknown && missing) {
    fail(
      unknown.offset,
      `${quote(unknown.text)} is not known, and the ${missing} is not set. Write d=4,o=5,b=120.`,
    )
  }
  const { duration, octave, tempo } = SETTINGS
  return { duration: duration.initial, octave: octave.initial, tempo: tempo.initial, ...given }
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

export function checked(setting: Setting, text: string, offset: number, fail: Fail): number {
  const { least, most } = SETTINGS[setting]
  const value = /^\d+$/.test(text) ? Number(text) : NaN
  if (value >= least && value <= most) return value
  return fail(offset, `${text} is no ${setting}. Use ${least} to ${most}.`)
}

export function parseNote({ text, offset }: Item, settings: Settings, fail: Fail): Note {
  const [, length, letter, octaveText] =
    NOTE.exec(text) ??
    fail(offset, `${quote(text)} is no note. Write them like 8c#6,4e.,p with commas between.`)
  const duration = length ? checked("duration", length, offset, fail) : settings.duration
  const ms = (240_000 / settings.tempo / duration) * (text.includes(".") ? 1.5 : 1)
  if (letter === "p") return { hertz: 0, ms }
  const octave = octaveText ? checked("octave", octaveText, offset, fail) : settings.octave
  const semitones = SEMITONES_FROM_A[letter] + (/[#_]/.test(text) ? 1 : 0) + 12 * (octave - 4)
  return { hertz: 440 * 2 ** (semitones / 12), ms }
}

/** A tune as src/ui/sound.ts plays it: each note's period in µs and length in ms, as two u16. */
export function packTune(notes: Note[]): Uint8Array {
  const words = notes.flatMap(({ hertz, ms }) => [hertz && Math.round(1e6 / hertz), Math.round(ms)])
  return new Uint8Array(Uint16Array.from(words).buffer)
}
