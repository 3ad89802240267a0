import { dirname, resolve } from "node:path"
import { quote, UserError } from "../../lib/errors"
import { displayPath, readBytes, readText } from "../files"
import { Alphabet, checkLetters } from "./characters"
import { Compiler, CompilerOptions, type Divert, type InkObject, type Story } from "./inkjs"
import { count, STORY_LIMITS } from "./limits"
import { mediaOfTag } from "./media"
import { inOtherCase } from "./other-case"

/** A story as inkjs compiles it. */
export interface Ink {
  file: string
  story: Story
  /** It grows as the story's text is encoded. */
  alphabet: Alphabet
  /** Each file that was read. */
  sources: Map<string, Buffer>
  /** Whether its file has nothing but white space. */
  isEmpty: boolean
  /** Whether any of its files has spaces that had to be made plain. */
  hasOddSpaces: boolean
  /** What keeps it from being built, and what does not. Each starts with its file and line. */
  problems: Set<string>
  warnings: string[]
  /** The names of the knots that are functions. */
  functions: Set<string>
  argumentCount(call: Divert): number
  /** The file and line that gave rise to something, or that declares a VAR or LIST. */
  placeOf(object?: InkObject): string
  declarationOf(name: string): string
  /** Notes a UserError as a problem, so that the rest can be looked at too. */
  attempt<T>(action: () => T): T | undefined
}

/** The little that is needed of inkjs's syntax tree. */
interface Parsed {
  typeName: string
  content: Parsed[] | null
  debugMetadata: InkObject["debugMetadata"]
  name?: string
  text?: string
  isFunction?: boolean
  isStart?: boolean
  args?: unknown[]
  _runtimeDivert?: Divert
  _proxyDivert?: Parsed
}

const COMPLAINT = /^(ERROR|WARNING|TODO): (?:'(.*?)' )?(?:line (\d+): )?(.*)$/s
const MAX_PROBLEMS_SHOWN = 100
const MAX_REREADINGS = 20

/** Ink takes any other space for a letter, so that a choice indented with one becomes prose. */
function withPlainSpaces(text: string): string {
  return text.replace(/\p{Zs}/gu, " ").replace(/[\u00ad\u200b\u200e\u200f\u2060\ufeff]/g, "")
}

/**
 * Compiles a story and the files that it includes, which are named from the story's folder.
 * The lines of `problems` that are known already are passed over.
 */
