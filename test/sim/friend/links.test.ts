import { expect, it } from "vitest"
import { newFriendLink, parseFragment, toFragment } from "../../../sim/friend/links"

const noteOf = (text: string, tune = []) =>
  Uint8Array.from([...Buffer.from("ANNA".padEnd(8, "\0") + text.padEnd(50, "\0")), ...tune])
const LINKS = [newFriendLink(), { kind: "note" as const, bytes: noteOf("HI", [3, 1, 15]) }]

it.each(LINKS)("opens a $kind link, also as people paste it", (link) => {
  const fragment = toFragment(link)
  for (const pasted of [fragment, `${fragment}).`, `${fragment}%20`, fragment.toUpperCase()]) {
    expect(parseFragment(pasted)).toEqual(link)
  }
})

it.each(LINKS)("refuses a $kind link that is cut or altered anywhere", (link) => {
  const fragment = toFragment(link)
  for (let at = 2; at < fragment.length; at++) {
    const [before, after] = [fragment.slice(0, at), fragment.slice(at + 1)]
    const other = fragment[at] === "0" ? "1" : "0"
    for (const damaged of [before, before + after, before + other + after]) {
      expect(() => parseFragment(damaged), damaged).toThrow("cut short or altered")
    }
  }
})

it("refuses what no page would have put in a link, and finds none in a plain address", () => {
  const notes = [noteOf(""), noteOf("HI").subarray(0, 20), noteOf("HI", Array(33).fill(3))]
  for (const bytes of notes)
    expect(() => parseFragment(toFragment({ kind: "note", bytes }))).toThrow()
  expect(() => parseFragment(toFragment({ kind: "friend", bytes: Uint8Array.of(1) }))).toThrow()
  expect([parseFragment(""), parseFragment("#")]).toEqual([undefined, undefined])
})
