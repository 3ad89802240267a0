import { describe, expect, it } from "vitest"
import { newFriendLink } from "../../../sim/friend/links"
import { AWAY_MS } from "../../../sim/friend/pairing"
import { SealedChannel } from "../../../sim/friend/sealed-channel"
import { Network } from "../../support/friends"

const standings = (...visits) => visits.map(({ standing }) => standing)

function joined() {
  const network = new Network()
  const anna = network.invite()
  anna.pairing.report({ name: "ANNA" })
  network.run(5000)
  expect(anna.standing).toBe("waiting")
  const ben = network.open()
  ben.pairing.report({ name: "BEN" })
  network.run(4 * network.delayMs)
  expect(standings(anna, ben)).toEqual(["joined", "joined"])
  return { network, anna, ben }
}

describe("two seats", () => {
  it("joins two within two round trips, by name, and carries their messages", () => {
    const { network, anna, ben } = joined()
    anna.tell("up")
    ben.tell("down")
    network.run(60_000)
    expect([anna.told, ben.told]).toEqual([["down"], ["up"]])
    expect([anna, ben].map(({ pairing }) => pairing.friendName)).toEqual(["BEN", "ANNA"])
    expect(standings(anna, ben)).toEqual(["joined", "joined"])
  })

  it.each(["there", "away"])("tells a third that it is in use while the guest is %s", (where) => {
    const { network, anna, ben } = joined()
    ben.isOnline = where === "there"
    network.run(60_000)
    const third = network.open()
    third.tell("hello")
    network.run(100)
    expect(third.standing).toBe("inUse")
    ben.isOnline = true
    network.run(2000)
    anna.tell("up")
    network.run(100)
    expect(standings(anna, ben, third)).toEqual(["joined", "joined", "inUse"])
    expect([anna.told, ben.told, third.told, anna.events]).toEqual([[], ["up"], [], []])
  })

  it("keeps a seat for an inviter who is asleep, and gives the other to one of several", () => {
    const network = new Network()
    const anna = network.invite()
    anna.isOnline = false
    const guests = [network.open(), network.open(), network.open()]
    network.run(10_000)
    expect(standings(...guests)).toEqual(["waiting", "waiting", "waiting"])
    anna.isOnline = true
    network.run(2000)
    expect(standings(anna, ...guests).sort()).toEqual(["inUse", "inUse", "joined", "joined"])
  })

  describe("of an inviter who opens their own link", () => {
    function withOwnTab() {
      const network = new Network()
      const first = network.invite()
      const second = network.open(first.profile)
      for (const { pairing } of [first, second]) pairing.report({ name: "ANNA" })
      network.run(1000)
      expect(standings(first, second)).toEqual(["joined", "joined"])
      expect([first, second].map(({ pairing }) => pairing.isWithOwnTab)).toEqual([true, true])
      return { network, first, second }
    }

    it("joins the two tabs, and no third", () => {
      const { network, first, second } = withOwnTab()
      const third = network.open(first.profile)
      network.run(2 * AWAY_MS)
      first.tell("up")
      network.run(100)
      expect([third.standing, second.told, third.told]).toEqual(["otherTab", ["up"], []])
    })

    it("waits for a friend again once that tab is closed", () => {
      const { network, first, second } = withOwnTab()
      second.close()
      network.run(100)
      expect([first.standing, first.pairing.hasFriend]).toEqual(["waiting", false])
      const ben = network.open()
      network.run(100)
      expect([...standings(first, ben), first.pairing.friendName]).toEqual(["joined", "joined", ""])
    })

    it.each([0, 1])("gives a friend the seat, with the tab that is in view: %i", (inView) => {
      const { network, first, second } = withOwnTab()
      const [shown, hidden] = inView ? [second, first] : [first, second]
      hidden.pairing.report({ isAway: true })
      const ben = network.open()
      network.run(2 * AWAY_MS)
      const third = network.open()
      network.run(100)
      expect(standings(shown, ben, hidden, third)).toEqual([
        "joined",
        "joined",
        "otherTab",
        "inUse",
      ])
      expect([shown.pairing.isWithOwnTab, first.profile.seat.friendId]).toEqual([
        false,
        ben.profile.seat.id,
      ])
    })
  })

  it("moves a player's seat to the tab that is in view, except in a match", () => {
    const { network, anna, ben } = joined()
    ben.pairing.report({ isAway: true, isPlaying: true })
    const second = network.open(ben.profile)
    network.run(2 * AWAY_MS)
    expect(standings(anna, ben, second)).toEqual(["away", "joined", "otherTab"])
    ben.pairing.report({ isPlaying: false })
    network.run(2 * AWAY_MS)
    expect(standings(anna, ben, second)).toEqual(["joined", "otherTab", "joined"])
    second.pairing.report({ isAway: true })
    ben.pairing.report({ isAway: false })
    network.run(1500)
    expect(standings(anna, ben)).toEqual(["joined", "joined"])
  })

  it("lets a guest back in who left while the inviter was away", () => {
    const { network, anna, ben } = joined()
    anna.isOnline = false
    ben.leave()
    network.run(60_000)
    anna.isOnline = true
    const again = network.open(ben.profile)
    network.run(100)
    expect(standings(anna, again)).toEqual(["joined", "joined"])
  })

  it("gives a player's second tab the seat only once the first has gone", () => {
    const { network, anna, ben } = joined()
    const [second, third] = [network.open(ben.profile), network.open(ben.profile)]
    network.run(2 * AWAY_MS)
    expect(standings(anna, ben, second)).toEqual(["joined", "joined", "otherTab"])
    third.leave()
    expect(ben.profile.seat).toBeDefined()
    ben.close()
    network.run(2000)
    expect(standings(anna, second)).toEqual(["joined", "joined"])
  })

  it("opens the link again when the guest leaves, and ends it when the inviter does", () => {
    const { network, anna, ben } = joined()
    ben.leave()
    network.run(100)
    expect([anna.standing, anna.events]).toEqual(["reopened", ["BEN left"]])
    const cleo = network.open()
    network.run(100)
    expect([anna.standing, anna.pairing.friendName]).toEqual(["joined", ""])
    const late = network.open(ben.profile)
    expect(network.run(100) && late.standing).toBe("inUse")
    anna.leave()
    network.run(100)
    expect([cleo.standing, cleo.events]).toEqual(["friendLeft", ["ANNA left"]])
  })
})

