import { dirname, resolve } from "node:path"
import { quote, UserError } from "../../sim/errors"
import { displayPath, readText } from "../files"
import { Compiler, CompilerOptions, type InkObject, type Story } from "./inkjs"
import { count, STORY_LIMITS } from "./limits"

/** A story as inkjs compiles it. */
export interface Ink {
  file: string
  story: Story
  warnings: string[]
  /** The file and line that gave rise to something, for messages. */
  placeOf(object: InkObject): string
}

const COMPLAINT = /^(ERROR|WARNING|TODO): (?:'(.*?)' )?(?:line (\d+): )?(.*)$/s

/** Ink takes any other space for a letter, so that a choice indented with one becomes prose. */
function withPlainSpaces(text: string): string {
  return text.replace(/\p{Zs}/gu, " ").replace(/[\u00ad\u200b\u200e\u200f\u2060\ufeff]/g, "")
}

/** Compiles a story and the files that it includes, which are named from the story's folder. */
export function readInk(file: string): Ink {
  const main = resolve(file)
  const pathOf = (name: string): string => resolve(dirname(main), name.replaceAll("\\", "/"))
  const shown = new Map<string, string>()
  const place = (name?: string | null, line?: number | string): string => {
    const path = shown.get(name ?? main) ?? displayPath(pathOf(name ?? main))
    shown.set(name ?? main, path)
    return line ? `${path}:${line}` : path
  }

  let size = 0
  const read = (path: string): string => {
    const text = readText(path)
    size += text.length
    if (size > STORY_LIMITS.source) {
      throw new UserError(
        `${place()}: the story is over the limit of ${count(STORY_LIMITS.source)} characters of ink. Shorten it.`,
      )
    }
    if (text.includes("\0")) throw new UserError(`${quote(path)} is not text. Name an .ink file.`)
    // The parser misreads some last lines that have no line break.
    return `${withPlainSpaces(text)}\n`
  }

  const errors: string[] = []
  const warnings: string[] = []
  const complain = (message: string): void => {
    const [, kind, name, line, text] = COMPLAINT.exec(message) ?? ["", "ERROR", main, "", message]
    const cause = text.replace(/^Failed to load: .*\nError:(Error: )?/, "").replace(/\s*\n/g, " ")
    if (kind !== "TODO")
      (kind === "ERROR" ? errors : warnings).push(`${place(name, line)}: ${cause}`)
  }
  const files = { ResolveInkFilename: pathOf, LoadInkFileContents: read }
  const source = read(file)
  if (!source.trim())
    throw new UserError(`${place()}: the file is empty. Write a line of text in it.`)
  const compiler = new Compiler(source, new CompilerOptions(main, [], false, complain, files))

  let story: Story | undefined
  try {
    story = compiler.Compile()
  } catch (error) {
    const { message } = error as Error
    const cause = /stack (size|overflow)/i.test(message) ? "it is nested too deeply" : message
    errors.push(`${place()}: inkjs cannot compile this: ${cause.split("\n")[0]}`)
  }
  if (!story || errors.length) throw new UserError(errors[0])

  const { variableDeclarations } = compiler.parsedStory
  const placeOf = (object: InkObject): string => {
    // The compiler keeps no line for what it makes of a VAR, so the declaration is looked up.
    const { variableName = "" } = object as { variableName?: string }
    const source = object.debugMetadata ?? variableDeclarations.get(variableName)?.debugMetadata
    return place(source?.fileName, source?.startLineNumber)
  }
  return { file: main, story, warnings: [...new Set(warnings)], placeOf }
}
