// The shape of devicescript.json. project.ts finds the files that it names.
import { z } from "zod"
import { quote } from "../lib/errors"
import { repeatedIn } from "./json-file"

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

const FIELDS = {
  board: text("board", USUAL_BOARD),
  games: list("games", "snake"),
  stories: list("stories", "dragon"),
  link: z
    .boolean({ error: ({ input }) => `"link" must be true or false, not ${quote(input)}.` })
    .default(true),
  name: text("name", "My handheld"),
  start: text("start", "snake"),
}

export const SETTINGS = z.strictObject(FIELDS, {
  error: (issue) =>
    issue.code === "unrecognized_keys"
      ? `${quote(issue.keys[0])} is no setting. Use ${Object.keys(FIELDS).join(", ")}.`
      : undefined,
})
