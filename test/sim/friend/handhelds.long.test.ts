import { describe, expect, it } from "vitest"
import { packetsOf, toFrame } from "../../../lib/jacdac"
import { MAX_TELL_BYTES } from "../../../sim/friend/carrier"
import { notesIn } from "../../../sim/friend/notes"
import { Random } from "../../../src/core/random"
import { Network } from "../../support/friends"
import { LinkedHandheld, noteBytes, savesOf } from "../../support/linked"
import { callForMatch, OTHER_MATCHES, ROUND_OVER } from "../../support/match-menus"

// Two real handhelds, each the first of its page, with a relay on a virtual clock between them.

const NOTE = noteBytes("ANNA", "MEET ME", [3, 1, 15])

let made = 0
const handheldWith = (saves) =>
  new LinkedHandheld({
    saves,
    number: 1,
    batch: String(++made).padStart(10, "0"),
    launch: { seed: 1, trace: true },
  })

function joined(delayMs = 20) {
  const network = new Network(delayMs)
  const anna = network.invite(handheldWith(savesOf("ANNA", [NOTE])))
  const ben = network.open({}, handheldWith(savesOf("BEN")))
  network.run(4000)
  return { network, anna, ben }
}

/** A match that has made its first step. */
function playing(delayMs?: number) {
  const { network, anna, ben } = joined(delayMs)
  callForMatch(anna.handheld)
  ben.sees("ACCEPT").keys("right")
  network.clock.run(5000, () => ben.handheld.tickTimes.length > 0)
  expect(ben.port.activity.isPlaying).toBe(true)
  return { network, anna, ben }
}

function expectSameRound(anna, ben) {
  for (const visit of [anna, ben]) visit.sees(ROUND_OVER)
  const steps = ({ handheld }) => handheld.calls.filter(({ event }) => event === "tick")
  expect(steps(anna).length).toBeGreaterThan(3)
  expect(steps(anna).map(({ state }) => state)).toEqual(steps(ben).map(({ state }) => state))
}

describe("a match", () => {
  it.each([5, 300])("is played, by name, %i ms apart", (delayMs) => {
    const { anna, ben } = playing(delayMs)
    expect([anna, ben].map(({ pairing }) => pairing.friendName)).toEqual(["BEN", "ANNA"])
    expectSameRound(anna, ben)
  })

  it.each(OTHER_MATCHES)("of %s stays the same on both, under random presses", (_, call) => {
    const { network, anna, ben } = joined(150)
    call(anna.handheld)
    ben.sees("ACCEPT").keys("right")
    const random = new Random(1)
    for (let press = 0; press < 60; press++) {
      network.run(300)
      const key = ["up", "right", "down"][random.below(3)]
      for (const { handheld } of [anna, ben]) handheld.keys(key)
    }
    network.run(5000)
    const [hers, his] = [anna, ben].map(({ handheld }) => handheld.calls.map(({ state }) => state))
    expect(new Set(hers.map(String)).size).toBeGreaterThan(5)
    expect(hers.at(-1)).toEqual(his.at(-1))
    expect([anna, ben].map(({ port }) => port.activity.isPlaying)).toEqual([true, true])
  })

  it("pauses on both while the relay is gone, and goes on", () => {
    const { network, anna, ben } = playing()
    network.isDown = true
    for (const visit of [anna, ben]) visit.sees("Link lost")
    network.run(30_000).isDown = false
    expectSameRound(anna, ben)
  })

  it("pauses on both for a locked phone, whose clock stands still, and goes on", () => {
    const { network, anna, ben } = playing()
    ben.handheld.hold("away")
    ben.handheld.run(50)
    ben.handheld.release("away")
    ben.handheld.run(250)
    ben.isLocked = true
    ben.isOnline = false
    network.run(30_000)
    expect([anna.standing, anna.handheld.shows("Paused")]).toEqual(["away", true])
    ben.isLocked = false
    ben.isOnline = true
    for (const visit of [anna, ben]) visit.sees("Continue").pick("Continue")
    expectSameRound(anna, ben)
  })

  it.each(["anna", "ben"])("ends on both when %s reloads, and another can start", (who) => {
    const { network, ...both } = playing()
    const [leaver, stayer] = who === "anna" ? [both.anna, both.ben] : [both.ben, both.anna]
    leaver.close()
    const again = network.open(leaver.profile, handheldWith(leaver.handheld.saves))
    stayer.sees("has left").keys("right")
    expect([again.matchLostBy, stayer.matchLostBy]).toEqual(["us", "friend"])
    network.run(4000)
    callForMatch(again.handheld)
    stayer.sees("ACCEPT").keys("right")
    for (const visit of [again, stayer]) visit.sees(ROUND_OVER)
    expect([again.matchLostBy, stayer.matchLostBy]).toEqual([undefined, undefined])
  })

  it("ends, by the friend's name, when they leave", () => {
    const { anna, ben } = playing()
    ben.leave()
    anna.sees("BEN has left")
    expect(anna.port.activity.isPlaying).toBe(false)
  })
})

