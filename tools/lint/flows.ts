import ts from "typescript"

/** A variable, field or parameter, by its declaration. An array stands for its items too. */
export type Slot = ts.Declaration

/** What may be put in a slot: an expression's value, or whatever another slot holds. */
export type Inflow = { value: ts.Expression } | { slot: Slot }

const ADDS_ITEMS = ["push", "pushRange", "unshift", "insert", "fill"]
const VISITS_ITEMS = ["forEach", "map", "filter", "some", "every", "find", "findIndex", "findLast"]

/** Where the values in a program come from, whatever the order in which its statements run. */
export class Flows {
  private readonly checker: ts.TypeChecker
  private readonly inflows = new Map<Slot, Inflow[]>()
  private readonly joinedTypes = new Map<ts.Type, Set<ts.Type>>()

  constructor(program: ts.Program) {
    this.checker = program.getTypeChecker()
    const visit = (node: ts.Node): void => {
      this.record(node)
      ts.forEachChild(node, visit)
    }
    program.getSourceFiles().filter(isAuthored).forEach(visit)
  }

  into(slot: Slot): Inflow[] {
    return this.inflows.get(slot) ?? []
  }

  /** The slot that an expression reads or writes, if it names one. */
  slotOf(node: ts.Node): Slot | undefined {
    if (ts.isElementAccessExpression(node)) {
      const isField = ts.isStringLiteralLike(node.argumentExpression)
      return this.slotOf(isField ? node.argumentExpression : node.expression)
    }
    const symbol = this.checker.getSymbolAtLocation(node)
    const isAlias = symbol && symbol.flags & ts.SymbolFlags.Alias
    return (isAlias ? this.checker.getAliasedSymbol(symbol) : symbol)?.valueDeclaration
  }

  /** The function or the signature that a call names, unless it is one of DeviceScript's. */
  calleeOf(call: ts.CallExpression | ts.NewExpression): ts.SignatureDeclaration | undefined {
    const named = this.checker.getResolvedSignature(call)?.declaration
    const isOurs = named && ts.isFunctionLike(named) && isAuthored(named.getSourceFile())
    return isOurs ? named : undefined
  }

  private add(slot: Slot | undefined, inflow: Inflow): void {
    if (slot) this.inflows.set(slot, this.into(slot).concat(inflow))
  }

  private assign(slot: Slot | undefined, value: ts.Expression | undefined): void {
    if (!value) return
    this.add(slot, { value })
    this.joinToContext(value)
  }

  private record(node: ts.Node): void {
    if (ts.isBinaryExpression(node) && isAssignment(node)) this.recordAssignment(node)
    else if (ts.isCallExpression(node) || ts.isNewExpression(node)) this.recordCall(node)
    else if (ts.isBindingElement(node)) this.recordBinding(node)
    else if (ts.isReturnStatement(node)) this.assign(undefined, node.expression)
    else if (ts.isClassDeclaration(node)) this.recordHeritage(node)
    else if (ts.isShorthandPropertyAssignment(node)) {
      const slot = this.checker.getShorthandAssignmentValueSymbol(node)?.valueDeclaration
      if (slot) this.add(node, { slot })
    } else if (ts.isForOfStatement(node) && ts.isVariableDeclarationList(node.initializer)) {
      this.add(node.initializer.declarations[0], { value: node.expression })
    } else if (ts.hasOnlyExpressionInitializer(node)) this.assign(node, node.initializer)
  }

  private recordAssignment(node: ts.BinaryExpression): void {
    const isPlain = node.operatorToken.kind === ts.SyntaxKind.EqualsToken
    const targets = ts.isArrayLiteralExpression(node.left) ? node.left.elements : [node.left]
    for (const target of targets) this.assign(this.slotOf(target), isPlain ? node.right : node)
  }