describe("absence", () => {
  it("is told at once of a hidden tab, which goes on answering though its timers are slow", () => {
    const { network, anna, ben } = joined()
    ben.tickMs = 60_000
    ben.pairing.report({ isAway: true })
    network.run(100)
    expect(anna.standing).toBe("away")
    ben.pairing.report({ isAway: false })
    for (let seconds = 0; seconds < 90; seconds++)
      expect(network.run(1000) && anna.standing).toBe("joined")
  })

  it("notices silence, and outlasts an hour with no relay", () => {
    const { network, anna, ben } = joined()
    for (const { pairing } of [anna, ben]) pairing.report({ isPlaying: true })
    network.run(100).isDown = true
    network.run(AWAY_MS + 100)
    expect(standings(anna, ben)).toEqual(["away", "away"])
    anna.tickMs = ben.tickMs = 60_000
    network.run(3_600_000).isDown = false
    anna.pairing.beat()
    network.run(100)
    expect([...standings(anna, ben), anna.matchLostBy]).toEqual(["joined", "joined", undefined])
  })

  it.each([
    ["anna", "close", 100],
    ["ben", "close", 100],
    ["ben", "crash", AWAY_MS + 1500],
  ])("joins again after %s's %s, and tells both of a lost match", (who, how, withinMs) => {
    const { network, ...both } = joined()
    const [leaver, stayer] = who === "anna" ? [both.anna, both.ben] : [both.ben, both.anna]
    for (const { pairing } of [leaver, stayer]) pairing.report({ isPlaying: true })
    leaver[how]()
    const reloaded = network.open(leaver.profile)
    network.clock.run(withinMs, () => reloaded.standing === "otherTab")
    expect(standings(reloaded, stayer)).toEqual(["joined", "joined"])
    expect([reloaded.matchLostBy, stayer.matchLostBy]).toEqual(["us", "friend"])
  })

  it.each([
    [false, undefined],
    [true, "us"],
  ])(
    "joins again when both reload, and tells of a match if there was one: %s",
    (isPlaying, told) => {
      const { network, anna, ben } = joined()
      for (const visit of [anna, ben]) visit.pairing.report({ isPlaying })
      for (const visit of [anna, ben]) visit.close()
      const again = [network.open(anna.profile), network.open(ben.profile)]
      network.run(1500)
      for (const visit of again)
        expect([visit.standing, visit.matchLostBy]).toEqual(["joined", told])
    },
  )
})

