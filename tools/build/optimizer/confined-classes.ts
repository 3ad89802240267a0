// Part of the pass "methods". Many classes have a `save`. But if a class's objects only ever go from
// variable to variable, each look-up on one is known, and its methods are as good as named apart.
import { type Func, type Node, RESULT, type Statement, type Variable, walk } from "./code"
import { definitionsOf } from "./definitions"
import { calleeOf, isStore } from "./effects"
import { lifetimesOf } from "./flow"
import { Builtin, Op } from "./ops"

/** What can hold a value: a variable, one use of the result register, or a function's result. */
type Holder = object
/** It stands for all that is not followed: fields, arrays, and calls of unknown functions. */
const ANYWHERE: Holder = {}

/** These look at a value without passing it on. */
const TESTS = new Set([Op.JumpIfFalse, Op.Not, Op.ToBoolean, Op.IsNullish, Op.IsUndefined])
const WAYS_TO_CLASS: unknown[] = [Builtin.Constructor, Builtin.Proto]

/** Gives such methods new entries in `strings`, with the same text. */
export function nameMethodsApart(funcs: Func[], strings: string[], builtinStrings: string[]): void {
  if (hasLooseMethods(funcs)) return
  const textOf = ({ op, number }: Node): string =>
    (op === Op.AsciiString || op === Op.AsciiField ? strings : builtinStrings)[number]
  const definitions = definitionsOf(funcs)
  const flow = new Flow(funcs, new Set(definitions.map(({ statement }) => statement)))
  for (const { owner, method } of definitions) {
    for (const parameter of method.parameters.slice(1)) flow.join(parameter, ANYWHERE)
    flow.join(method, ANYWHERE)
    if (method.parameters.length)
      flow.join(method.parameters[0], owner && method.takesThis ? owner.parameters[0] : ANYWHERE)
  }

  const groups = funcs.filter((func) => func.isConstructor).map((func) => flow.groupOf(func))
  for (const { owner, name } of definitions) {
    if (!owner?.isConstructor || !isName(name)) continue
    const group = flow.groupOf(owner)
    if (group === flow.groupOf(ANYWHERE) || groups.indexOf(group) !== groups.lastIndexOf(group))
      continue
    const text = textOf(name)
    const isTwin = (other: (typeof definitions)[0]): boolean =>
      other.owner === owner && other.name !== name && textOf(other.name) === text
    if (definitions.some(isTwin)) continue
    const number = strings.push(text) - 1
    const uses = flow.names.filter(
      ([of, each]) => flow.groupOf(of) === group && textOf(each) === text,
    )
    for (const each of [name, ...uses.map(([, use]) => use)])
      Object.assign(each, { op: isName(each) ? Op.AsciiString : Op.AsciiField, number })
  }
}

function isName({ op }: Node): boolean {
  return op === Op.AsciiString || op === Op.BuiltinString
}

function isField({ op, number }: Node): boolean {
  return op === Op.AsciiField || (op === Op.BuiltinField && !WAYS_TO_CLASS.includes(number))
}

/** Sorts holders into groups, such that no value ever passes from one group to another. */
class Flow {
  /** Each field that is read or set, and the holder of its object. */
  readonly names: [Holder, Node][] = []
  private readonly parents = new Map<Holder, Holder>()

  constructor(funcs: Func[], definitions: Set<Statement>) {
    for (const func of funcs) {
      if (func.isConstructor) this.join(func, func.parameters[0])
      if (func.hasRest) this.open(func)
      const [read, written] = [new Map<Statement, Holder>(), new Map<Statement, Holder>()]
      for (const lifetime of lifetimesOf(func, (variable) => variable === RESULT)) {
        for (const each of lifetime.reads) read.set(each, lifetime)
        for (const each of lifetime.writes) written.set(each, lifetime)
      }
      for (const each of func.body)
        if (!definitions.has(each)) this.follow(func, each, read.get(each), written.get(each))
    }
  }

  groupOf(holder: Holder): Holder {
    let group = holder
    while (this.parents.has(group)) group = this.parents.get(group)!
    if (group !== holder) this.parents.set(holder, group)
    return group
  }

  join(a: Holder, b: Holder): void {
    const [first, second] = [this.groupOf(a), this.groupOf(b)]
    if (first !== second) this.parents.set(first, second)
  }

  private open(func: Func): void {
    for (const holder of [func, ...func.parameters]) this.join(holder, ANYWHERE)
  }

  /** `before` and `after` are the result register, as the statement finds it and leaves it. */
  private follow(func: Func, statement: Statement, before?: Holder, after?: Holder): void {
    const holderOf = (variable: Variable): Holder => (variable === RESULT ? before! : variable)
    const pass = (value: Node, to: Holder): void => {
      if (value.op === Op.Undefined || value.op === Op.Null) return
      this.join(value.variable ? holderOf(value.variable) : ANYWHERE, to)
      if (!value.variable) use(value)
    }
    const use = (user: Node): void => {
      if (user.func) this.open(user.func)
      const [object, key] = user.operands
      const name = isField(user) ? user : user.op === Op.StoreIndex && isName(key) && key
      if (name && object.variable) this.names.push([holderOf(object.variable), name])
      const isKept = object?.variable && (name || TESTS.has(user.op))
      for (const operand of user.operands.slice(isKept ? 1 : 0)) pass(operand, ANYWHERE)
    }

    const { op, operands, variable } = statement
    const callee = calleeOf(statement)
    if (callee) {
      const parameters = callee.parameters.slice(Number(callee.takesThis))
      operands.slice(1).forEach((value, index) => pass(value, parameters[index] ?? ANYWHERE))
      this.join(callee, after!)
    } else if (isStore(statement) || op === Op.StoreClosure)
      pass(operands.at(-1)!, variable === RESULT ? after! : variable!)
    else if (op === Op.Return) pass(operands[0], func)
    else if (op === Op.JumpIfResultNullish) this.join(before!, after!)
    else {
      use(statement)
      if (after) this.join(after, ANYWHERE)
    }
  }
}

/** A function that is kept in a field is given that field's object as `this`. */
function hasLooseMethods(funcs: Func[]): boolean {
  let found = false
  const note = ({ func }: Node): void => void (found ||= !!func?.takesThis && !func.isConstructor)
  for (const func of funcs) if (func !== funcs[1]) for (const each of func.body) walk(each, note)
  return found
}
