import { quote, UserError } from "../../lib/errors"
import { type Line, readSections, splitHeading } from "./lines"

/** A heading line such as `foe: dart wasp`, whose words stand for 0, 1 and so on. */
export interface WordList {
  name: string
  words: string[]
  place: string
}

export interface Table {
  name: string
  /** Row after row. */
  numbers: number[]
  place: string
}

const WORD = /^[a-z][a-z0-9]*(-[a-z0-9]+)*$/

export function readWordLists(file: string): WordList[] {
  return readSections(file).heading.map((line) => {
    const { place } = line
    const [name, words] = splitHeading({ words: cellsOf(line), place }, "foe: dart wasp")
    const misspelt = [name, ...words].find((word) => !WORD.test(word))
    if (misspelt !== undefined) {
      throw new UserError(`${place}: ${quote(misspelt)} must be letters, digits and dashes.`)
    }
    const twice = words.find((word, index) => words.indexOf(word) < index)
    if (twice) throw new UserError(`${place}: ${quote(twice)} is listed twice. Drop one.`)
    return { name, words, place }
  })
}

/** `lists` are those of all the game's files, so that one file may use another's words. */
export function readTables(file: string, lists: WordList[]): Table[] {
  return readSections(file).sections.map(({ words, rows, place }) => {
    if (!rows.length) throw new UserError(`${place}: the table is empty. Add rows of numbers.`)
    const width = cellsOf(rows[0]).length
    const numbers = rows.flatMap((row) => {
      const cells = cellsOf(row)
      if (cells.length !== width) {
        throw new UserError(
          `${row.place}: the row has ${cells.length} columns. Give it ${width}, as above.`,
        )
      }
      return cells.map((cell) => valueOf(cell, lists, row.place))
    })
    return { name: withoutComment(words.join(" ")), numbers, place }
  })
}

function withoutComment(text: string): string {
  return text.replace(/ ?\/\/.*/, "")
}

/** A comma must have a space after it, because `1,5` may be one number or two. */
function cellsOf({ words }: Line): string[] {
  return withoutComment(words.join(" "))
    .toLowerCase()
    .replace(/ ?,( |$)/g, " ")
    .trim()
    .split(" ")
}

function valueOf(cell: string, lists: WordList[], place: string): number {
  const [list, other] = lists.filter(({ words }) => words.includes(cell))
  if (other) {
    throw new UserError(
      `${place}: ${quote(cell)} is listed at ${list.place} and at ${other.place}. Rename one.`,
    )
  }
  if (list) return list.words.indexOf(cell)
  const number = /^[-+]?\d+$/.test(cell) ? Number(cell) : NaN
  if (number === (number | 0)) return number
  throw new UserError(
    `${place}: ${quote(cell)} is neither a whole number of 32 bits nor a word from a list ` +
      'such as "foe: dart wasp".',
  )
}
