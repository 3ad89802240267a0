import type { ParserServicesWithTypeInformation, TSESLint } from "@typescript-eslint/utils"

export type Context = TSESLint.RuleContext<"problem", []>
export type Rule = TSESLint.RuleModule<"problem">
type Node = Parameters<Context["sourceCode"]["getScope"]>[0]
export type Report = (node: Node, message: string) => void

/** An ESLint rule whose messages are written where they are found. */
export function rule(create: (context: Context, report: Report) => TSESLint.RuleListener): Rule {
  return {
    meta: { type: "problem", schema: [], messages: { problem: "{{message}}" } },
    defaultOptions: [],
    create: (context) =>
      create(context, (node, message) =>
        context.report({ node, messageId: "problem", data: { message } }),
      ),
  }
}

export function typesOf(context: Context): ParserServicesWithTypeInformation {
  return context.sourceCode.parserServices as ParserServicesWithTypeInformation
}

/** Selects the path of each import or re-export. */
export const IMPORTED_PATH =
  ":matches(ImportDeclaration, ExportNamedDeclaration, ExportAllDeclaration, ImportExpression) > Literal.source"
