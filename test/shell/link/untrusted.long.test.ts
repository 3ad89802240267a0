import { expect, test } from "vitest"
import { words } from "../../../lib/bytes"
import { type Packet, packetsOf, toFrame } from "../../../lib/jacdac"
import { liveHeap } from "../../../sim/vm/meters"
import { Kind, PROTOCOL_VERSION } from "../../../src/core/link-protocol"
import { NAME_BYTES, NOTE_BYTES } from "../../../src/core/notes"
import { Event } from "../../../src/core/lockstep"
import { Random } from "../../../src/core/random"
import { goHome } from "../../../tools/testing/navigate"
import { noteBytes, twoAtHome } from "../../support/linked"

const TELL = 0x80
const MAX_PAYLOAD = 236
const SENDER_AT = 4
const RECEIVER_AT = 8
const FIRST_AT = 12
const HEADER_BYTES = 16

/** Two linked handhelds, with a tap on the simulated wire that can also speak to Ben's. */
function tapped(options = {}) {
  const pair = twoAtHome(options)
  const isTell = ({ isCommand, device, command }: Packet) =>
    isCommand && command === TELL && !/^(a0|c0)/.test(device)
  const [toBen, fromBen]: Packet[][] = [pair.anna, pair.ben].map((handheld) => {
    const packets = []
    handheld.on("jacdac", (frame) => packets.push(...packetsOf(frame).filter(isTell)))
    return packets
  })
  pair.anna.run(1000)
  const inject = (change: Partial<Packet>) =>
    pair.ben.vm.receive(toFrame({ ...toBen[0], ...change }))
  const bensTicket = () => fromBen.at(-1).payload.slice(SENDER_AT, RECEIVER_AT)
  const message = (kind: number, sender: number, body: Uint8Array, version = PROTOCOL_VERSION) =>
    Uint8Array.from([version, kind, 0, 0, ...words(sender), ...bensTicket(), ...words(0), ...body])

  /** Keeps Anna's announcements coming, and puts these payloads in place of her own. */
  function impersonate(payload: () => Uint8Array) {
    pair.cable.plugged = false
    pair.anna.on("jacdac", (frame) => {
      const [packet] = packetsOf(frame)
      if (!packet.command) pair.ben.vm.receive(frame)
      else if (isTell(packet)) inject({ payload: payload() })
    })
  }
  return { ...pair, toBen, fromBen, inject, message, impersonate }
}

/** Short, long, malformed and replayed packets, eight a millisecond at their thickest. */
function flood({ ben, toBen, inject, message }, seed: number, ms: number, knowsTicket: boolean) {
  const random = new Random(seed)
  const bytes = (length: number) => Uint8Array.from({ length }, () => random.below(256))
  const recorded = () => toBen[random.below(toBen.length)].payload.slice()
  const makers = [
    () => ({ payload: bytes(random.below(MAX_PAYLOAD + 1)) }),
    () => ({
      payload: Uint8Array.of(
        PROTOCOL_VERSION,
        random.below(Kind.Match + 2),
        ...bytes(random.below(120)),
      ),
    }),
    () => ({ payload: recorded() }),
    () => ({ payload: recorded().slice(0, random.below(24)) }),
    () => ({ payload: Uint8Array.of(...recorded(), ...bytes(random.below(100))) }),
    () => ({ command: random.below(0x10000), payload: bytes(random.below(40)) }),
    () => ({ serviceIndex: random.below(256), payload: bytes(random.below(40)) }),
  ]
  if (knowsTicket) {
    makers.push(
      () => ({
        payload: message(random.below(Kind.Match + 2), random.below(3), bytes(random.below(100))),
      }),
      () => ({ payload: recorded().map((byte) => (random.below(12) ? byte : random.below(256))) }),
    )
  }
  for (let waited = 0; waited < ms; waited += 2) {
    for (let burst = random.below(17); burst > 0; burst--)
      inject(makers[random.below(makers.length)]())
    ben.run(2)
  }
}

function expectUnharmed({ ben }, heapBefore: number) {
  expect(ben.writes).toBe(0)
  expect(ben.longestSlice).toBeLessThanOrEqual(4000)
  expect(liveHeap(ben.vm)).toBeLessThan(heapBefore + 4096)
}

test("the menus work through a flood, and the link works after it", () => {
  const pair = tapped({ notes: [[noteBytes("ANNA", "HELLO")], []] })
  const { anna, ben } = pair
  anna.pick("Memories").pick("HELLO").keys("right wait:100").pick("Send")
  ben.sees("ACCEPT").keys("left wait:4000")
  const heap = liveHeap(ben.vm)
  for (const title of ["Settings", "Memories", "Duel"]) {
    flood(pair, title.length, 1000, false)
    ben.hold("up")
    flood(pair, 1, 20, false)
    ben.release("up")
    flood(pair, 2, 20, false)
    expect(ben.shows(title, "bold")).toBe(true)
  }
  expectUnharmed(pair, heap)
  anna.keys("right wait:100").pick("Send")
  ben.sees("ACCEPT").keys("right")
  anna.sees("It arrived.")
})

