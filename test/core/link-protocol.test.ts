import fc from "fast-check"
import { describe, expect, test } from "vitest"
import type { Message } from "../../src/core/link"
import {
  Kind,
  Phase,
  Presence,
  Protocol,
  PROTOCOL_VERSION,
  SILENCE_MS,
} from "../../src/core/link-protocol"
import { NOTE_BYTES } from "../../src/core/notes"

const BODY = Buffer.from("ANNA\0\0\0\0HI")

/** Two ends, and all that each has ever said. */
function twoEnds(tickets = [1000, 900_000]) {
  const ends = tickets.map((ticket) => new Protocol(ticket))
  const said: Message[][] = [[], []]
  const say = (side: number) => {
    said[side].push(ends[side].message(BODY))
    return said[side].at(-1)
  }
  const settle = () => {
    for (const side of [0, 1, 0, 1, 0, 1]) ends[1 - side].receive(say(side), 0)
  }
  settle()
  return { ends, said, say, settle }
}

function playing() {
  const pair = twoEnds()
  pair.ends[0].call(Kind.Game)
  pair.settle()
  pair.ends[1].accept()
  pair.settle()
  return pair
}

const phases = (ends) => ends.map((end) => end.phase)
const side = fc.integer({ min: 0, max: 1 })

test("through any calls and faults, a sender hears Kept only of a note that was kept", () => {
  const event = fc.tuple(side, fc.nat(7), fc.nat())
  let deliveries = 0
  fc.assert(
    fc.property(fc.array(event, { minLength: 300, maxLength: 600 }), (events) => {
      const { ends, said, say, settle } = twoEnds()
      const kept: number[] = []
      const ringingFrom = []
      const deliver = (message: Message, me: number) => {
        const { phase, ticket } = ends[me]
        ends[me].receive(message, 0)
        if (phase !== Phase.Ringing && ends[me].phase === Phase.Ringing) {
          ringingFrom[me] = message[3]
        }
        if (phase === Phase.Calling && ends[me].phase === Phase.Free) {
          if (ends[me].heardKind === Kind.Kept) expect(kept).toContain(ticket)
          deliveries += +(ends[me].heardKind === Kind.Kept)
        }
      }
      for (const [me, action, pick] of events) {
        const end = ends[me]
        if (action < 3) deliver(say(me), 1 - me)
        else if (action < 5) deliver(said[me][pick % said[me].length], 1 - me)
        else if (end.phase === Phase.Free) end.call(Kind.Note)
        else if (end.phase === Phase.Ringing && action < 7) {
          kept.push(ringingFrom[me])
          end.hangUp(Kind.Kept)
        } else if (action === 7) end.hangUp(Kind.Declined)
      }

      // Whatever state that leaves, the next call rings.
      for (const end of ends) end.hangUp(Kind.Left)
      settle()
      ends[0].call(Kind.Game)
      settle()
      expect(phases(ends)).toEqual([Phase.Calling, Phase.Ringing])
    }),
    { seed: 2 },
  )
  expect(deliveries).toBeGreaterThan(100)
})

test("a call that was answered never rings again", () => {
  const { ends, said, settle } = twoEnds()
  ends[0].call(Kind.Note)
  settle()
  ends[1].hangUp(Kind.Kept)
  settle()
  expect(ends[0].heardKind).toBe(Kind.Kept)
  for (const message of said[0]) expect(ends[1].receive(message, 0)).toBe(false)
  expect(phases(ends)).toEqual([Phase.Free, Phase.Free])
})

test.each([
  [
    [1, 900_000],
    [Phase.Ringing, Phase.Calling],
  ],
  [
    [900_000, 1],
    [Phase.Calling, Phase.Ringing],
  ],
])("of two calls that cross, one rings: tickets %j", (tickets, expected) => {
  const { ends, settle } = twoEnds(tickets)
  for (const end of ends) end.call(Kind.Game)
  settle()
  expect(phases(ends)).toEqual(expected)
})

test("a handheld that restarts in a game ends it for the other", () => {
  const { ends, settle } = playing()
  ends[1] = new Protocol(900_000)
  settle()
  expect(phases(ends)).toEqual([Phase.Free, Phase.Free])
})

test("a call that fell silent does not keep another handheld out", () => {
  const { ends, settle } = twoEnds()
  ends[0].call(Kind.Game)
  settle()
  ends[1].receive(new Protocol(5).message(BODY), SILENCE_MS)
  expect(ends[1].phase).toBe(Phase.Free)
  expect(ends[1].presence(SILENCE_MS)).toBe(Presence.Present)
})

describe("a message that is not understood", () => {
  const call = (change): Message =>
    Object.assign([PROTOCOL_VERSION, Kind.Note, 0, 7, 1, 0, BODY], change)

  test("would ring if it were whole", () => {
    expect(new Protocol(1).receive(call({}), 0)).toBe(true)
  })

  test.each([
    ["nothing", [], Presence.Absent],
    ["no body", call({ length: 6 }), Presence.Absent],
    ["half a name", call({ 1: Kind.Game, 6: Buffer.from("AN") }), Presence.Absent],
    ["a note with no text", call({ 6: Buffer.alloc(20) }), Presence.Absent],
    ["a note too long", call({ 6: Buffer.alloc(NOTE_BYTES + 1, 65) }), Presence.Absent],
    ["an unknown kind", call({ 1: 200 }), Presence.Absent],
    ["an older version", call({ 0: PROTOCOL_VERSION - 1 }), Presence.Older],
    ["a newer version", call({ 0: PROTOCOL_VERSION + 1 }), Presence.Newer],
  ])("does not ring: %s", (_, message, presence) => {
    const end = new Protocol(1)
    expect(end.receive(message as Message, 0)).toBe(false)
    expect(end.presence(0)).toBe(presence)
    expect(end.presence(SILENCE_MS)).toBe(Presence.Absent)
  })
})