export function readInk(file: string, tidy = withPlainSpaces, problems = new Set<string>()): Ink {
  const main = resolve(file)
  const pathOf = (name: string): string => resolve(dirname(main), name.replaceAll("\\", "/"))
  const shown = new Map<string, string>()
  const place = (name?: string | null, line?: number | string): string => {
    const path = shown.get(name ?? main) ?? displayPath(pathOf(name ?? main))
    shown.set(name ?? main, path)
    return line ? `${path}:${line}` : path
  }
  const lineOf = (node?: Pick<Parsed, "debugMetadata">): string =>
    place(node?.debugMetadata?.fileName, node?.debugMetadata?.startLineNumber)

  const skipped = new Set([...problems].map((problem) => /^.*?:\d+(?=: )/.exec(problem)?.[0]))
  const sources = new Map<string, Buffer>()
  let size = 0
  let hasOddSpaces = false
  const read = (path: string): string => {
    const found = inOtherCase(path) ?? path
    if (found !== path) {
      throw new UserError(
        `${quote(displayPath(path))} does not exist, but ${quote(displayPath(found))} does. ` +
          "Write its name in the same case.",
      )
    }
    sources.set(path, readBytes(path))
    const text = readText(path)
    size += text.length
    if (size > STORY_LIMITS.source) {
      throw new UserError(
        `${place()}: the story is over the limit of ${count(STORY_LIMITS.source)} characters of ink. Shorten it.`,
      )
    }
    if (text.includes("\0")) throw new UserError(`${quote(path)} is not text. Name an .ink file.`)
    hasOddSpaces ||= tidy(text) !== text
    // The parser misreads some last lines that have no line break.
    const lines = `${tidy(text)}\n`.split("\n")
    return lines.map((line, index) => (skipped.has(place(path, index + 1)) ? "" : line)).join("\n")
  }

  const known = problems.size
  const warnings = new Set<string>()
  const complain = (message: string): void => {
    const [, kind, name, line, text] = COMPLAINT.exec(message) ?? ["", "ERROR", main, "", message]
    const cause = text.replace(/^Failed to load: .*\nError:(Error: )?/, "").replace(/\s*\n/g, " ")
    if (kind !== "TODO")
      (kind === "ERROR" ? problems : warnings).add(`${place(name, line)}: ${cause}`)
  }
  const attempt = <T>(action: () => T): T | undefined => {
    try {
      return action()
    } catch (error) {
      if (!(error instanceof UserError)) throw error
      problems.add(error.message)
      return undefined
    }
  }

  const source = read(file)
  const files = { ResolveInkFilename: pathOf, LoadInkFileContents: read }
  const compiler = new Compiler(source, new CompilerOptions(main, [], false, complain, files))
  const story = compileOrComplain(compiler, (cause) => {
    if (!problems.size) problems.add(`${place()}: inkjs cannot compile this: ${cause}`)
  })
  const parsed = (compiler as unknown as { _parsedStory?: Parsed })._parsedStory
  // Some errors bring the parser down, and hide all that comes after them.
  if (!parsed && problems.size > known && known < MAX_REREADINGS)
    return readInk(file, tidy, problems)
  const nodes = parsed ? nodesOf(parsed) : []
  if (!story || problems.size) {
    // There is nothing to compile further, but what the text itself shows can still be said.
    nodes.forEach((node, index) => {
      const { text = "" } = node
      if (nodes[index - 1]?.isStart) attempt(() => mediaOfTag(text, main, lineOf(node)))
      else checkLetters(text, (problem) => problems.add(`${lineOf(node)}: ${problem}`))
    })
    refuseProblems(problems)
  }

  const declarationOf = (name: string): string =>
    lineOf(compiler.parsedStory.variableDeclarations.get(name))
  const calls = new Map(nodes.map((node) => [node._runtimeDivert, node.args?.length]))
  return {
    file: main,
    story: story as Story,
    alphabet: new Alphabet(),
    sources,
    isEmpty: !source.trim(),
    hasOddSpaces,
    problems,
    warnings: [...warnings],
    functions: new Set(nodes.flatMap(({ isFunction, name }) => (isFunction && name) || [])),
    argumentCount: (call) => calls.get(call) ?? 0,
    // The compiler keeps no line for what it makes of a VAR, so the declaration is looked up.
    placeOf: (object) => (object?.debugMetadata ? lineOf(object) : declarationOf(declared(object))),
    declarationOf,
    attempt,
  }
}

/** Throws all of a story's problems as one error, in the order of their lines. */
export function refuseProblems(problems: Set<string>): void {
  if (!problems.size) return
  const all = inLineOrder(problems)
  const more = all.length - MAX_PROBLEMS_SHOWN
  const last = more > 0 ? [`And ${count(more)} more.`] : []
  throw new UserError([...all.slice(0, MAX_PROBLEMS_SHOWN), ...last].join("\n"))
}

export function inLineOrder(messages: Iterable<string>): string[] {
  return [...messages].sort(new Intl.Collator("en", { numeric: true }).compare)
}

/** inkjs looks for missing knots and variables only if all has parsed, so here it is asked anyway. */
function compileOrComplain(compiler: Compiler, fail: (cause: string) => void): Story | undefined {
  try {
    return compiler.Compile()
  } catch (error) {
    const { message } = error as Error
    fail(
      /stack (size|overflow)/i.test(message) ? "it is nested too deeply" : message.split("\n")[0],
    )
  }
  try {
    const { parsedStory, OnError } = compiler
    if (!parsedStory.hadError) parsedStory.ExportRuntime(OnError)
  } catch {
    // What is left of a story that did not parse may be too little to compile.
  }
  return undefined
}

function nodesOf(node: Parsed): Parsed[] {
  // The arguments of a built-in function are not in its content.
  const children = new Set(node.content).add(node._proxyDivert as Parsed)
  return [node, ...[...children].filter(Boolean).flatMap(nodesOf)]
}

/** The variable whose first value an object is part of. */
function declared(object?: InkObject): string {
  const { content = [] } = (object?.parent ?? {}) as { content?: { variableName?: string }[] }
  const rest = content.slice(content.indexOf(object as object))
  return rest.find(({ variableName }) => variableName)?.variableName ?? ""
}
