// Puts what the type checker and the compiler say into words that an author can act on.

const OF_YOUR_OWN = "Write it as a function of your own."
const OWN_NUMBERS = "Use an array of numbers, or a Buffer for bytes."
const NO_HOST = 'A game has only what "pocket-brick" gives it.'
const NO_PROMISES = "There are no promises to keep or combine. Await each call where you make it."

/** What to write in place of a global, or of a `.member` of a built-in type, that the handheld lacks. */
const INSTEAD_OF: [name: RegExp, advice: string][] = [
  [/^(Big)?(Uint|Int|Float)\d+(Clamped)?Array$|^(Shared)?ArrayBuffer$|^DataView$/, OWN_NUMBERS],
  [/^BigInt$/, "Use numbers, which are exact up to 2 ** 53."],
  [/^Weak(Map|Set|Ref)$/, "Use a Map or a Set, and delete what you no longer need."],
  [/^Symbol/, "Use a string, or an enum."],
  [/^(Date|performance)/, "Count ticks instead, so that a replay gives the same game."],
  [/^(Promise|queueMicrotask)/, NO_PROMISES],
  [/^(Proxy|Reflect|eval|Function)$/, "Write out the code that it would run."],
  [/^(require|module|exports)$/, "Write import and export."],
  [/^(describe|it|test|expect|jest|vi)$/, "Put tests in a file whose name ends in .test.ts."],
  [
    /^(document|window|process|localStorage|fetch|navigator|alert|globalThis|Intl|crypto)$/,
    NO_HOST,
  ],
  [/^(File|FileReader|Blob|URL|HTML\w*Element|Audio|sessionStorage)$/, NO_HOST],
  [/^(requestAnimationFrame)$/, "Return the time to the next tick from tick()."],
  [/^((en|de)codeURI(Component)?|[ab]to[ab])$/, OF_YOUR_OWN],
  [/^Text(En|De)coder$/, "Use Buffer.from(text) and bytes.toString()."],
  [/^\.(stack|captureStackTrace)$/, "Leave it out. An error that is not caught shows its lines."],
  [/^\.raw$/, "Write each backslash twice, and use the plain strings."],
  [/^\.cause$/, "Keep it in a field of your own class of error."],
  [/^\.valueOf$/, "Use the value itself."],
  [/^\.toLocale(Upper|Lower)Case$/, "Use toUpperCase or toLowerCase."],
  [/^\.(defineProperty|defineProperties)$/, "Write a field, or a getter and a setter."],
  [/^\.getPrototypeOf$/, "Ask instanceof, or give the class a method that copies it."],
]

/** The types that JavaScript has built in, as the type checker writes them. */
const BUILT_IN =
  /^(string|number|boolean|Math|JSON|Buffer|RegExp|Date|TemplateStringsArray|(Range|Type|Syntax)?Error|typeof (Date|console)|\w+Constructor|(Readonly)?(Map|Set|Array)<.*|Promise<.*|.*\[\]|\[.*\]|".*"|-?[\d.]+)$/

/** The type checker's advice on options and packages, none of which the build has. */
const ABOUT_OPTIONS =
  / (Do you need to|Try changing|Try `npm|Consider using '--|Did you mean to set|Make sure you have|Use compiler option).*/s

const NO_SUCH_MEMBER =
  /^Property '(\w+)' does not exist on type '(.*?)'\.(?: Did you mean '(\w+)'\?)?$/

const isInJavaScript = (member: string): boolean =>
  [Object, Math, Number, String, Array, Error, [], Object(""), Object(0)].some(
    (owner) => member in owner,
  )

const adviceOn = (name: string): string | undefined =>
  INSTEAD_OF.find(([each]) => each.test(name))?.[1]

export function reworded(message: string): string {
  const plain = message.replace(ABOUT_OPTIONS, "")
  const global = /^(?:Cannot find name '(\w+)'|'(\w+)' only refers to a type)/.exec(plain)
  const name = global?.[1] ?? global?.[2]
  if (name && (adviceOn(name) || plain !== message))
    return `The handheld has no ${name}. ${adviceOn(name) ?? OF_YOUR_OWN}`

  const [, member, type, guess] = NO_SUCH_MEMBER.exec(plain) ?? []
  if (member === "prototype" && type.includes("=>"))
    return "A function has no prototype on the handheld. Write a class."
  // A near name is a good guess for a slip, but not for what JavaScript has and the handheld lacks.
  if (member && BUILT_IN.test(type) && (!guess || isInJavaScript(member))) {
    const advice = adviceOn(type.replace("typeof ", "")) ?? adviceOn(`.${member}`)
    const owner = /^(\w+?)Constructor$|^(?:typeof )?(Math|JSON|console)$/.exec(type)
    const what = owner
      ? `${owner[1] ?? owner[2]}.${member}`
      : `${member} on ${type.replace(/^".*/, "string").replace(/^-?[\d.]+$/, "number")}`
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
  [
    /^Value of type 'RegExpConstructor' is not callable.*/,
    "Write new RegExp(…) with constants, or a literal such as /a+/.",
  ],
  [
    /^Argument of type 'string' is not assignable to parameter of type 'RegExp'\.$/,
    "Text does not become a pattern here. Write a literal such as /a+/, or use includes or indexOf.",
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

/** For an argument that JavaScript's function takes and the handheld's does not. */
export function withoutArgument(callee: string, position: number): string {
  const advice = adviceOn(callee.replace(/^\w*Error$/, ".cause"))
  return `On the handheld, ${callee} has no argument ${position}. ${advice ?? "Leave it out, and do its work in your own code."}`
}
