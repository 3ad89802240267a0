// Puts what the type checker and the compiler say into words that an author can act on.

const OWN_NUMBERS = "Use an array of numbers, or a Buffer for bytes."
const NO_HOST = 'A game has only what "pocket-brick" gives it.'
const NO_PROMISES = "There are no promises to keep or combine. Await each call where you make it."

/** What to write in place of a global that the handheld lacks. */
const INSTEAD_OF: [name: RegExp, advice: string][] = [
  [/^(Big)?(Uint|Int|Float)\d+(Clamped)?Array$|^(Shared)?ArrayBuffer$|^DataView$/, OWN_NUMBERS],
  [/^BigInt$/, "Use numbers, which are exact up to 2 ** 53."],
  [/^Weak(Map|Set|Ref)$/, "Use a Map or a Set, and delete what you no longer need."],
  [/^Symbol/, "Use a string, or an enum."],
  [/^(Date|performance)/, "Count ticks instead, so that a replay gives the same game."],
  [/^(Promise|queueMicrotask)/, NO_PROMISES],
  [/^(Proxy|Reflect|eval|Function)$/, "Write out the code that it would run."],
  [/^(require|module|exports)$/, "Write import and export."],
  [/^(describe|it|test|expect)$/, "Put tests in a file whose name ends in .test.ts."],
  [
    /^(document|window|process|localStorage|fetch|navigator|alert|globalThis|Intl|crypto)$/,
    NO_HOST,
  ],
  [/^(requestAnimationFrame)$/, "Return the time to the next tick from tick()."],
]

/** The types that JavaScript has built in, as the type checker writes them. */
const BUILT_IN =
  /^(string|number|boolean|Math|JSON|Buffer|RegExp|Date|typeof (Date|console)|\w+Constructor|(Readonly)?(Map|Set|Array)<.*|Promise<.*|.*\[\]|\[.*\]|".*"|-?[\d.]+)$/
const OF_YOUR_OWN = "Write it as a function of your own."

/** The type checker's advice on options and packages, none of which the build has. */
const ABOUT_OPTIONS =
  / (Do you need to|Try changing|Try `npm|Consider using '--|Did you mean to set|Make sure you have|Use compiler option).*/s

const adviceOn = (name: string): string | undefined =>
  INSTEAD_OF.find(([each]) => each.test(name))?.[1]

export function reworded(message: string): string {
  const plain = message.replace(ABOUT_OPTIONS, "")
  const global = /^(?:Cannot find name '(\w+)'|'(\w+)' only refers to a type)/.exec(plain)
  const name = global?.[1] ?? global?.[2]
  if (name && (adviceOn(name) || plain !== message))
    return `The handheld has no ${name}. ${adviceOn(name) ?? OF_YOUR_OWN}`

  const [, member, type] = /^Property '(\w+)' does not exist on type '(.*)'\.$/.exec(plain) ?? []
  if (member && BUILT_IN.test(type)) {
    const advice = adviceOn(type.replace("typeof ", ""))
    const owner = /^(\w+?)Constructor$|^(Math|JSON)$/.exec(type)
    const what = owner
      ? `${owner[1] ?? owner[2]}.${member}`
      : `${member} on ${type.replace(/^".*/, "string")}`
    return `The handheld has no ${what}. ${advice ?? OF_YOUR_OWN}`
  }
  for (const [pattern, instead] of REWORDINGS)
    if (pattern.test(plain)) return plain.replace(pattern, instead)
  return plain
}

const REWORDINGS: [RegExp, string][] = [
  [/^unhandled expr: BigIntLiteral/, `The handheld has no BigInt. ${adviceOn("BigInt")}`],
  [
    /^unhandled expr: MetaProperty/,
    "There is no import.meta, and new.target only in a constructor. Pass the value that you need.",
  ],
  [
    /^unhandled expr: ImportKeyword|^Dynamic import.*/,
    "There is no import(). Import the module at the top of the file.",
  ],
  [
    /^unhandled (expr|stmt type): .*/,
    "The handheld's compiler lacks this syntax. Write it in a plainer way.",
  ],
  [/^unknown name: arguments$/, "There is no `arguments`. Give the function a ...rest parameter."],
  [
    /^unknown name: (.*)/,
    "$1 is declared, but has no value on the handheld. Define it in your own code.",
  ],
  [/^'await' missing/, `Put await before this call. ${NO_PROMISES}`],
  [
    /^async function of type.*/s,
    "This function is async, and would not be awaited here. Call it from a loop, with await.",
  ],
  [
    /^This expression is not callable.\s+Type 'SymbolConstructor'.*/s,
    `The handheld has no Symbol(). ${adviceOn("Symbol")}`,
  ],
  [
    /^Cannot find module '(.*\.json)'.*/,
    "$1 cannot be imported. Put the data in a .ts file, and export it.",
  ],
  [
    /^Cannot find module '([^.].*)' or its.*/,
    'There is no module "$1" on the handheld. A game imports "pocket-brick" and its own files.',
  ],
  [/^Cannot find module '(.*)' or its.*/, 'There is no file "$1". Check its name and its folder.'],
  [
    /.*verification error.*/is,
    "The program is too large for the VM. `brick build` says what takes the room.",
  ],
]
