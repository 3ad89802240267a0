import { parse, type ParseError, printParseErrorCode } from "jsonc-parser"
import { quote, UserError } from "./errors"

/** A kind of JSON file that Pocket Brick writes. Each starts with its `format` and `version`. */
export interface OwnFormat {
  format: string
  /** The version that this release writes. It reads every one from 1 up to that. */
  version: number
  /** Follows "is not", such as "a Pocket Brick replay". */
  kind: string
}

export type OwnFile = Record<string, unknown> & { version: number }

/** Reads a file as far as its format and version. `name` is the file's, for the message. */
export function parseOwnJson(text: string, name: string, own: OwnFormat): OwnFile {
  const refuse = (problem: string): never => {
    throw new UserError(`${name} ${problem}`)
  }
  const isOtherKind = `is not ${own.kind}. Choose another file.`
  const json = text.replace(/^\ufeff/, "").trimEnd()
  if (!json) refuse(`is empty, so it ${isOtherKind}`)
  let file: Record<string, unknown> | null
  try {
    file = JSON.parse(json) as typeof file
  } catch {
    return refuse(isMeantAs(json, own.format) ? describeSyntaxError(json) : isOtherKind)
  }
  if (file?.format !== own.format) return refuse(isOtherKind)

  const { version } = file
  const usual = `This release writes "version": ${own.version}.`
  if (version === undefined) refuse(`has no "version". Put it back after "format". ${usual}`)
  if (typeof version !== "number" || !Number.isInteger(version) || version < 1) {
    return refuse(
      `has ${quote(version)} as its "version", which must be a whole number from 1, without quotes. ${usual}`,
    )
  }
  if (version > own.version) refuse("is from a newer Pocket Brick. Update to open it.")
  return { ...file, version }
}

/** Whether broken JSON names the format, or breaks off before it has. */
function isMeantAs(json: string, format: string): boolean {
  return json.includes(`"${format}"`) || `{"format":"${format}"`.startsWith(json.replace(/\s/g, ""))
}

function describeSyntaxError(json: string): string {
  const errors: ParseError[] = []
  parse(json, errors, { disallowComments: true })
  const [{ error, offset, length }] = errors
  const wantsMore = errors.some((one) => one.offset >= json.length)
  if (wantsMore && offset + length >= json.length) {
    return "is cut short: its end is missing. Copy or download it again, or choose another file."
  }
  const before = json.slice(0, offset)
  const lineOfEnd = (text: string): number => text.split("\n").length
  if ("]}".includes(json[offset]) && before.trimEnd().endsWith(",")) {
    return `has a trailing comma on line ${lineOfEnd(before.trimEnd())}. Remove that comma.`
  }
  const cause = printParseErrorCode(error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase()
  return `is not valid JSON: ${cause} on line ${lineOfEnd(before)}. Mend it there.`
}
