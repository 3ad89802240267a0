import fc from "fast-check"
import { expect, test } from "vitest"
import { Event } from "../../src/core/lockstep"

/** The module holds one handheld's streams, so each end has a copy. */
const ends = await Promise.all(
  [0, 1].map((side) => import(/* @vite-ignore */ `../../src/core/lockstep.ts?side=${side}`)),
)

const openBoth = () => ends.forEach((end, side) => end.openStreams(side))

function say(side: number) {
  const { heard, first, eventsToSend } = ends[side]
  return [2, 0, heard & 0xffff, 0, 0, first, Buffer.of(...Buffer.alloc(8), ...eventsToSend())]
}

test("whatever is lost, doubled, reordered or replayed, each side gets the other's very events", () => {
  const event = fc.tuple(fc.nat(1), fc.nat(3), fc.nat(15), fc.nat())
  fc.assert(
    fc.property(fc.array(event, { minLength: 200, maxLength: 400 }), (events) => {
      openBoth()
      const said = [[say(0)], [say(1)]]
      const made = [[], []]
      for (const [me, action, held, pick] of events) {
        if (action === 0) said[me].push(say(me))
        if (action < 2)
          ends[1 - me].receiveEvents(said[me].at(action ? pick % said[me].length : -1))
        else {
          ends[me].writeEvent(Event.Tick + held)
          made[me].push(Event.Tick + held)
        }
      }
      // A mended cable brings the rest.
      for (let i = 0; i < 20; i++) ends[1 - (i & 1)].receiveEvents(say(i & 1))
      for (const end of ends) expect([end.inputs, end.eventsToSend()]).toEqual([made, [0]])
    }),
    { seed: 1 },
  )
})

test("a match goes on past the 65,536 events that a message can say were heard", () => {
  openBoth()
  const stale = [say(0), say(1)]
  for (const end of ends) end.dropLastRound()
  for (let turn = 0; turn < 3000; turn++) {
    for (const me of [0, 1]) {
      for (let i = 0; i < 24; i++) ends[me].writeEvent(Event.Digest + (turn % 128))
      ends[me].receiveEvents(stale[1 - me])
      ends[1 - me].receiveEvents(say(me))
    }
  }
  for (const end of ends) expect([end.agreed, !!end.differs]).toEqual([72_000, false])
})
