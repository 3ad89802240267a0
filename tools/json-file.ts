// JSON as people write it, with comments and trailing commas.
import {
  applyEdits,
  findNodeAtLocation,
  modify,
  parse,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser"
import { quote, UserError } from "../lib/errors"
import { displayPath } from "./files"

export function parseObject(text: string, file: string, example = "{}"): Record<string, unknown> {
  const fail = (problem: string): never => {
    throw new UserError(`${displayPath(file)}: ${problem}`)
  }
  const errors: ParseError[] = []
  const value: unknown = parse(text, errors, { allowTrailingComma: true })
  if (errors.length) {
    const lines = text.slice(0, errors[0].offset).split("\n")
    const cause = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, " $&")
    const place = `line ${lines.length}, column ${lines[lines.length - 1].length + 1}`
    fail(`${cause.toLowerCase()} at ${place}. Mend the JSON there.`)
  }
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    fail(`it must hold one object, such as ${example}.`)
  }
  const keys = (parseTree(text)?.children ?? []).map((entry) => entry.children?.[0].value as string)
  const twice = repeatedIn(keys)
  if (twice !== undefined) fail(`${quote(twice)} is set twice. Keep one.`)
  return value as Record<string, unknown>
}

export function repeatedIn(names: string[]): string | undefined {
  return names.find((name, index) => names.indexOf(name) !== index)
}

export function withSetting(text: string, path: string[], value: unknown): string {
  const formattingOptions = { insertSpaces: true, tabSize: 2 }
  return applyEdits(text, modify(text, path, value, { formattingOptions }))
}

/** Adds to a list where it stands, so that the file keeps its layout and comments. */
export function withItem(text: string, key: string, item: string): string {
  const tree = parseTree(text)
  if (!tree || findNodeAtLocation(tree, [key])?.type !== "array")
    return withSetting(text, [key], [item])
  const edits = modify(text, [key, -1], item, {})
  return applyEdits(
    text,
    edits.map((edit) => ({ ...edit, content: edit.content.replace(/^,/, ", ") })),
  )
}
