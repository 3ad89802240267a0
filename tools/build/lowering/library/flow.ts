// Follows numbers through the authors' code, whatever the order in which it runs. Fields are told
// apart by name alone. What passes through a container, a callback or a library shares one slot.
import type * as TypeScript from "typescript-4"
import { constantValue } from "./constants"
import * as ranges from "./range"
import { ANY, either, GAP, INT32, NOTHING, type Range } from "./range"
import { Kind, type Types } from "./types"

type Node = TypeScript.Node
type Func = TypeScript.FunctionLikeDeclaration

/** A variable or a function's result by its declaration, a field as ".name", or one of the next three. */
type Slot = Node | string
const SHARED = "shared"
/** All that is in any field, and all that is put in one whose name is not known. */
const ALL_FIELDS = "fields"
const UNNAMED = "unnamed"

/** Works out a range from what the slots hold so far. */
type Source = () => Range

/** A slot that grows this often is in a circle of sums, and could hold a number of any size. */
const MAX_GROWTHS = 8

const GIVES_ANY_NUMBER = /^(Math\.|Number|parse|JSON\.parse)/
const GIVES_AN_INDEX = /^(length|size|push|unshift|(lastI|i)ndexOf|find(Last)?Index|search)$/

export class Flow {
  private readonly ts: Types["ts"]
  private readonly held = new Map<Slot, Range>([[SHARED, INT32]])
  private readonly inflows: [Slot, Source][] = []

  constructor(
    private readonly types: Types,
    private readonly files: TypeScript.SourceFile[],
  ) {
    this.ts = types.ts
    const visit = (node: Node): void => {
      if (this.ts.isTypeNode(node) || this.ts.isImportDeclaration(node)) return
      this.record(node)
      node.forEachChild(visit)
    }
    files.forEach(visit)
    this.settle()
  }

  rangeOf(node: TypeScript.Expression): Range {
    return this.source(node)()
  }

  /** Of the items of any array. */
  items(): Range {
    return this.read(SHARED)()
  }

  private settle(): void {
    const growths = new Map<Slot, number>()
    for (let hasGrown = true; hasGrown;) {
      const grown = new Set<Slot>()
      for (const [slot, source] of this.inflows) {
        const before = this.held.get(slot) ?? NOTHING
        const after = either(before, source())
        const isLarger = after.bits > before.bits
        const isSame =
          after.hasFractions === before.hasFractions && after.hasGaps === before.hasGaps
        if (!isLarger && isSame) continue
        if (isLarger && (growths.get(slot) ?? 0) >= MAX_GROWTHS) after.bits = Infinity
        this.held.set(slot, after)
        grown.add(slot)
      }
      for (const slot of grown) growths.set(slot, (growths.get(slot) ?? 0) + 1)
      hasGrown = grown.size > 0
    }
  }

  private read(...slots: Slot[]): Source {
    return () => either(...slots.map((slot) => this.held.get(slot) ?? NOTHING))
  }

  private add(slot: Slot, source: Source): void {
    this.inflows.push([slot, source])
    if (typeof slot === "string" && slot.startsWith(".")) this.inflows.push([ALL_FIELDS, source])
  }

  private addValue(slot: Slot, value: TypeScript.Expression | undefined): void {
    if (value) this.add(slot, this.source(value))
  }

