import { UserError } from "../../lib/errors"
import { displayPath, readText } from "../files"

/** A line that is neither empty nor a comment. */
export interface Line {
  words: string[]
  /** The file and line, for messages. */
  place: string
}

/** A `= name` line, whose words are the name, and the lines under it. */
export interface Section extends Line {
  rows: Line[]
}

/** Reads the layout that sheets, maps and tables share: a heading, then named sections. */
export function readSections(file: string): { heading: Line[]; sections: Section[] } {
  const heading: Line[] = []
  const sections: Section[] = []
  readText(file)
    .split("\n")
    .forEach((line, index) => {
      const place = `${displayPath(file)}:${index + 1}`
      const words = line.trim().split(/\s+/)
      if (words[0] === "" || words[0].startsWith("//")) return
      if (words[0] !== "=") (sections.at(-1)?.rows ?? heading).push({ words, place })
      else if (words.length > 1) sections.push({ words: words.slice(1), place, rows: [] })
      else throw new UserError(`${place}: a name must follow the "=".`)
    })
  return { heading, sections }
}

/** Splits a heading line such as `foe: dart wasp` at its colon. */
export function splitHeading({ words, place }: Line, example: string): [string, string[]] {
  const [, label, rest] = /^([^:]+?) ?: ?(.+)$/.exec(words.join(" ")) ?? []
  if (label) return [label, rest.split(" ")]
  throw new UserError(
    `${place}: write a line such as "${example}", or put "= name" above this one.`,
  )
}
