// Seeded calls of every function of the library, as source text for the differential harness.
import { Random } from "../../src/core/random"

const INDEXES = [0, 1, 2, 3, 5, 9, -1, -2, -4, -9, 1.5, -1.5, -0.5, NaN, Infinity, -Infinity, 4e9]
const EDGES = [
  0,
  1,
  -1,
  0.5,
  -0.5,
  1.5,
  -2.5,
  0.49999999999999994,
  2 ** 31,
  -(2 ** 31),
  4e9,
  2 ** 53,
]
const RARE = [
  NaN,
  Infinity,
  -Infinity,
  1e21,
  1e-7,
  0.1 + 0.2,
  1.005,
  2 ** -25,
  2 ** -44,
  1e300,
  1e-300,
]
const NUMERALS = [
  "",
  " ",
  "12",
  "-7",
  "+3",
  "0x1F",
  "0b11",
  "0o17",
  "1e3",
  "1e",
  ".5",
  "5.",
  ".",
  "px",
  "Infinity",
  "inf",
  "nan",
  "z",
  "_",
]

/** Each makes the source of a value, and says its type. */
function makers(random: Random) {
  const pick = (items) => items[random.below(items.length)]
  const some = (most, make) => Array.from({ length: random.below(most + 1) }, make)
  const fraction = () => (random.below(2 ** 26) * 2 ** 26 + random.below(2 ** 26)) / 2 ** 52
  const text = (letters, most) => JSON.stringify(some(most, () => pick([...letters])).join(""))
  const list = (most, make) => `[${some(most, make)}]`
  const small = () => random.below(13) - 4
  const number = () =>
    pick([
      small,
      small,
      () => pick(EDGES),
      () => pick(RARE),
      () => small() / 8,
      () => (fraction() - 0.3) * 10 ** (random.below(30) - 9),
    ])()
  const key = () =>
    pick([
      small(),
      small(),
      random.below(99),
      0.5,
      NaN,
      '"a"',
      '"1"',
      '"constructor"',
      '""',
      true,
      "null",
      "undefined",
    ])
  const fields = (make) =>
    `{${[...new Set(some(5, () => pick(["b", "a", "10", "2", "-1", "1.5", "01", "é"])))].map((name) => `"${name}":${make()}`)}}`
  const value = (depth = 2) =>
    pick([
      number,
      () => text('a"é\n\b', 3),
      () => pick(["null", "true", "undefined"]),
      ...(depth
        ? [() => list(3, () => value(depth - 1)), () => fields(() => value(depth - 1))]
        : []),
    ])()
  return {
    list: ["number[]", () => list(7, () => pick([small(), small(), small(), 10, 0.5, NaN]))],
    ints: ["number[]", () => list(24, () => random.below(30))],
    words: ["string[]", () => list(6, () => text("abB1 é", 3))],
    nested: ["any[]", () => list(4, value)],
    keys: ["any[]", () => list(30, key)],
    object: ["Record<string, number>", () => fields(small)],
    value: ["any", value],
    other: ["any", () => value(0)],
    i: ["number", () => pick(INDEXES)],
    j: ["number", () => pick(INDEXES)],
    n: ["number", small],
    count: ["number", () => random.below(12)],
    radix: ["number", () => pick([2, 3, 8, 10, 16, 36])],
    x: ["number", number],
    y: ["number", number],
    u: ["number", () => (fraction() - 0.5) * pick([0.01, 2, 2, 20, 200])],
    v: ["number", () => (fraction() - 0.5) * 12],
    far: ["number", () => fraction() * 1e9],
    text: ["string", () => text("aab  é,Я", 9)],
    part: ["string", () => text("aab é", 2)],
    prose: ["string", () => text("aabbcAB12 _.-\n", 12)],
    letters: ["string", () => text("aZßéÉÿłŁİıΣσάЖжёЁ 1", 6)],
    name: ["string", () => text("aAbBeéÈ1 -_", 3)],
    rival: ["string", () => text("aAbBeéÈ1 -_", 3)],
    numeral: ["string", () => JSON.stringify(some(2, () => pick(NUMERALS)).join(""))],
  }
}

/**
 * A module that logs an expression for `rows` seeded values of the names in it, such as `list` and
 * `text`. The values come from a table, so that the compiler folds nothing.
 */
export function seededCase(expression: string, seed: number, rows: number): string {
  const inputs = Object.entries(makers(new Random(seed))).filter(([name]) =>
    new RegExp(`(?<![.\\w/\\\\])${name}\\b`).test(expression.replaceAll("...", " ")),
  )
  const calls = Array.from({ length: rows }, () => `check(${inputs.map(([, [, make]]) => make())})`)
  return `${EXACTLY}
function check(${inputs.map(([name, [type]]) => `${name}: ${type}`)}) {
  try { log(exactly(${expression})) } catch (error) { log("throws") }
}
${calls.join("\n")}`
}

