import { fromHex, toHex } from "../bytes"
import { UserError } from "../errors"
import { type Saves, storeWith } from "./flash-store"

// The file that `--saves` keeps and the web page exports: each record as it is in flash, in hex.

const FORMAT = "pocket-brick-saves"
const VERSION = 1
const KEY = /^[\x21-\x7e]{1,13}$/
/** A longer key and value together would hang the firmware when it reads them. */
const MAX_ENTRY = 231

export function formatSaves(saves: Saves): string {
  const records = Object.fromEntries([...saves].map(([key, value]) => [key, toHex(value)]).sort())
  return `${JSON.stringify({ format: FORMAT, version: VERSION, records }, null, 2)}\n`
}

/** `name` says where the text is from, for the message if it is refused. */
export function parseSaves(text: string, name: string): Saves {
  const refuse = (problem: string): never => {
    throw new UserError(`${name} ${problem}`)
  }
  let file: { format?: unknown; version?: unknown; records?: unknown } | null = null
  try {
    file = JSON.parse(text.replace(/^\ufeff/, "")) as typeof file
  } catch {
    // Refused below, like any other file of the wrong kind.
  }
  const { format, version, records } = { ...(file as Record<string, unknown> | null) }
  if (format !== FORMAT) refuse("is not a file of Pocket Brick saves. Choose another file.")
  if (version !== VERSION) refuse("is from a newer Pocket Brick. Update to open it.")

  const damaged = "is damaged: its records cannot be read. Choose another file."
  if (typeof records !== "object" || !records || Array.isArray(records)) return refuse(damaged)
  const saves: Saves = new Map()
  for (const [key, hex] of Object.entries(records)) {
    if (!KEY.test(key) || typeof hex !== "string" || !/^([0-9a-f]{2})+$/i.test(hex)) refuse(damaged)
    const value = fromHex(hex as string)
    if (key.length + value.length > MAX_ENTRY) refuse(damaged)
    saves.set(key, value)
  }
  storeWith(saves)
  return saves
}
