// A regular expression becomes a table in flash, which src/runtime/regexp-match.ts runs.
import { type AST, parseRegExpLiteral, visitRegExpAST } from "@eslint-community/regexpp"
import type { NewExpression, Node } from "typescript-4"
import { Edge, Step } from "../../../../src/runtime/regexp-code"
import { Op } from "../../optimizer/ops"
import type { Value } from "../../patches/internals"
import { refuse } from "../emitter"
import { runtimeFunction } from "../runtime"
import type { Context } from "./context"
import { Kind } from "./types"

const MAX_WORDS = 8192
const LAST_LETTER = 0xffff

const READS_DETAILS = /\.(index|input|groups)\b|[{,]\s*(index|input|groups)\s*[,:=}]/

let everyLetter: string | undefined

/** The first and last code of each run of letters that a part matches. Node is asked, flags and all. */
function rangesOf(part: string, flags: string): number[] {
  // Halves of a pair are no letters on the VM, and side by side they would join.
  everyLetter ??= Array.from({ length: LAST_LETTER + 1 }, (_, code) =>
    String.fromCharCode(code >= 0xd800 && code < 0xe000 ? LAST_LETTER : code),
  ).join("")
  const runs = everyLetter.matchAll(new RegExp(`(?:${part})+`, `g${flags.replace(/[^isu]/g, "")}`))
  return [...runs].flatMap((run) => [run.index, run.index + run[0].length - 1])
}

function groupsIn(node: AST.Node): AST.CapturingGroup[] {
  const groups: AST.CapturingGroup[] = []
  visitRegExpAST(node, { onCapturingGroupEnter: (group) => groups.push(group) })
  return groups
}

function mayBeEmpty({ type }: AST.Element): boolean {
  return type !== "Character" && type !== "CharacterClass" && type !== "CharacterSet"
}

class PatternWriter {
  readonly words: number[] = []
  readonly groups: AST.CapturingGroup[]
  private slots: number

  constructor(private readonly literal: AST.RegExpLiteral) {
    this.groups = groupsIn(literal)
    this.slots = 2 * (this.groups.length + 1)
    this.choice(literal.pattern.alternatives)
    this.add(Step.Done)
  }

  /** Returns a function that makes the step's operand the place that has been reached by then. */
  private add(step: Step, operand = 0): () => void {
    const at = this.words.push(step, operand) - 1
    if (at > MAX_WORDS) throw new Error("It repeats too often. Use * or +, and test the length.")
    return () => (this.words[at] = 2 * this.words.length)
  }

  private numberOf(group: AST.CapturingGroup): number {
    return this.groups.indexOf(group) + 1
  }

  private choice(alternatives: AST.Alternative[]): void {
    const exits = alternatives.slice(0, -1).map(({ elements }) => {
      const next = this.add(Step.OrElse)
      elements.forEach((each) => this.element(each))
      const exit = this.add(Step.Jump)
      next()
      return exit
    })
    alternatives.at(-1)?.elements.forEach((each) => this.element(each))
    for (const exit of exits) exit()
  }

  private element(node: AST.Element): void {
    const { flags } = this.literal
    if (node.type === "Group") this.choice(node.alternatives)
    else if (node.type === "Quantifier") this.repeat(node)
    else if (node.type === "Assertion") this.assertion(node)
    else if (node.type === "CapturingGroup") {
      this.add(Step.Mark, 2 * this.numberOf(node))
      this.choice(node.alternatives)
      this.add(Step.Mark, 2 * this.numberOf(node) + 1)
    } else if (node.type === "Backreference") {
      if (flags.ignoreCase)
        throw new Error(`${node.raw} cannot ignore case. Use toLowerCase first.`)
      this.add(Step.Again, this.numberOf([node.resolved].flat()[0]))
    } else {
      const ranges = rangesOf(node.raw, flags.raw)
      this.add(Step.Letter, ranges.length / 2)
      this.words.push(...ranges)
    }
  }