  private recordCall(call: ts.CallExpression | ts.NewExpression): void {
    const values = call.arguments ?? []
    const callee = this.calleeOf(call)
    if (callee) values.forEach((value, index) => this.assign(parameterAt(callee, index), value))
    if (callee || !ts.isPropertyAccessExpression(call.expression)) return
    const { expression: array, name } = call.expression
    const [first] = values
    if (ADDS_ITEMS.includes(name.text)) {
      for (const value of values) this.assign(this.slotOf(array), value)
    } else if (VISITS_ITEMS.includes(name.text) && first) {
      const [signature] = this.checker.getTypeAtLocation(first).getCallSignatures()
      this.add(signature?.parameters[0]?.valueDeclaration, { value: array })
    }
  }

  private recordBinding(element: ts.BindingElement): void {
    const pattern = element.parent
    const name = (element.propertyName ?? element.name).getText()
    const slot = ts.isArrayBindingPattern(pattern)
      ? pattern.parent
      : this.checker.getTypeAtLocation(pattern).getProperty(name)?.valueDeclaration
    if (slot) this.add(element, { slot })
  }

  private recordHeritage(node: ts.ClassDeclaration): void {
    for (const base of node.heritageClauses?.flatMap((clause) => clause.types) ?? []) {
      this.join(this.checker.getTypeAtLocation(node), this.checker.getTypeAtLocation(base))
    }
  }

  private joinToContext(value: ts.Expression): void {
    if (ts.isArrayLiteralExpression(value)) value.elements.forEach((e) => this.joinToContext(e))
    const type = this.checker.getTypeAtLocation(value)
    if (!(type.flags & ts.TypeFlags.Object)) return
    const expected = this.checker.getContextualType(value)
    if (expected) this.join(type, expected)
  }

  /** An object that passes for another type shares its fields and methods with that type's. */
  private join(actual: ts.Type, expected: ts.Type): void {
    const joined = this.joinedTypes.get(actual) ?? new Set()
    if (actual === expected || joined.has(expected)) return
    this.joinedTypes.set(actual, joined.add(expected))

    const [items, expectedItems] = [actual, expected].map((type) => type.getNumberIndexType())
    if (items && expectedItems) return this.join(items, expectedItems)
    const [from, to] = [actual, expected].map((type) => type.getCallSignatures()[0]?.declaration)
    if (from && to && isAuthored(to.getSourceFile())) {
      this.add(to, { slot: from })
      to.parameters.forEach((slot, index) => this.add(from.parameters[index], { slot }))
    }
    for (const wanted of expected.getProperties()) {
      const given = actual.getProperty(wanted.name)
      const [slot, other] = [wanted.valueDeclaration, given?.valueDeclaration]
      if (!given || !slot || !other || slot === other || !isAuthored(slot.getSourceFile())) continue
      this.add(slot, { slot: other })
      this.join(this.checker.getTypeOfSymbol(given), this.checker.getTypeOfSymbol(wanted))
    }
  }
}

export function isAssignment({ operatorToken: { kind } }: ts.BinaryExpression): boolean {
  return kind >= ts.SyntaxKind.FirstAssignment && kind <= ts.SyntaxKind.LastAssignment
}

/** The parameter that takes a call's argument, which past the end is the rest parameter. */
export function parameterAt(
  { parameters }: ts.SignatureDeclaration,
  index: number,
): ts.ParameterDeclaration | undefined {
  return parameters[index] ?? parameters.find((parameter) => parameter.dotDotDotToken)
}

/** The expressions that a function returns. */
export function resultsOf(node: ts.Node): ts.Expression[] {
  const body = ts.isFunctionLike(node) && "body" in node ? node.body : undefined
  if (!body) return []
  if (!ts.isBlock(body)) return [body]
  const results: ts.Expression[] = []
  const visit = (child: ts.Node): void => {
    if (ts.isReturnStatement(child) && child.expression) results.push(child.expression)
    else if (!ts.isFunctionLike(child)) ts.forEachChild(child, visit)
  }
  visit(body)
  return results
}

/** DeviceScript's own generic types are shared by all code, and would mix everything up. */
function isAuthored(file: ts.SourceFile): boolean {
  return !file.isDeclarationFile && !file.fileName.includes("/@devicescript/")
}