/** The harness's own log leaves fractions to the VM. This writes their bits, with no help from the library. */
const EXACTLY = `
function exactly(value: any): any {
  if (Array.isArray(value)) return value.map((item) => exactly(item))
  if (typeof value !== "number" || value !== value) return value
  if (Math.abs(value) < 2 ** -1022) return 0
  if ((value | 0) === value || Math.abs(value) === Infinity) return value
  let twos = 0
  for (; Math.abs(value) < 2 ** 52; twos--) value *= 2
  for (; Math.abs(value) >= 2 ** 53; twos++) value /= 2
  return { high: Math.floor(value / 2 ** 26), low: value - Math.floor(value / 2 ** 26) * 2 ** 26, twos }
}`

const each = (names: string, call: (name: string) => string): string[] => names.split(" ").map(call)
const mutating = (call: string): string => `[${call}, list]`

const PATTERNS = [
  /a+b?/,
  /^\w+/m,
  /\s+/,
  /[^a-b]/i,
  /(a|ab)(c|bc)?/,
  /(\w)\1/,
  /\b/,
  /\B./s,
  /a*?b/,
  /(?:a|(b))+/,
  /(a*)*/,
  /\d{1,2}$/m,
  /(?=(b))\w/,
  /(?!a)[a-c]/,
  /(?<=a+)b/,
  /(?<!\d)\./,
  /(?<first>[A-Z])(?<next>.)?/,
  /\p{Lu}/u,
  /a|/,
  /b/y,
]