  private repeat({ element, min, max, greedy }: AST.Quantifier): void {
    const once = (): void => {
      for (const group of groupsIn(element)) this.add(Step.Unmark, 2 * this.numberOf(group) + 1)
      this.element(element)
    }
    for (let count = 0; count < min; count++) once()
    const top = 2 * this.words.length
    const exits = []
    for (let count = 0; count < (max === Infinity ? 1 : max - min); count++) {
      exits.push(this.add(greedy ? Step.OrElse : Step.OrFirst))
      const slot = mayBeEmpty(element) ? this.slots++ : undefined
      if (slot) this.add(Step.Mark, slot)
      once()
      if (slot) this.add(Step.HasMoved, slot)
    }
    if (max === Infinity) this.add(Step.Jump, top)
    for (const exit of exits) exit()
  }

  private assertion(node: AST.Assertion): void {
    const { multiline } = this.literal.flags
    if (node.kind === "lookahead" || node.kind === "lookbehind") {
      const step = node.kind === "lookahead" ? Step.Ahead : Step.Behind
      const after = this.add(node.negate ? step + 1 : step)
      this.choice(node.alternatives)
      this.add(Step.Done)
      after()
    } else if (node.kind === "word") this.add(Step.AtEdge, node.negate ? Edge.NotWord : Edge.Word)
    else if (node.kind === "start")
      this.add(Step.AtEdge, multiline ? Edge.LineStart : Edge.TextStart)
    else this.add(Step.AtEdge, multiline ? Edge.LineEnd : Edge.TextEnd)
  }
}

function compiled(node: Node, text: string): [AST.RegExpLiteral, PatternWriter] {
  try {
    const literal = parseRegExpLiteral(text, { ecmaVersion: 2021 })
    if (/[\u{10000}-\u{10ffff}]|\\u\{\w{5}|\\ud[89ab]/iu.test(text)) {
      throw new Error("It cannot name a letter past U+FFFF. Use includes or indexOf for that one.")
    }
    return [literal, new PatternWriter(literal)]
  } catch (error) {
    return refuse(node, `This regular expression cannot be built. ${(error as Error).message}`)
  }
}

export function regularExpression(context: Context, node: Node, text: string): Value {
  const { program, literal } = context
  const [{ pattern, flags }, { words, groups }] = compiled(node, text)
  const args = [
    context.text(pattern.raw),
    context.text([...flags.raw].sort().join("")),
    program.writer.emitString(new Uint8Array(Uint16Array.from(words).buffer)),
    literal(groups.length),
    literal(context.mentions(READS_DETAILS)),
  ]
  if (groups.some(({ name }) => name)) {
    const names = context.text(["", ...groups.map(({ name }) => name)].join())
    args.push(context.callRuntime("stringSplit", names, context.text(",")))
  }
  return context.call(context.op(Op.Constructor, runtimeFunction(program, "Pattern")), ...args)
}

/** `new RegExp(…)`. The handheld has no parser for patterns, so the build must know this one. */
export function constructedPattern(context: Context, node: NewExpression): Value | undefined {
  const { ts, program } = context
  if (context.globalName(node.expression) !== "RegExp") return undefined
  const [pattern, flags] = (node.arguments ?? []).map((each) => {
    const literal = context.constantInitializer(each) ?? each
    if (ts.isRegularExpressionLiteral(literal)) return literal
    const text = program.constantFold(each)?.val
    if (typeof text === "string") return text
    return refuse(
      each,
      "A pattern and its flags must be constants. Use indexOf, split or replaceAll for text that changes.",
    )
  })
  if (typeof pattern === "object") {
    return regularExpression(
      context,
      node,
      pattern.text.replace(/\w*$/, (own) => String(flags ?? own)),
    )
  }
  return regularExpression(context, node, `/${sourceOf(pattern)}/${String(flags ?? "")}`)
}

/** With its slashes escaped. A faulty pattern is left for the parser to explain. */
function sourceOf(pattern: string): string {
  try {
    return new RegExp(pattern).source
  } catch {
    return pattern
  }
}

/** What has the `index`, `input` and `groups` of `value`, which `node` gave. */
export function withDetails(context: Context, node: Node, value: Value): Value {
  const isMatch = context.kindsOf(node) === Kind.Array && context.hasMember(node, "groups")
  return isMatch ? context.callRuntime("detailsOf", value) : value
}
