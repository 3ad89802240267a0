// The notation of a Nokia phone's own composer: `8c2 8e2 4#g1 8- 8.a1`. It has three octaves, and
// no tempo, which collections of such tunes write before or after the notes.
import { quote } from "../../lib/errors"
import { checked, failureIn, type Note, parseNote } from "./rtttl"

const NOTE = /^(\d+\.?)(?:(#?[a-h]#?)([1-3])|-)(\.?)$/i
/** As in `Tempo=100`, `(tempo: 100)` or `b=100`. What stands before it on its line is a title. */
const TEMPO =
  /(?:^(?!\s*\d+\.?[#a-h-]).*?)?\(?\b(?:(?:tempo|bpm) *[=:]?|b *=) *(\d+)(?: *bpm)?\)?/im
const USUAL_TEMPO = 120
/** The composer's octave 1 is RTTTL's 5. */
const OCTAVES_BELOW = 4

/** The tempo is blanked and not cut out, so that the notes keep their lines and columns. */
function wordsOf(text: string): RegExpExecArray[] {
  return [...text.replace(TEMPO, (tempo) => tempo.replace(/./g, " ")).matchAll(/[^\s,]+/g)]
}

/** Whether a tune's file is meant as this notation, faulty or not. */
export function isComposerNotation(text: string): boolean {
  const words = wordsOf(text).map(([word]) => word)
  return (
    !/=.*:|:.*:/s.test(text.replace(/tempo *:/i, "")) &&
    !words.join().includes(":") &&
    words.some((word) => NOTE.test(word))
  )
}

/** Whether a text that could be anything is such a tune. */
export function looksLikeComposer(text: string): boolean {
  return isComposerNotation(text) && wordsOf(text).every(([word]) => NOTE.test(word))
}

export function parseComposer(text: string, file: string): Note[] {
  const fail = failureIn(text, file)
  const given = TEMPO.exec(text)
  const tempo = given ? checked("tempo", given[1], given.index, fail) : USUAL_TEMPO
  return wordsOf(text).map(({ 0: word, index: offset }) => {
    const [, length, letter, octave, dot] =
      NOTE.exec(word) ??
      fail(
        offset,
        `${quote(word)} is no note. Write them like 8c2 4#g1 8- 8.a3, in octaves 1 to 3.`,
      )
    const pitch = letter ? letter.toLowerCase() + (Number(octave) + OCTAVES_BELOW) : "p"
    // Each note has its own duration and octave.
    return parseNote(
      { text: length + pitch + dot, offset },
      { tempo, duration: 0, octave: 0 },
      fail,
    )
  })
}