export const EXACT: Record<string, string[]> = {
  arrays: [
    ...each("at slice toSpliced", (name) => `list.${name}(i)`),
    ...each(
      "indexOf lastIndexOf includes",
      (name) => `[list.${name}(n), list.${name}(n, i), list.${name}(list[1])]`,
    ),
    ...each(
      "filter some every find findIndex findLast findLastIndex",
      (name) => `[list.${name}((item) => item), list.${name}(function (item) { return item % 1 })]`,
    ),
    ...each("reduce reduceRight", (name) => `list.${name}((sum, item, at) => sum * 2 + item + at)`),
    ...each(
      "reduce reduceRight",
      (name) => `list.${name}((sum, item, _, all) => sum + item + all.length, "")`,
    ),
    ...each("keys values entries", (name) => `[...list.${name}()]`),
    ...each("pop shift reverse toReversed sort toSorted", (name) => mutating(`list.${name}()`)),
    ...[
      "list.splice(i)",
      "list.splice(i, j)",
      "list.splice(i, j, 7, 8)",
      "list.splice(n, 1, ...ints)",
      "list.fill(9, i, j)",
      "list.copyWithin(n, i, j)",
      "list.unshift(n, 2)",
      "list.length = n",
      "list.length -= 1",
      "list.forEach((_, at) => list.splice(at, 1))",
      "list.shift(), list.pop(), (list[8] = 1)",
    ].map(mutating),
    "list.slice(i, j)",
    "list.concat(n, ints, [])",
    "[list[i], ints[n / 2]]",
    "list.with(n, 1)",
    "list.filter(Boolean)",
  ],
  lists: [
    "[nested.flat(), nested.flat(Infinity)].map(String)",
    "list.flatMap((item) => (item > 1 ? [item, item] : item))",
    "[nested.join(part), list.join(), words.join('')]",
    "[Array.from(text), Array.from({ length: count }, (_, at) => at * n), Array.of(n)]",
    "new Array(count).fill(part)",
    "ints.sort((a, b) => (a % 5) - (b % 5))",
    "ints.sort((a, b) => (a % 5 > b % 5 ? 1 : -1))",
    "words.sort()",
    "[Object.keys(object), Object.values(object), Object.entries(object), Object.entries(list), Object.keys(text)]",
    "Object.entries(Object.fromEntries(ints.map((item, at) => [item / 4, at])))",
    "Object.entries(Object.assign({}, object, { a: 9 }, list))",
    "[Object.hasOwn(object, 'a'), object.hasOwnProperty(2), list.hasOwnProperty(n), Object.hasOwn(object, 'constructor')]",
    "[Object.is(x, y), Object.is(x, x), Object.freeze(list)]",
    "JSON.stringify(structuredClone(value))",
    "[JSON.stringify(value), JSON.stringify(nested, null, n)]",
    "Object.keys(list).map((key) => (list as any)[key])",
    "[...new Set(keys)]",
    "((set) => keys.map((key, at) => [at % 3 ? set.delete(key) : set.add(key).has(keys[0]), set.size]))(new Set(keys))",
    "((map) => [keys.map((key) => map.get(key)), [...map], [...structuredClone(map).values()]])(new Map(keys.map((key, at) => [key, at])))",
    "((set, seen) => (set.forEach((item) => { seen.push(item); set.delete(item); set.delete(item + 1); if (item > 9) set.add(item >> 1); if (item === 7) set.clear() }), seen))(new Set(ints), [] as number[])",
  ],
  strings: [
    ...each("at charAt charCodeAt codePointAt slice substring substr", (name) => `text.${name}(i)`),
    ...each("slice substring substr", (name) => `text.${name}(i, j)`),
    ...each(
      "indexOf lastIndexOf includes startsWith endsWith",
      (name) => `[text.${name}(part), text.${name}(part, i)]`,
    ),
    ...each("padStart padEnd", (name) => `[text.${name}(count), text.${name}(count, part)]`),
    ...each(
      "replace replaceAll",
      (name) =>
        `[text.${name}(part, "-"), text.${name}(part, "$$$&$1$'"), text.${name}(part, (found, at) => found + at)]`,
    ),
    "[text.trim(), text.trimStart(), text.trimEnd()]",
    "part.repeat(n)",
    "[text.split(part), text.split(part, n)]",
    "text.concat(part, part)",
    "[letters.toUpperCase(), letters.toLowerCase()]",
    "name.localeCompare(rival)",
    "[name < rival, name <= rival, name > rival, name >= rival]",
    "String.fromCharCode(...ints.map((item) => 65 + item * 9)) + String.fromCodePoint(200 + n) + String.fromCharCode(65 + n)",
    "[String(value), `${value}}}`, value + part, `${list}${words}`]",
    "[other + value, other < x, other >= part]",
    "((list: any) => [list.slice(1), list.includes('a'), list.concat('b'), list.at(-1)])(n > 1 ? text : words)",
  ],
  patterns: PATTERNS.map((pattern) => {
    const global = `${pattern}g`
    const splits = pattern.sticky ? "" : `prose.split(${pattern}),`
    return `[${splits} prose.match(${pattern}), prose.search(${pattern}), prose.match(${global}), prose.replace(${global}, "<$1$<first>>"), [...prose.matchAll(${global})].map((match) => match.index)]`
  }),
  numbers: [
    "[String(x), `${y}`, '' + x * y]",
    "x.toFixed(count)",
    "u.toFixed(2)",
    "x.toPrecision(count)",
    "[x.toExponential(), x.toExponential(count)]",
    "[u.toString(radix), far.toString(radix), (n >>> 0).toString(2)]",
    "[Number(numeral), +numeral, parseFloat(numeral), isNaN(numeral as any)]",
    "[parseInt(numeral), Number.parseInt(numeral, radix)]",
    "[numeral].map(Number)",
    "[x % y, (x | 0) % n, [x].map((item) => item % n)]",
    ...each(
      "isFinite isInteger isNaN isSafeInteger",
      (name) => `[Number.${name}(x), Number.${name}(other)]`,
    ),
    "[isFinite(x), !x, x ? 1 : 2, x || 3, x && 4, !!(x && y), Boolean(other), other || 5]",
    ...each(
      "round trunc sign abs floor ceil clz32 sqrt",
      (name) => `[Math.${name}(x), Math.${name}(u)]`,
    ),
    ...each(
      "max min",
      (name) =>
        `[Math.${name}(x, y), Math.${name}(x, n, y), Math.${name}(...list), Math.${name}(list[5], list[1])]`,
    ),
    "Math.fround(u)",
    "[n ** count, 2 ** n, u ** 2, 10 ** count]",
    "[Math.log2(2 ** n), Math.log10(10 ** count), Math.cbrt(n ** 3)]",
    "Math.hypot(u, v, n)",
    ...each(
      "sin cos atan exp log",
      (name) => `[Math.${name}(u), Math.${name}(v), Math.${name}(i % 9)]`,
    ),
  ],
}

/** JavaScript leaves the last digits of these to each engine. */
export const APPROXIMATE = [
  ...each(
    "tan asin acos log2 log10 cbrt log1p expm1 sinh cosh tanh",
    (name) => `[Math.${name}(u), Math.${name}(v), Math.${name}(i % 9)]`,
  ),
  "[Math.atan2(u, v), Math.atan2(i, j)]",
  "[Math.pow(u, v), Math.abs(u) ** v, u ** n, i ** j]",
  "[Math.sin(far), Math.cos(far)]",
]
