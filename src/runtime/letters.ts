// The case and the alphabetical order of letters.

// Runs of Latin, Greek, Cyrillic and Armenian letters, from Unicode. Each has four 16-bit numbers:
// its first letter, its last, the step between them, and what the first becomes.
const RUN_BYTES = 8
const TO_UPPER = hex`
  b500b50001009c03 e000f6000100c000 f800fe000100d800 ff00ff0001007801 01012f0102000001
  3101310101004900 3301370102003201 3a01480102003901 4b01770102004a01 7a017e0102007901
  7f017f0101005300 01021f0202000002 2302330202002202 ac03ac0301008603 ad03af0301008803
  b103c10301009103 c203c2030100a303 c303cb030100a303 cc03cc0301008c03 cd03ce0301008e03
  30044f0401001004 50045f0401000004 6104810402006004 8b04bf0402008a04 c204ce040200c104
  cf04cf040100c004 d1042f050200d004 6105860501003105 011e951e0200001e 9b1e9b1e0100601e
  a11eff1e0200a01e`
const TO_LOWER = hex`
  c000d6000100e000 d800de000100f800 00012e0102000101 3201360102003301 3901470102003a01
  4a01760102004b01 780178010100ff00 79017d0102007a01 00021e0202000102 2002200201009e01
  2202320202002302 860386030100ac03 88038a030100ad03 8c038c030100cc03 8e038f030100cd03
  9103a1030100b103 a303ab030100c303 00040f0401005004 10042f0401003004 6004800402006104
  8a04be0402008b04 c004c0040100cf04 c104cd040200c204 d0042e050200d104 3105560501006105
  001e941e0200011e 9e1e9e1e0100df00 a01efe1e0200a11e`

/** Signs in the order of a dictionary, which puts them all before the digits. */
const SIGNS = "\t\n\v\f\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$"
/** Letters with accents, in a dictionary's order, and the letter under which each is filed. */
const ACCENTED = "áàăâåäãąāćčçďéèêěëėęēğíìîïīłńňñóòôöőõøřśšşťúùûůüűūýÿźžżё"
const UNACCENTED = "aaaaaaaaacccdeeeeeeeegiiiiilnnnooooooorssstuuuuuuuyyzzzе"

export function stringToUpperCase(text: string): string {
  if (text.byteLength === text.length) return text.toUpperCase()
  let upper = ""
  for (const letter of text) upper += letter === "ß" ? "SS" : changed(letter, TO_UPPER)
  return upper
}

export function stringToLowerCase(text: string): string {
  if (text.byteLength === text.length) return text.toLowerCase()
  let lower = ""
  for (let at = 0; at < text.length; at++) {
    const letter = text[at]
    if (letter === "İ") lower += "i\u0307"
    else if (letter === "Σ" && hasCase(text[at - 1]) && !hasCase(text[at + 1])) lower += "ς"
    else lower += changed(letter, TO_LOWER)
  }
  return lower
}

function hasCase(letter = ""): boolean {
  return letter !== "" && changed(letter, TO_LOWER) !== changed(letter, TO_UPPER)
}

function changed(letter: string, runs: Buffer): string {
  const code = letter.charCodeAt(0)
  if (code < 0x80) return runs === TO_UPPER ? letter.toUpperCase() : letter.toLowerCase()
  for (let at = 0; at < runs.length; at += RUN_BYTES) {
    const offset = code - runs.getAt(at, "u16")
    if (offset < 0) break
    if (code <= runs.getAt(at + 2, "u16") && offset % runs[at + 4] === 0) {
      return String.fromCharCode(runs.getAt(at + 6, "u16") + offset)
    }
  }
  return letter
}

/** As an English dictionary has it: by letters, then by accents, then small letters before capitals. */
export function stringLocaleCompare(a: string, b: string): number {
  const lowerA = stringToLowerCase(a)
  const lowerB = stringToLowerCase(b)
  let byAccent = 0
  let byCase = 0
  for (let at = 0; at < a.length && at < b.length; at++) {
    const order = rank(lowerA[at]) - rank(lowerB[at])
    if (order !== 0) return Math.sign(order)
    if (byAccent === 0) byAccent = ACCENTED.indexOf(lowerA[at]) - ACCENTED.indexOf(lowerB[at])
    if (byCase === 0 && a[at] !== b[at]) byCase = a[at] === lowerA[at] ? -1 : 1
  }
  return Math.sign(a.length - b.length || byAccent || byCase)
}

function rank(letter: string): number {
  const sign = SIGNS.indexOf(letter)
  return sign >= 0 ? sign : (UNACCENTED[ACCENTED.indexOf(letter)] ?? letter).charCodeAt(0)
}
