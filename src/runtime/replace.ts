import { Pattern } from "./regexp"
import { stringIndexOf } from "./string"
import { textOf } from "./text"

type Replacer = (...found: unknown[]) => unknown
type Change = (match: Match) => string

export interface Match {
  /** All that matched, and then each group. */
  parts: string[]
  index: number
  input: string
  groups?: Record<string, string>
}

export function stringReplace(text: string, part: string | Pattern, by: string | Replacer): string {
  return replaced(text, part, changeFor(by), 1)
}

export function stringReplaceAll(
  text: string,
  part: string | Pattern,
  by: string | Replacer,
): string {
  return replaced(text, part, changeFor(by), Infinity)
}

// The next two are for a replacement that is a literal with no `$`, and bring in far less code.

export function replacePlain(text: string, part: string | Pattern, by: string): string {
  return replaced(text, part, () => by, 1)
}

export function replaceAllPlain(text: string, part: string | Pattern, by: string): string {
  return replaced(text, part, () => by, Infinity)
}

function changeFor(by: string | Replacer): Change {
  if (typeof by === "string") return (match) => expanded(by, match)
  return (match) =>
    textOf(by(...match.parts, match.index, match.input, ...(match.groups ? [match.groups] : [])))
}

function replaced(text: string, part: string | Pattern, change: Change, limit: number): string {
  let result = ""
  let end = 0
  const visit = (match: Match): void => {
    result += text.slice(end, match.index) + change(match)
    end = match.index + match.parts[0].length
  }
  if (typeof part !== "string") part.eachMatch(text, visit)
  else {
    for (let from = 0; from <= text.length && limit > 0; limit--) {
      const index = stringIndexOf(text, part, from)
      if (index < 0) break
      visit({ parts: [part], index, input: text })
      from = index + Math.max(part.length, 1)
    }
  }
  return result + text.slice(end)
}

/** Fills in `$&`, `$1` and their kind. */
function expanded(template: string, match: Match): string {
  const text = match.input
  let result = ""
  let end = 0
  for (let at = template.indexOf("$"); at >= 0; at = template.indexOf("$", end)) {
    result += template.slice(end, at)
    end = at + 2
    const sign = template[at + 1]
    let group = +sign
    const longer = group * 10 + +template[end]
    if (longer > 0 && longer < match.parts.length) {
      group = longer
      end++
    }
    if (group > 0 && group < match.parts.length) result += match.parts[group] ?? ""
    else if (sign === "&") result += match.parts[0]
    else if (sign === "`") result += text.slice(0, match.index)
    else if (sign === "'") result += text.slice(match.index + match.parts[0].length)
    else if (sign === "<" && match.groups && template.indexOf(">", end) >= 0) {
      const close = template.indexOf(">", end)
      result += match.groups[template.slice(end, close)] ?? ""
      end = close + 1
    } else {
      result += "$"
      if (sign !== "$") end--
    }
  }
  return result + template.slice(end)
}
