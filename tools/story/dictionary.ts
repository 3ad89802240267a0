import { END_PADDING, ENTRY_BYTES, ENTRY_LETTERS } from "../../src/games/story/text-rules"

/** A code for a story's text, in which each byte stands for one to four letters. */
export interface Dictionary {
  /** As src/games/story/text-rules.ts reads it. */
  bytes: Buffer
  letters: Set<number>
  pack(text: Uint8Array): Uint8Array
}

const CODES = 256
const ADDED_A_ROUND = 12
const MAX_ROUNDS = 30

/** Entries by code, as Latin-1 strings. A code that is free has "". */
type Entries = string[]

/** `loose` holds the letters that may be printed without having been packed. */
export function buildDictionary(texts: Uint8Array[], loose: Uint8Array[]): Dictionary {
  const entries: Entries = new Array<string>(CODES).fill("")
  const letters = new Set(Buffer.concat([...texts, ...loose]))
  for (const letter of letters) entries[letter] = String.fromCharCode(letter)
  for (let round = 0; round < MAX_ROUNDS && improve(entries, texts); round += 1);

  const used = entries.findLastIndex(Boolean) + 1
  const bytes = Buffer.alloc(used * ENTRY_BYTES)
  entries.slice(0, used).forEach((entry, code) => {
    bytes.write(entry, code * ENTRY_BYTES, "latin1")
    bytes[code * ENTRY_BYTES + ENTRY_LETTERS] = code ? entry.length : END_PADDING
  })
  return { bytes, letters, pack: packerOf(entries) }
}

export function unpack(dictionary: Buffer, packed: Uint8Array): Buffer {
  return Buffer.concat(
    Array.from(packed, (code) => {
      const entry = code * ENTRY_BYTES
      return dictionary.subarray(entry, entry + dictionary[entry + ENTRY_LETTERS])
    }),
  )
}

/** Gives the commonest pairs of entries the codes that are free or least used. Returns whether it did. */
function improve(entries: Entries, texts: Uint8Array[]): boolean {
  const pack = packerOf(entries)
  const uses = new Uint32Array(CODES)
  const pairs = new Map<number, number>()
  for (const text of texts) {
    const packed = pack(text)
    packed.forEach((code, at) => {
      uses[code] += 1
      if (!at || entries[packed[at - 1]].length + entries[code].length > ENTRY_LETTERS) return
      const pair = packed[at - 1] * CODES + code
      pairs.set(pair, (pairs.get(pair) ?? 0) + 1)
    })
  }
  const spare = [...entries.keys()]
    .filter((code) => code && entries[code].length !== 1)
    .sort((a, b) => uses[a] - uses[b])
  const best = [...pairs]
    .sort((a, b) => b[1] - a[1])
    .slice(0, ADDED_A_ROUND)
    .map(([pair, count]) => ({ entry: entries[pair >> 8] + entries[pair & 255], count }))

  let added = 0
  for (const { entry, count } of best) {
    const code = spare[added]
    // An entry has to save more than it takes itself.
    if (code === undefined || count <= Math.max(uses[code] * 1.1, ENTRY_BYTES)) break
    if (entries.includes(entry)) continue
    entries[code] = entry
    added += 1
  }
  return added > 0
}

/** Finds the fewest codes that spell a text. */
function packerOf(entries: Entries): Dictionary["pack"] {
  const children = new Uint16Array((CODES * ENTRY_LETTERS + 1) * CODES)
  const codeAt = [0]
  entries.forEach((entry, code) => {
    let node = 0
    for (const letter of Buffer.from(entry, "latin1")) {
      node = children[node * CODES + letter] ||= codeAt.push(0) - 1
    }
    if (node) codeAt[node] = code
  })

  return (text) => {
    const costs = new Array<number>(text.length + 1).fill(0)
    const codes = new Array<number>(text.length).fill(0)
    for (let at = text.length - 1; at >= 0; at -= 1) {
      costs[at] = text.length + 1
      let node = 0
      for (let end = at; end < text.length && (node = children[node * CODES + text[end]]);) {
        end += 1
        if (!codeAt[node] || costs[end] + 1 > costs[at]) continue
        costs[at] = costs[end] + 1
        codes[at] = codeAt[node]
      }
    }
    const packed = new Uint8Array(costs[0])
    for (let at = 0, index = 0; at < text.length; at += entries[codes[at]].length) {
      packed[index++] = codes[at]
    }
    return packed
  }
}