describe("a relay that is not to be trusted", () => {
  /** Hands every recorded message to each of these, whoever it was for. */
  function replay(network, ...visits) {
    for (const { message } of [...network.recorded]) {
      for (const { pairing } of visits) pairing.receive(message)
    }
    network.run(100)
  }

  it("sees no secret, name or content, and no nonce twice", () => {
    const { network, anna } = joined()
    anna.tell("a secret note")
    anna.tell("a secret note")
    const seen = network.recorded.map(({ topic, message }) =>
      Buffer.concat([Buffer.from(topic), message]),
    )
    const secret = Buffer.from(network.secret)
    for (const hidden of ["ANNA", "a secret note", secret, secret.toString("hex")]) {
      expect(Buffer.concat(seen).includes(hidden)).toBe(false)
    }
    const nonces = network.recorded.map(({ message }) => String(message.subarray(0, 24)))
    expect(new Set(nonces).size).toBe(nonces.length)
  })

  it("cannot alter, shorten or make up a message", () => {
    const { network, anna, ben } = joined()
    network.run(100)
    ben.isOnline = false
    anna.tell("up")
    const { message } = network.recorded.at(-1)
    message.forEach((byte, at) => {
      ben.pairing.receive(message.with(at, byte ^ 1))
      ben.pairing.receive(message.subarray(0, at))
    })
    const stranger = new SealedChannel(newFriendLink().bytes)
    expect(
      ben.channel.open(stranger.seal(Buffer.from("x"), ben.channel.visit).message),
    ).toBeUndefined()
    expect(ben.told).toEqual([])
    ben.pairing.receive(message)
    expect(ben.told).toEqual(["up"])
  })

  it("cannot repeat a message, or send it back", () => {
    const { network, anna, ben } = joined()
    anna.tell("up")
    ben.tell("down")
    replay(network.run(100), anna, ben)
    expect([anna.told, ben.told]).toEqual([["down"], ["up"]])

    const alone = new Network()
    const inviter = alone.invite()
    replay(alone.run(3000), inviter)
    expect(inviter.standing).toBe("waiting")
  })

  it("cannot make a friend seem there, before or after a reload of either", () => {
    const { network, anna, ben } = joined()
    ben.tell("down")
    network.run(3000)
    ben.close()
    replay(network.run(100), anna)
    expect([anna.standing, anna.told]).toEqual(["away", ["down"]])

    anna.close()
    const reloaded = network.open(anna.profile)
    const newcomer = network.open()
    newcomer.isOnline = reloaded.isOnline = false
    replay(network, reloaded)
    replay(network, newcomer)
    expect([...standings(reloaded, newcomer), ...reloaded.told, ...newcomer.told]).toEqual([
      "away",
      "waiting",
    ])
  })

  it("cannot part two with an old goodbye", () => {
    const { network, anna, ben } = joined()
    ben.leave()
    const again = network.run(100).open(ben.profile)
    replay(network.run(100), anna, again)
    expect([...standings(anna, again), ...anna.events]).toEqual(["joined", "joined", "BEN left"])
  })
})
