import { readText } from "../files"
import { tokensOf } from "./tokens"

/** The id of a module's `game`, if it is there in quotes or in a constant of the same file. */
export function declaredId(file: string): string | undefined {
  const tokens = tokensOf(readText(file)).map(([token]) => token)
  const valueOf = (name: string): string[] => {
    const at = tokens.findIndex((token, i) => token === name && tokens[i - 1] === "const")
    return at < 0 ? [] : tokens.slice(tokens.indexOf("=", at) + 1)
  }
  let value = fieldOf(valueOf("game"), "id")
  if (/^[\w$]/.test(value[0] ?? "")) value = valueOf(value[0])
  return value[1] === "+" ? undefined : /^["'`](.*).$/.exec(value[0] ?? "")?.[1]
}

/** The tokens from a field's value on, in the first object among some tokens. */
function fieldOf(tokens: string[], name: string): string[] {
  let depth = 0
  for (const [at, token] of tokens.entries()) {
    if (token === "{") depth += 1
    if (token === "}" && --depth === 0) break
    const isKey =
      depth === 1 && "{,".includes(tokens[at - 1]) && token.replace(/["']/g, "") === name
    if (isKey) return tokens.slice(tokens[at + 1] === ":" ? at + 2 : at)
  }
  return []
}
