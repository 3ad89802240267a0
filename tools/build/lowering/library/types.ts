// What the type checker can say of an expression.
import type * as TypeScript from "typescript-4"
import type { Internals } from "../../patches/internals"
import { isLibrary, originOf } from "../origins"

/** A set of kinds of value, as bits. Null and undefined may come with any. */
export enum Kind {
  Number = 1,
  String = 2,
  Boolean = 4,
  Array = 8,
  Buffer = 16,
  Function = 32,
  Object = 64,
  Primitive = Number | String | Boolean,
  Any = 127,
}

export const isOnly = (kinds: Kind, allowed: Kind): boolean => (kinds & ~allowed) === 0

export class Types {
  private readonly kinds = new Map<TypeScript.Type, Kind>()

  constructor(
    readonly ts: Internals["ts"],
    readonly checker: TypeScript.TypeChecker,
  ) {}

  kindsOf(node: TypeScript.Node): Kind {
    return this.kindsOfType(this.checker.getTypeAtLocation(node))
  }

  itemKindsOf(array: TypeScript.Node): Kind {
    const items = this.checker.getTypeAtLocation(array).getNumberIndexType()
    return items ? this.kindsOfType(items) : Kind.Any
  }

  resultKindsOf(callback: TypeScript.Node): Kind {
    const [signature] = this.checker.getTypeAtLocation(callback).getCallSignatures()
    return signature ? this.kindsOfType(signature.getReturnType()) : Kind.Any
  }

  hasMember(node: TypeScript.Node, name: string): boolean {
    return this.checker.getTypeAtLocation(node).getProperty(name) !== undefined
  }

  symbolOf(node: TypeScript.Node): TypeScript.Symbol | undefined {
    const { ts, checker } = this
    const symbol =
      node.parent && ts.isShorthandPropertyAssignment(node.parent) && node.parent.name === node
        ? checker.getShorthandAssignmentValueSymbol(node.parent)
        : checker.getSymbolAtLocation(node)
    return symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol
  }

  declarationOf(node: TypeScript.Node): TypeScript.Declaration | undefined {
    return this.symbolOf(node)?.valueDeclaration
  }

  /** What a name that was declared with `const` stands for. */
  constantInitializer(node: TypeScript.Node): TypeScript.Expression | undefined {
    const { ts } = this
    const declaration = this.declarationOf(node)
    if (!declaration || !ts.isVariableDeclaration(declaration)) return undefined
    return declaration.parent.flags & ts.NodeFlags.Const ? declaration.initializer : undefined
  }

  /** "parseInt" or "Math.max", if that is JavaScript's own and no name of the program's hides it. */
  globalName(node: TypeScript.Node, followsConst = true): string | undefined {
    const { ts } = this
    if (ts.isPropertyAccessExpression(node)) {
      const owner = this.globalName(node.expression, followsConst)
      return owner && `${owner}.${node.name.text}`
    }
    if (!ts.isIdentifier(node)) return undefined
    const initializer = followsConst && this.constantInitializer(node)
    if (initializer) return this.globalName(initializer, false)
    const declaration = this.declarationOf(node)
    if (!declaration || !(declaration.flags & AMBIENT)) return undefined
    return isLibrary(declaration) ? node.text : undefined
  }

  /** Whether only the runtime declares a name. DeviceScript has nothing to run in its place. */
  isAdded(node: TypeScript.Node): boolean {
    const declarations = this.symbolOf(node)?.declarations ?? []
    return declarations.length > 0 && declarations.every((each) => originOf(each) === "runtime")
  }

  /** Whether the program declares a member itself, in a class or as an addition to Array. */
  isOwn(node: TypeScript.Node): boolean {
    const declarations = this.symbolOf(node)?.declarations ?? []
    return declarations.some((each) => !isLibrary(each))
  }

  operatorOf({ operatorToken }: TypeScript.BinaryExpression): string {
    return this.ts.tokenToString(operatorToken.kind) ?? ""
  }

  isAssignment({ operatorToken: { kind } }: TypeScript.BinaryExpression): boolean {
    return kind >= this.ts.SyntaxKind.FirstAssignment && kind <= this.ts.SyntaxKind.LastAssignment
  }

  /** Without brackets, casts and `await`, which change nothing when the program runs. */
  unwrapped(node: TypeScript.Expression): TypeScript.Expression {
    const inner = this.ts.skipOuterExpressions(node)
    return this.ts.isAwaitExpression(inner) ? this.unwrapped(inner.expression) : inner
  }

  private kindsOfType(type: TypeScript.Type): Kind {
    const kinds = this.kinds.get(type) ?? this.findKinds(type)
    this.kinds.set(type, kinds)
    return kinds
  }

  private findKinds(type: TypeScript.Type): Kind {
    const { TypeFlags } = this.ts
    if (type.isUnion())
      return type.types.reduce<number>((all, each) => all | this.kindsOfType(each), 0)
    if (type.isIntersection()) {
      const common = type.types.reduce<number>((all, each) => {
        const kinds = this.kindsOfType(each)
        return kinds === Kind.Object ? all : all & kinds
      }, Kind.Any)
      return common || Kind.Any
    }
    if (type.flags & TypeFlags.NumberLike) return Kind.Number
    if (type.flags & TypeFlags.StringLike) return Kind.String
    if (type.flags & (TypeFlags.BooleanLike | TypeFlags.VoidLike | TypeFlags.Null)) {
      return Kind.Boolean
    }
    if (type.flags & TypeFlags.NonPrimitive) return Kind.Any & ~Kind.Primitive
    if (type.flags & TypeFlags.Instantiable) {
      const constraint = this.checker.getBaseConstraintOfType(type)
      return constraint && constraint !== type ? this.kindsOfType(constraint) : Kind.Any
    }
    if (!(type.flags & TypeFlags.Object)) return Kind.Any
    if (type.getProperty("pushRange")) return Kind.Array
    if (type.getProperty("blitAt")) return Kind.Buffer
    if (type.getCallSignatures().length > 0) return Kind.Function
    // Any value passes for `{}`.
    const isEmpty = !type.getProperties().length && !this.checker.getIndexInfosOfType(type).length
    return isEmpty ? Kind.Any : Kind.Object
  }
}

/** TypeScript's mark on what stands under `declare`. Its name for that is not public. */
const AMBIENT = 1 << 24
