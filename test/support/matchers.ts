import { expect } from "vitest"

expect.extend({
  /** Compares a frame, or a crop of one, with a picture typed in the test. */
  toShow(received, picture: string) {
    const actual = String(received)
    const expected = picture.trim().replace(/^\s+/gm, "")
    return { pass: actual === expected, actual, expected, message: () => "the pictures differ" }
  },
})
