/** A mistake that the user can mend. Its message names the cause and the fix; no stack is shown. */
export class UserError extends Error {}

/** Quotes users' text for a message, so that it cannot break the line or steer the terminal. */
export function quote(text: unknown): string {
  return printable(JSON.stringify(text) ?? String(text))
}

/** Spells out control characters other than the line break. */
export function printable(text: string): string {
  return text.replace(
    /(?!\n)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  )
}
