// What TypeScript 4.9 has but leaves out of its declarations. The compiler's copy of it never changes.
import type * as TypeScript from "typescript-4"
import type { BindingOrAssignmentElement as Element, Expression, Node } from "typescript-4"

export interface UnlistedHelpers {
  getEnclosingBlockScopeContainer(node: Node): Node
  getRootDeclaration(node: Node): Node
  getThisContainer(node: Node, includeArrowFunctions: boolean): Node
  getTokenAtPosition(file: TypeScript.SourceFile, position: number): Node
  getResolvedModule(
    file: TypeScript.SourceFile,
    name: string,
  ): TypeScript.ResolvedModule | undefined
  skipAlias(symbol: TypeScript.Symbol, checker: TypeScript.TypeChecker): TypeScript.Symbol
  skipOuterExpressions(node: Expression): Expression

  isAccessExpression(node: Node): node is TypeScript.AccessExpression
  isAssignmentPattern(node: Node): node is TypeScript.AssignmentPattern
  isAssignmentTarget(node: Node): boolean
  isBindingPattern(node: Node): node is TypeScript.BindingPattern
  isBlockOrCatchScoped(node: Node): boolean
  isCompoundAssignment(operator: TypeScript.SyntaxKind): boolean
  isEntityNameExpression(node: Node): boolean
  isFunctionLikeDeclaration(node: Node): node is TypeScript.FunctionLikeDeclaration
  isLogicalOrCoalescingAssignmentOperator(operator: TypeScript.SyntaxKind): boolean
  isOuterExpression(node: Node): boolean
  isStatic(node: Node): boolean

  getElementsOfBindingOrAssignmentPattern(pattern: Node): readonly Element[]
  getInitializerOfBindingOrAssignmentElement(element: Element): Expression | undefined
  getPropertyNameOfBindingOrAssignmentElement(element: Element): TypeScript.PropertyName
  getRestIndicatorOfBindingOrAssignmentElement(element: Element): Node | undefined
  getTargetOfBindingOrAssignmentElement(element: Element): Expression
}

export interface UnlistedQuestions {
  isArrayType(type: TypeScript.Type): boolean
  isTupleType(type: TypeScript.Type): boolean
  getEmitResolver(file: TypeScript.SourceFile): {
    isReferencedAliasDeclaration(node: Node, checkChildren: boolean): boolean
  }
}
