import { lastStep } from "./iterators"
import { FAILED, groupOf, run } from "./regexp-match"
import { Match } from "./replace"

/** @devsWhenUsed */
export class Pattern {
  lastIndex = 0
  global: boolean

  /** `names` has the name of each group, if any has one. */
  constructor(
    public source: string,
    public flags: string,
    private code: Buffer,
    private groups: number,
    public keepsDetails: boolean,
    private names?: string[],
  ) {
    this.global = flags.indexOf("g") >= 0
  }

  exec(text: string): string[] {
    return handedOut(this, this.nextMatch(text))
  }

  nextMatch(text: string): Match {
    const remembers = this.global || this.flags.indexOf("y") >= 0
    const match = this.matchFrom(text, remembers ? this.lastIndex : 0)
    if (remembers) this.lastIndex = match ? match.index + match.parts[0].length : 0
    return match
  }

  test(text: string): boolean {
    return this.nextMatch("" + text) !== null
  }

  toString(): string {
    return `/${this.source}/${this.flags}`
  }

  matchFrom(text: string, start: number): Match {
    const { code, names } = this
    const marks: number[] = []
    const last = this.flags.indexOf("y") < 0 ? text.length : Math.min(start, text.length)
    for (; start <= last; start++) {
      const end = run(code, 0, text, start, marks)
      if (end === FAILED) continue
      const match: Match = { parts: [text.slice(start, end)], index: start, input: text }
      if (names) match.groups = {}
      for (let group = 1; group <= this.groups; group++) {
        match.parts.push(groupOf(text, marks, group))
        if (names && names[group]) match.groups[names[group]] = match.parts[group]
      }
      return match
    }
    return null
  }

  /** Every match if it is global, and else the first. Each is made when the last has been used. */
  eachMatch(text: string, visit: (match: Match) => void): void {
    for (let match = this.matchFrom(text, 0); match;) {
      visit(match)
      if (!this.global) return
      this.lastIndex = 0
      match = this.matchFrom(text, placeAfter(match))
    }
  }

  splitText(text: string): string[] {
    if (text === "") return this.matchFrom(text, 0) ? [] : [text]
    const parts: string[] = []
    let start = 0
    for (let from = 0; ;) {
      const match = this.matchFrom(text, from)
      if (!match || match.index >= text.length) break
      const end = match.index + match.parts[0].length
      if (end === start) from++
      else {
        parts.push(text.slice(start, match.index))
        parts.pushRange(match.parts.slice(1))
        start = from = end
      }
    }
    parts.push(text.slice(start))
    return parts
  }
}

// An array cannot have fields, so a match's `index`, `input` and `groups` are looked up among the latest.
const KEPT_MATCHES = 32
/** A variable would take heap in every program. */
type WithMatches = Math & { matches?: Match[] }

function handedOut(pattern: Pattern, match: Match): string[] {
  if (match && pattern.keepsDetails) {
    const math: WithMatches = Math
    math.matches = (math.matches ?? []).slice(1 - KEPT_MATCHES)
    math.matches.push(match)
  }
  return match && match.parts
}

export function detailsOf(parts: string[]): Match {
  if (parts == null) return undefined
  for (const match of (Math as WithMatches).matches ?? []) if (match.parts === parts) return match
  throw new RangeError(`Only the last ${KEPT_MATCHES} single matches have an index and groups`)
}

export function stringMatch(text: string, pattern: Pattern): string[] {
  if (!pattern.global) return pattern.exec(text)
  const found: string[] = []
  pattern.eachMatch(text, (match) => found.push(match.parts[0]))
  return found.length > 0 ? found : null
}

export function stringMatchAll(text: string, pattern: Pattern): unknown {
  if (!pattern.global) throw new TypeError("matchAll needs the flag g")
  return new MatchIterator(pattern, text)
}

export function stringSearch(text: string, pattern: Pattern): number {
  const match = pattern.matchFrom(text, 0)
  return match ? match.index : -1
}

/** @devsWhenUsed */
class MatchIterator {
  private from = 0

  constructor(
    private pattern: Pattern,
    private text: string,
  ) {}

  next(): IteratorResult<unknown> {
    const match = this.pattern.matchFrom(this.text, this.from)
    if (!match) return lastStep()
    this.from = placeAfter(match)
    return { value: handedOut(this.pattern, match), done: false }
  }

  [Symbol.iterator](): this {
    return this
  }
}

function placeAfter(match: Match): number {
  return match.index + Math.max(match.parts[0].length, 1)
}
