import { createRequire } from "node:module"
import { join } from "node:path"
import type TypeScript from "typescript"
import { UserError } from "../../lib/errors"
import { MAX_SCORE_TABLES } from "../../src/core/keys"
import { displayPath, readText } from "../files"
import { deviceFiles } from "../games/source"

type Node = TypeScript.Node

/**
 * How many tables of top scores the game in a folder has, or undefined if only running it would
 * tell. It refuses a game with more than their keys can number.
 */
export function countScoreTables(folder: string): number | undefined {
  const files = deviceFiles(folder).map((file) => [
    join(folder, file),
    readText(join(folder, file)),
  ])
  if (!files.some(([, text]) => /\bownScores\b/.test(text))) return 1

  // TypeScript takes long to load, and few games need it.
  const ts = createRequire(import.meta.url)("typescript") as typeof TypeScript
  const nodes: Node[] = []
  const collect = (node: Node): void => void (nodes.push(node), ts.forEachChild(node, collect))
  for (const [path, text] of files) {
    collect(ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true))
  }

  /** The value of an object literal's field. */
  function fieldOf(object: TypeScript.ObjectLiteralExpression, name: string): Node | undefined {
    const field = object.properties.find((one) => one.name?.getText().replace(/["']/g, "") === name)
    return field && ts.isPropertyAssignment(field) ? field.initializer : field?.name
  }

  /** Follows constants, spreads and `map`. NaN for any other way of making an array. */
  function lengthOf(node: Node | undefined, followed: Node[] = []): number {
    if (!node || followed.includes(node)) return NaN
    const follow = (next?: Node): number => lengthOf(next, [...followed, node])
    if (ts.isArrayLiteralExpression(node)) {
      const lengths = node.elements.map((one) =>
        ts.isSpreadElement(one) ? follow(one.expression) : 1,
      )
      return lengths.reduce((sum, length) => sum + length, 0)
    }
    if (ts.isAsExpression(node)) return follow(node.expression)
    if (ts.isCallExpression(node) && ts.isPropertyAccessExpression(node.expression)) {
      return node.expression.name.text === "map" ? follow(node.expression.expression) : NaN
    }
    const named = nodes
      .filter(ts.isVariableDeclaration)
      .filter((one) => one.name.getText() === node.getText())
    // An empty array is yet to be filled.
    return (named.length === 1 && follow(named[0].initializer)) || NaN
  }

  const option = nodes.filter(ts.isObjectLiteralExpression).find((object) => {
    const isLaterOption =
      ts.isArrayLiteralExpression(object.parent) && object.parent.elements[0] !== object
    return fieldOf(object, "ownScores")?.kind === ts.SyntaxKind.TrueKeyword && !isLaterOption
  })
  const tables = option && lengthOf(fieldOf(option, "values"))
  if (!tables || tables <= MAX_SCORE_TABLES) return tables || undefined

  const source = option.getSourceFile()
  const { line } = source.getLineAndCharacterOfPosition(option.getStart())
  throw new UserError(
    `${displayPath(source.fileName)}:${line + 1}: this option has ownScores and ${tables} values, and a game ` +
      `can have ${MAX_SCORE_TABLES} tables of top scores. Give it fewer values, or take ownScores out.`,
  )
}