it("passes a note between two friends", () => {
  const { anna, ben } = joined()
  anna.handheld.pick("Memories").pick("MEET ME").keys("right wait:300").pick("Send")
  ben.sees("ACCEPT").keys("right")
  anna.sees("It arrived")
  expect(ben.handheld.notes()).toEqual([NOTE])
})

it("keeps a player's name while they play alone", () => {
  const { network, anna } = joined()
  anna.handheld.pick("2048").pick("New game")
  network.run(2000)
  expect(anna.port.activity).toEqual({ name: "ANNA", isCalling: false, isPlaying: false })
})

it("gives a friend no way to the settings and deploy services, or to any but the link's", () => {
  const { network, anna, ben } = joined()
  const { handheld } = anna
  const [sent, received] = [[], []]
  handheld.on("jacdac", (frame) => sent.push(...packetsOf(frame)))
  network.run(1000)
  const [settings, deploy, link] = [0x1107dc4a, 0x1134ea2b, 0x1b71c6a4].map((id) => {
    const indexIn = ({ payload }) => new Uint32Array(payload.buffer).indexOf(id)
    const announcement = sent.find((packet) => packet.command === 0 && indexIn(packet) > 0)
    return { device: announcement.device, serviceIndex: indexIn(announcement) }
  })
  const frameFor = (service, command: number, payload: string) =>
    toFrame({ ...service, isCommand: true, command, payload: Buffer.from(payload) })
  const deleteNote = frameFor(settings, 0x84, "note0")
  const reset = frameFor({ ...deploy, serviceIndex: 0 }, 0x82, "")
  const frames = [deleteNote, frameFor(deploy, 0x80, "\0\x01\0\0"), reset]

  const receive = handheld.vm.receive.bind(handheld.vm)
  handheld.vm.receive = (frame) => (received.push(...packetsOf(frame)), receive(frame))
  const before = new Map(handheld.saves)
  for (const frame of [
    ...frames,
    new Uint8Array(MAX_TELL_BYTES),
    new Uint8Array(1000),
    new Uint8Array(),
  ]) {
    ben.pairing.tell(frame)
    network.run(200)
  }
  const commands = received.filter(({ isCommand }) => isCommand)
  expect(commands.map(({ payload }) => payload)).toContainEqual(deleteNote)
  for (const packet of commands) expect(packet).toMatchObject({ ...link, command: 0x80 })
  expect(handheld.saves).toEqual(before)
  // The friend has had nothing but the link's own messages, which start with its version.
  expect(new Set(ben.told.map((message) => message[0])).size).toBe(1)

  // On a cable the same frame is obeyed.
  receive(deleteNote)
  network.run(200)
  expect(notesIn(handheld.saves)).toEqual([])
})

it("stays usable under a friend's flood", () => {
  const { network, anna, ben } = joined()
  const last = Buffer.from(anna.told.at(-1), "latin1")
  const flood = () => {
    for (let count = 0; count < 5; count++) anna.port.fromFriend(last)
    anna.handheld.clock.after(1, flood)
  }
  flood()
  network.run(2000)
  callForMatch(anna.handheld)
  ben.sees("ACCEPT")
})

describe("a note from a link", () => {
  function offered(notes, visit?) {
    const network = new Network()
    const ben = visit ?? network.invite(handheldWith(savesOf("BEN", notes)))
    if (!visit) ben.port.setFriend(undefined)
    const answers = []
    ben.port.offerNote(NOTE, (answer) => answers.push(answer))
    return { network, ben, answers }
  }

  it.each([
    ["right", "kept", [NOTE]],
    ["left", "declined", []],
  ])("is asked about, and on %s is %s", (key, answer, kept) => {
    const { network, ben, answers } = offered([])
    expect(ben.sees("ANNA has a note").notes()).toEqual([])
    ben.sees("ACCEPT").keys(key)
    network.run(2000)
    expect([answers, ben.handheld.notes()]).toEqual([[answer], kept])
  })

  it.each([
    ["keptBefore", [NOTE]],
    ["noRoom", [..."12345678"].map((text) => noteBytes("BEN", text))],
  ])("changes nothing if the answer is %s", (answer, notes) => {
    const { network, ben, answers } = offered(notes)
    network.run(8000)
    expect([answers, ben.handheld.notes()]).toEqual([[answer], notes])
  })

  it("waits for a match with a friend to end", () => {
    const { anna, ben } = playing()
    const { answers } = offered([], ben)
    expectSameRound(anna, ben)
    anna.leave()
    ben.sees("has left").keys("right")
    ben.sees("ACCEPT").keys("right")
    ben.sees("MEET ME")
    expect(answers).toEqual(["kept"])
  })
})
