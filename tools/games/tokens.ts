// A parser would refuse a file that is halfway through an edit, and TypeScript's takes long to load.
// Device code has no regular expressions, so this much tells its tokens apart.
const TOKEN = /\/\/.*|\/\*[^]*?\*\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`|[\w$]+|\S/g

/** The tokens of some device code, without its comments. */
export function tokensOf(source: string): RegExpExecArray[] {
  return [...source.matchAll(TOKEN)].filter(([token]) => !/^\/[/*]/.test(token))
}
