// The shape of devicescript.json. project.ts finds the files that it names.
import { z } from "zod"
import { quote } from "../lib/errors"
import { repeatedIn } from "./json-file"
import { LINK_GAMES } from "./released/link"

export const MANIFEST = "devicescript.json"
export const USUAL_BOARD = "pico-5110"

function text(key: string, example: string): z.ZodOptional<z.ZodString> {
  const error = ({ input }: { input: unknown }): string =>
    `"${key}" must be some text in quotes, such as "${example}", not ${quote(input)}.`
  return z.string({ error }).regex(/\S/).optional()
}

function list(key: string, example: string): z.ZodType<string[] | null | undefined> {
  const error = `"${key}" must be a list of names in quotes, such as ["${example}"].`
  return z
    .array(z.string({ error }), { error })
    .refine((names) => repeatedIn(names) === undefined, {
      error: ({ input }) =>
        `"${key}" lists ${quote(repeatedIn(input as string[]))} twice. Remove one.`,
    })
    .nullish()
}

/** What comes with the cable, unless "link" is an object that sets it to false. */
export const LINK_PARTS = [...LINK_GAMES, "memories"]

function isLink(value: unknown): boolean {
  const parts = z.partialRecord(z.enum(LINK_PARTS), z.boolean())
  return typeof value === "boolean" || parts.safeParse(value).success
}

const LINK = z.custom<boolean | Partial<Record<string, boolean>>>(isLink, {
  error: ({ input }) =>
    `"link" must be true or false, not ${quote(input)}. To have the cable without ` +
    `${LINK_PARTS.map(quote).join(" or ")}, write {"memories": false}, for example.`,
})

function isRelayAddress(text: string): boolean {
  return /^wss?:\/\/([^\s#%]|%[0-7][\da-f])+$/i.test(text) && URL.canParse(text)
}

const relayError = ({ input }: { input: unknown }): string =>
  `"relay" must be a broker's WebSocket address, which starts with wss:// or ws://, such as ` +
  `"wss://relay.example.org/", not ${quote(input)}.`

const RELAY = z.string({ error: relayError }).trim().refine(isRelayAddress, { error: relayError })

const FIELDS = {
  board: text("board", USUAL_BOARD),
  games: list("games", "./games/catch"),
  stories: list("stories", "dragon"),
  link: LINK.default(true),
  name: text("name", "My handheld"),
  start: text("start", "catch"),
  relay: RELAY.optional(),
}

export const SETTINGS = z.strictObject(FIELDS, {
  error: (issue) =>
    issue.code === "unrecognized_keys"
      ? `${quote(issue.keys[0])} is no setting. Use ${Object.keys(FIELDS).join(", ")}.`
      : undefined,
})