test.each([0, 1, 2, 3, 255])(
  "a flood of requests to service %i leaves the buzzer working",
  (index) => {
    const pair = tapped()
    const { ben, inject } = pair
    const heap = liveHeap(ben.vm)
    for (let ms = 0; ms < 3000; ms++) {
      inject({ serviceIndex: index, command: 0x1181, payload: new Uint8Array(0) })
      ben.run(1)
    }
    ben.tones = []
    expect(ben.keys("up wait:100").tones).toHaveLength(1)
    expectUnharmed(pair, heap)
  },
)

test("a flood neither stalls a duel nor makes it diverge", () => {
  const pair = tapped()
  const { anna, ben } = pair
  anna.pick("Duel").pick("Play by link")
  ben.sees("ACCEPT").keys("right wait:500")
  const heap = liveHeap(ben.vm)
  flood(pair, 3, 5000, false)
  expect(ben.tickTimes).toHaveLength(16)
  expect(ben.calls).toEqual(anna.calls)
  expectUnharmed(pair, heap)
})

test.each([4, 5, 6])(
  "a flood that knows the tickets can only end conversations: seed %i",
  (seed) => {
    const pair = tapped()
    const { anna, ben } = pair
    const heap = liveHeap(ben.vm)
    anna.pick("Duel").pick("Play by link")
    ben.sees("ACCEPT").keys("right wait:1500")
    flood(pair, seed, 5000, true)
    anna.powerOff()
    ben.run(5000)
    expectUnharmed(pair, heap)
    if (!ben.shows("^", "tiny")) ben.keys("left wait:500")
    expect(ben.pick("Settings").shows("Contrast")).toBe(true)
  },
)

test.each([7, 8, 9])("a rival whose events are random can always be left: seed %i", (seed) => {
  const pair = tapped()
  const { anna, ben, toBen, impersonate, fromBen } = pair
  const heap = liveHeap(ben.vm)
  anna.pick("Duel").pick("Play by link")
  ben.sees("ACCEPT").keys("right wait:500")
  const header = toBen.at(-1).payload.slice(0, HEADER_BYTES + NAME_BYTES)
  const random = new Random(seed)
  // With no digest to give it away, such a rival lasts longest.
  const event = () => (random.below(4) ? random.below(Event.RoundOver) : random.below(Event.Digest))
  impersonate(() => {
    const heard = fromBen.at(-1).payload.slice(2, SENDER_AT)
    header.set(heard, FIRST_AT)
    const length = random.below(82)
    return Uint8Array.of(...header, length, ...Array.from({ length }, event))
  })
  ben.run(20_000)
  expect(ben.calls.length).toBeGreaterThan(1)
  expectUnharmed(pair, heap + 4096)
  goHome(ben)
})

test.each(["has", "lacks"])(
  "a pest that calls for a game that it %s leaves time for the menus",
  (how) => {
    const { anna, ben, toBen, impersonate, message } = tapped()
    anna.pick("Duel").pick("Play by link")
    const body = toBen.at(-1).payload.slice(HEADER_BYTES, how === "has" ? undefined : -4 - 9)
    anna.keys("left wait:4000")
    impersonate(() => message(Kind.Game, 7, body))
    ben.sees(how === "has" ? "ANNA wants" : "ANNA calls")
    ben.keys("left wait:100 up wait:2000")
    expect(ben.shows("Settings", "bold")).toBe(true)
  },
)

test("a name, a note and a tune of any bytes are only text and tones", () => {
  const { ben, impersonate, message } = tapped()
  const note = noteBytes("\n\x1b\xff%s", "A\n\x01\xc3${B}", [0, 255, 1, 17, 128])
  const payload = message(Kind.Note, 7, note)
  impersonate(() => payload)
  ben.sees("???%s has").keys("right").sees("A???${B}").run(2000)
  expect(note.length).toBeLessThanOrEqual(NOTE_BYTES)
  expect(ben.tones.every(({ hertz }) => hertz > 200 && hertz < 5000)).toBe(true)
  ben.keys("right wait:100").pick("Memories").pick("A???${B}").sees("???%s")
})

test("a newer version of the protocol says which handheld to update", () => {
  const { ben, impersonate, message } = tapped()
  impersonate(() => message(Kind.Game, 7, Buffer.from("NEWER\0\0\0"), PROTOCOL_VERSION + 1))
  ben.pick("Duel").pick("Play by link").sees("This Brick must")
})
