import * as z from "zod/mini"
import { fromHex, toHex } from "../bytes"
import { quote, UserError } from "../errors"
import { parseOwnJson } from "../own-json"
import { MAX_ENTRY, type Saves, storeWith } from "./flash-store"

// The file that `--saves` keeps and the web page exports: each record as it is in flash, in hex.

const SAVES_FILE = {
  format: "pocket-brick-saves",
  version: 1,
  kind: "a file of Pocket Brick saves",
}
/** Up to 13 characters; or 14 for top scores, from when a game could have more than ten tables. */
const KEY = /^([\x21-\x7e]{1,13}|s\d\d[\w-]{11})$/
const RECORDS = z.record(
  z.string().check(z.regex(KEY)),
  z.string().check(z.regex(/^([0-9a-f]{2})+$/i)),
)

export function formatSaves(saves: Saves): string {
  const { format, version } = SAVES_FILE
  const records = Object.fromEntries([...saves].map(([key, value]) => [key, toHex(value)]).sort())
  return `${JSON.stringify({ format, version, records }, null, 2)}\n`
}

/** `name` says where the text is from, for the message if it is refused. */
export function parseSaves(text: string, name: string): Saves {
  const refuse = (key?: PropertyKey): never => {
    const part = key === undefined ? '"records"' : `record ${quote(key)}`
    throw new UserError(`${name} is damaged: its ${part} cannot be read. Choose another file.`)
  }
  const { data, error } = RECORDS.safeParse(parseOwnJson(text, name, SAVES_FILE).records)
  if (!data) return refuse(error.issues[0].path[0])
  const saves: Saves = new Map(Object.entries(data).map(([key, hex]) => [key, fromHex(hex)]))
  for (const [key, value] of saves) if (key.length + value.length > MAX_ENTRY) refuse(key)
  storeWith(saves)
  return saves
}