  private record(node: Node): void {
    const { ts } = this
    if (ts.isIdentifier(node) || ts.isPropertyAccessExpression(node)) this.recordMention(node)
    else if (ts.isBinaryExpression(node)) this.recordAssignment(node)
    else if (ts.isCallExpression(node) || ts.isNewExpression(node)) this.recordCall(node)
    else if (ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node)) {
      const counts = /\+\+|--/.test(ts.tokenToString(node.operator) ?? "")
      if (counts) this.count(node.operand, () => ranges.whole(1))
    } else if (ts.isVariableDeclaration(node)) {
      if (node.initializer) this.addValue(node, node.initializer)
      else if (ts.isCatchClause(node.parent)) this.add(node, () => ANY)
      else if (ts.isForOfStatement(node.parent.parent)) this.add(node, this.read(SHARED))
    } else if (ts.isForOfStatement(node) && !ts.isVariableDeclarationList(node.initializer)) {
      this.assign(node.initializer, this.read(SHARED))
    } else if (ts.isBindingElement(node)) this.recordBinding(node)
    else if (ts.isParameter(node)) this.recordParameter(node)
    else if (ts.isPropertyAssignment(node) || ts.isPropertyDeclaration(node)) {
      this.addValue(this.fieldNamed(node.name), node.initializer)
      if (node.questionToken) this.add(this.fieldNamed(node.name), () => GAP)
    } else if (ts.isShorthandPropertyAssignment(node)) {
      this.addValue(this.fieldNamed(node.name), node.name)
      this.addValue(this.slotOf(node.name), node.objectAssignmentInitializer)
    } else if (ts.isArrayLiteralExpression(node)) {
      for (const item of node.elements) this.addValue(SHARED, item)
    } else if (ts.isYieldExpression(node)) this.addValue(SHARED, node.expression)
    else if (ts.isTaggedTemplateExpression(node) && ts.isTemplateExpression(node.template)) {
      for (const span of node.template.templateSpans) this.addValue(SHARED, span.expression)
    } else if (ts.isReturnStatement(node)) {
      const func = ts.findAncestor(node, ts.isFunctionLike)
      if (func) this.addValue(func, node.expression)
    } else if (ts.isFunctionLike(node) && "body" in node && node.body) this.recordFunction(node)
  }

  private recordFunction(func: Func): void {
    const { ts } = this
    if (func.body && !ts.isBlock(func.body)) this.addValue(func, func.body)
    if (ts.isGetAccessor(func)) this.add(this.fieldNamed(func.name), this.read(func))
    else if (ts.isSetAccessor(func)) {
      this.add(func.parameters[0], this.read(this.fieldNamed(func.name), UNNAMED))
    } else if (ts.isMethodDeclaration(func) && ts.isClassLike(func.parent)) {
      const name = this.fieldNamed(func.name)
      this.add(`result${name}`, this.read(func))
      this.parametersOf(func).forEach((parameter, index) =>
        this.add(parameter, this.read(`${index}${name}`, SHARED)),
      )
    } else if (ts.isConstructorDeclaration(func)) {
      for (const parameter of func.parameters) this.add(parameter, this.read(SHARED))
    } else if (!ts.isFunctionDeclaration(func) && !this.isNamedByConst(func)) this.release(func)
  }

  private isNamedByConst({ parent, name }: Func): boolean {
    const { ts } = this
    return !name && ts.isVariableDeclaration(parent) && !!(parent.parent.flags & ts.NodeFlags.Const)
  }

  private parametersOf({ parameters }: Func): TypeScript.ParameterDeclaration[] {
    return parameters.filter(({ name }) => name.getText() !== "this")
  }

  /** For a function that is used as a value, and so may be called from anywhere. */
  private release(func: Func): void {
    for (const parameter of func.parameters) this.add(parameter, this.read(SHARED))
    this.add(SHARED, this.read(func))
  }

  private recordMention(node: TypeScript.Identifier | TypeScript.PropertyAccessExpression): void {
    const { ts, types } = this
    const { parent } = node
    const isCalled = ts.isCallExpression(parent) && parent.expression === node
    const isLabel = "name" in parent && parent.name === node
    if (isLabel && !ts.isShorthandPropertyAssignment(parent)) {
      if (!ts.isPropertyAccessExpression(parent)) return
    }
    const global = types.globalName(node)
    const isTakenApart =
      /^(Math|Number|JSON)$/.test(global ?? "") && ts.isVariableDeclaration(parent)
    if (global === "JSON.parse" || isTakenApart)
      for (const slot of [SHARED, UNNAMED]) this.add(slot, () => ANY)
    if (/^Object\.(values|entries|assign)/.test(global ?? "")) {
      this.add(SHARED, this.read(ALL_FIELDS, UNNAMED))
    }
    if (/^Object\.(fromEntries|assign)/.test(global ?? "")) this.add(UNNAMED, this.read(SHARED))
    if (isCalled || (isLabel && ts.isPropertyAccessExpression(parent))) return
    if (ts.isPropertyAccessExpression(node)) this.add(SHARED, this.read(`result.${node.name.text}`))
    if (global && GIVES_ANY_NUMBER.test(global) && types.kindsOf(node) === Kind.Function) {
      const isOwner = ts.isPropertyAccessExpression(parent) && global === "Number"
      if (!isOwner) this.add(SHARED, () => ANY)
    }
    const func = this.functionNamed(node)
    if (func) this.release(func)
  }

  /** The one function that a name always stands for. */
  private functionNamed(node: TypeScript.Expression): Func | undefined {
    const { ts, types } = this
    const symbol = types.symbolOf(node)
    const declared = symbol?.declarations?.find(
      (each) => ts.isFunctionDeclaration(each) && each.body,
    )
    const value = declared ?? types.constantInitializer(node)
    const isFunction =
      value &&
      (ts.isFunctionDeclaration(value) ||
        ts.isArrowFunction(value) ||
        ts.isFunctionExpression(value))
    return isFunction ? value : undefined
  }

  private recordParameter(parameter: TypeScript.ParameterDeclaration): void {
    this.addValue(parameter, parameter.initializer)
    if (parameter.questionToken) this.add(parameter, () => GAP)
    if (parameter.dotDotDotToken) this.add(SHARED, this.read(parameter))
    if (this.ts.isParameterPropertyDeclaration(parameter, parameter.parent)) {
      this.add(this.fieldNamed(parameter.name), this.read(parameter))
    }
  }

  private recordBinding(element: TypeScript.BindingElement): void {
    this.addValue(element, element.initializer)
    const isItem = this.ts.isArrayBindingPattern(element.parent)
    const name = element.propertyName ?? element.name
    this.add(element, isItem ? this.item() : this.field(this.fieldNamed(name)))
  }

  private recordAssignment(node: TypeScript.BinaryExpression): void {
    if (!this.types.isAssignment(node)) return
    const operator = this.types.operatorOf(node)
    if (operator === "+=" || operator === "-=") this.count(node.left, this.source(node.right))
    else this.assign(node.left, this.source(node))
  }

  private count(target: TypeScript.Expression, step: Source): void {
    const before = this.source(target)
    this.assign(target, () => ranges.counted(before(), step()))
  }

  private assign(wrapped: TypeScript.Expression, source: Source): void {
    const { ts } = this
    const target = this.types.unwrapped(wrapped)
    if (ts.isArrayLiteralExpression(target)) {
      for (const item of target.elements) this.assign(item, this.item())
    } else if (ts.isObjectLiteralExpression(target)) {
      for (const part of target.properties) {
        const from = this.field(part.name ? this.fieldNamed(part.name) : UNNAMED)
        if (ts.isPropertyAssignment(part)) this.assign(part.initializer, from)
        else if (ts.isShorthandPropertyAssignment(part)) this.assign(part.name, from)
      }
    } else if (ts.isBinaryExpression(target)) this.assign(target.left, source)
    else if (ts.isElementAccessExpression(target)) {
      const kinds = this.types.kindsOf(target.expression)
      if (kinds !== Kind.Buffer) this.add(SHARED, source)
      if (kinds & Kind.Object) this.add(UNNAMED, source)
    } else this.add(this.slotOf(target), source)
  }

  private recordCall(call: TypeScript.CallExpression | TypeScript.NewExpression): void {
    const { ts, types } = this
    const callee = call.expression
    if (types.globalName(callee)?.startsWith("Math.")) return
    const func = this.functionNamed(callee) ?? this.constructorOf(call)
    const parameters = func && this.parametersOf(func)
    const isSpread = call.arguments?.some(ts.isSpreadElement)
    if (func && isSpread) this.release(func)
    call.arguments?.forEach((value, index) => {
      if (parameters) {
        const isPlaced = !isSpread && parameters[index]
        return this.addValue(isPlaced || SHARED, value)
      }
      if (ts.isPropertyAccessExpression(callee))
        this.addValue(`${index}.${callee.name.text}`, value)
      const hasRest = index >= this.fixedParameters(callee)
      if (isSpread || hasRest) this.addValue(SHARED, value)
    })
  }

  /** How many arguments a call hands straight to a class's method. */
  private fixedParameters(callee: TypeScript.Expression): number {
    const method = this.methodNamed(callee)
    return method?.parameters.filter(({ dotDotDotToken }) => !dotDotDotToken).length ?? 0
  }

  private methodNamed(callee: TypeScript.Expression): TypeScript.MethodDeclaration | undefined {
    const { ts, types } = this
    const method = ts.isPropertyAccessExpression(callee) ? types.declarationOf(callee) : undefined
    const isOurs = method && ts.isMethodDeclaration(method) && ts.isClassLike(method.parent)
    return isOurs && this.isFollowed(method) ? method : undefined
  }

  private constructorOf(call: TypeScript.CallLikeExpression): Func | undefined {
    const { ts, types } = this
    if (!ts.isNewExpression(call)) return undefined
    const owner = types.declarationOf(call.expression)
    if (!owner || !ts.isClassDeclaration(owner) || !this.isFollowed(owner)) return undefined
    return owner.members.filter(ts.isConstructorDeclaration).find(({ body }) => body)
  }

  private isFollowed(node: Node): boolean {
    return this.files.includes(node.getSourceFile())
  }

  private fieldNamed(name: TypeScript.PropertyName | TypeScript.BindingName): string {
    return "text" in name ? `.${name.text}` : UNNAMED
  }

  private slotOf(node: TypeScript.Expression): Slot {
    if (this.ts.isPropertyAccessExpression(node)) return this.fieldNamed(node.name)
    return this.types.declarationOf(node) ?? SHARED
  }

  private item(): Source {
    const shared = this.read(SHARED)
    return () => either(shared(), GAP)
  }

  /** The platform puts only int32s in fields. */
  private field(name: string): Source {
    const held = this.read(name === UNNAMED ? ALL_FIELDS : name, UNNAMED)
    return () => either(held(), INT32)
  }

  private source(wrapped: TypeScript.Expression): Source {
    const { ts, types } = this
    const node = types.unwrapped(wrapped)
    const known = constantValue(types, node)
    if (known !== undefined) return () => ranges.constant(known)
    if (ts.isSpreadElement(node)) return () => ({ ...this.items(), bits: Infinity })
    if (ts.isIdentifier(node) && node.text === "undefined") return () => GAP
    if (ts.isLiteralExpression(node) || !(types.kindsOf(node) & Kind.Number)) return () => NOTHING
    if (ts.isIdentifier(node)) return this.variable(node)
    if (ts.isBinaryExpression(node)) return this.operation(node)
    if (ts.isCallExpression(node)) return this.result(node)
    if (ts.isPropertyAccessExpression(node)) return this.member(node)
    if (ts.isElementAccessExpression(node)) {
      const kinds = types.kindsOf(node.expression)
      if (kinds === Kind.Buffer) return () => either(ranges.whole(8), GAP)
      const [item, field] = [this.item(), this.field(UNNAMED)]
      return kinds === Kind.Array ? item : () => either(item(), field())
    }
    if (ts.isConditionalExpression(node)) {
      const [yes, no] = [this.source(node.whenTrue), this.source(node.whenFalse)]
      return () => either(yes(), no())
    }
    if (ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node)) {
      if (node.operator === ts.SyntaxKind.TildeToken) return () => INT32
      if (types.kindsOf(node.operand) & Kind.String) return () => ANY
      const operand = this.source(node.operand)
      return node.operator === ts.SyntaxKind.MinusToken ? () => ranges.negated(operand()) : operand
    }
    return node.kind === ts.SyntaxKind.NullKeyword ? () => NOTHING : () => ANY
  }

  private variable(node: TypeScript.Expression): Source {
    const declaration = this.types.declarationOf(node)
    if (!declaration) return () => ANY
    return this.isFollowed(declaration) ? this.read(declaration) : () => INT32
  }

  private member(node: TypeScript.PropertyAccessExpression): Source {
    const { ts, types } = this
    if (types.globalName(node)) return () => ANY
    const declaration = types.declarationOf(node)
    if (declaration && ts.isEnumMember(declaration)) return () => ANY
    if (declaration && ts.isVariableDeclaration(declaration)) return this.variable(node)
    const isSize = declaration && !types.isOwn(node) && GIVES_AN_INDEX.test(node.name.text)
    const held = isSize ? () => ranges.whole(16) : this.field(this.fieldNamed(node.name))
    const mayLack = !declaration || ts.isOptionalChain(node) || this.isOptional(declaration)
    return mayLack ? () => either(held(), GAP) : held
  }

  private isOptional(declaration: TypeScript.Declaration): boolean {
    return "questionToken" in declaration && declaration.questionToken !== undefined
  }

  private operation(node: TypeScript.BinaryExpression): Source {
    const { types } = this
    const text = types.operatorOf(node)
    const operator = types.isAssignment(node) ? text.slice(0, -1) : text
    const [left, right] = [this.source(node.left), this.source(node.right)]
    const known = constantValue(types, node.right)
    return () => ranges.operated(operator, left(), right(), known)
  }

  private result(call: TypeScript.CallExpression): Source {
    const { ts, types } = this
    const callee = call.expression
    const global = types.globalName(callee) ?? ""
    const args = (): Source[] => call.arguments.map((each) => this.source(each))
    if (global.startsWith("Math.")) {
      const sources = args()
      const name = global.slice("Math.".length)
      return () =>
        ranges.ofMath(
          name,
          sources.map((source) => source()),
        )
    }
    if (global.endsWith("parseInt")) return () => ranges.rounded(ANY)
    if (GIVES_ANY_NUMBER.test(global)) return () => ANY
    const func = this.functionNamed(callee)
    if (func && this.isFollowed(func)) return this.read(func)
    if (func) {
      const sources = args()
      return () => either(INT32, ...sources.map((source) => source()))
    }
    if (!ts.isPropertyAccessExpression(callee)) return this.item()

    const name = callee.name.text
    const own = this.read(`result.${name}`)
    if (this.methodNamed(callee)) return own
    const owner = types.kindsOf(callee.expression)
    if (owner === Kind.Buffer)
      return () => (name === "getAt" ? this.inBuffer(call) : ranges.whole(32))
    if (owner === Kind.String) return () => either(ranges.whole(21), GAP)
    if (owner === Kind.Array && GIVES_AN_INDEX.test(name)) return () => ranges.whole(16)
    const item = this.item()
    return () => either(own(), item())
  }

  private inBuffer({ arguments: [, format] }: TypeScript.CallExpression): Range {
    const [, sign, bits] = /^.([ui])(\d+).$/.exec(format?.getText() ?? "") ?? []
    return sign ? ranges.whole(sign === "i" ? Math.min(Number(bits), 31) : Number(bits)) : ANY
  }
}
