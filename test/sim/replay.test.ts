import { describe, expect, it } from "vitest"
import { toHex, toText } from "../../lib/bytes"
import { Cable } from "../../sim/host/cable"
import { Clock } from "../../sim/host/clock"
import { BUTTONS } from "../../sim/host/controls"
import { jsonRecord, openRecord } from "../../lib/saves/records"
import { buildWarning, formatReplay, MAX_REPLAY_MS, parseReplay } from "../../sim/replays/replay"
import { ReplayPlayer } from "../../sim/replays/replay-player"
import { Random } from "../../src/core/random"
import { open, powerOn, simulator } from "../support/handheld"
import { firmware, Player } from "../support/player"

/** The saves of a handheld whose last player is "B", and who has a passcode. */
function savesOfNamedPlayer() {
  const handheld = powerOn().keys("right").pick("Name:").keys("down right up up right wait:100")
  handheld.pick("Passcode:").keys("up wait:90 down wait:90 left wait:90 left wait:90")
  handheld.pick("Login").keys("right wait:300").pick("Proceed")
  return handheld.saves
}
const playerIn = (saves) => JSON.parse(toText(openRecord("player0", saves.get("player0"))))

describe("a replay", () => {
  it.each(["Tail Bite", "Snake II", "2048", "The Dragon"])(
    "of random play in %s, with pauses, new games and Continue, is frame for frame",
    (title) => {
      const live = new Player(undefined, title.length).pick(title)
      const random = new Random(title.length)
      const continued = new Set()
      for (let recording = 0; recording < 6; recording++) {
        // The last random press may have gone on to the home screen.
        if (!live.shows("New game") && !live.shows("Top scores") && !live.shows("Help"))
          live.pick(title)
        const item = recording % 3 && live.shows("Continue") ? "Continue" : "New game"
        for (let row = 0; row < 8 && !live.shows(item, "inverse"); row++) live.keys("down")
        if (item === "New game" && live.shows("Continue")) live.keys("right down")
        live.run(random.below(700))
        live.keypad.tap("right")
        expect(live.clock.run(1000, () => live.seen.recording)).toBe(true)
        // The first is short, so that it leaves a game to continue.
        for (let press = 0; press < (recording ? 120 : 2) && live.seen.recording; press++) {
          const button = ([...BUTTONS, "away"] as const)[
            random.below(20) ? random.below(4) : 4 + random.below(2)
          ]
          live.keypad.set(button, true)
          live.clock.run(random.below(random.below(8) ? 90 : 900), () => !live.seen.recording)
          live.keypad.set(button, false)
          live.clock.run(random.below(300), () => !live.seen.recording)
        }
        live.catchUp()
        while (live.seen.recording) {
          if (live.shows("Paused")) live.keys("wait:700").pick("Quit")
          else live.keys("pause wait:700")
        }
        continued.add(live.expectSameInReplay().start.continues)
      }
      expect(continued).toEqual(new Set([true, false]))
    },
  )

  it("holds buttons as long as they were held, even one that was down from the menu on", () => {
    const live = new Player().pick("Comet")
    for (const [button, down, ms] of [
      ["right", true, 1600],
      ["up", true, 400],
      ["right", false, 50],
      ["right", true, 700],
      ["up", false, 20],
      ["down", true, 900],
    ] as const) {
      live.keypad.set(button, down)
      live.run(ms)
    }
    expect(live.expectSameInReplay().start.kept).toEqual([0])
  })

  it("shows undo, and the top score that stood at the time", () => {
    const live = new Player().pick("2048").pick("New game")
    live.keys("left up right down ".repeat(12)).keys("pause wait:200").pick("Quit")
    live
      .pick("New game")
      .keys("down right wait:300 left up wait:200 pause wait:200")
      .pick("Undo")
      .keys("down wait:200")
    const replay = live.expectSameInReplay()
    expect(replay.start.score).toBeGreaterThan(0)

    live.keys("pause wait:200").pick("Quit").pick("Continue").keys("left wait:200")
    expect(Object.keys(live.expectSameInReplay().records)).toContain("s02048")
  })

  it("saves as quickly as the game did, whenever the announcements on the bus fall", () => {
    const live = new Player().pick("2048").keys("wait:137").pick("New game")
    for (let pause = 0; pause < 100; pause++) live.keys("pause wait:140 left wait:245")
    live.expectSameInReplay()
  })

  it("has a match against the computer, with its rematch and its pause", () => {
    const live = new Player().pick("Duel").pick("Vs computer")
    live.keys("wait:1300 up wait:4000 right wait:1500 down pause wait:700 right wait:1500")
    expect(live.expectSameInReplay().start.rival).toBe(1)
  })

  it("ends when a call comes in over the cable", () => {
    const clock = new Clock()
    const [live, caller] = [1, 2].map((number) => new Player(undefined, 1, { clock, number }))
    new Cable(live, caller)
    live.pick("2048").pick("New game").keys("left wait:2000 pause wait:300")
    caller.pick("Duel").pick("Play by link").keys("wait:500")
    expect(live.seen.recording).toBe(false)
    expect(live.shows("Paused")).toBe(false)
  })

  it("greets the recorded player in a story", () => {
    const saves = savesOfNamedPlayer()
    const live = new Player(saves).pick("The Dragon").pick("New game").keys("right wait:200")
    expect(live.expectSameInReplay().start.player).toBe(playerIn(saves)[0])
    expect(live.showed(`, ${playerIn(saves)[0]}`)).toBe(true)
  })

  it("has the break reminder, and the dark panel, where they came", () => {
    const live = new Player().pick("Tail Bite")
    for (let minute = 0; minute < 29; minute++) live.keys("down up wait:59000")
    live.pick("New game").keys("wait:90000 up wait:6000 right wait:300")
    expect(live.showed("A break?")).toBe(true)
    live.keys("right wait:200 right wait:200 wait:130000 up wait:200 left wait:500")
    live.expectSameInReplay()
  })

  it("ends with the recording, and holds nothing of a passcode", () => {
    const saves = savesOfNamedPlayer()
    const live = new Player(saves).pick("2048").pick("New game").keys("left pause wait:200")
    live.pick("Quit")
    const before = formatReplay(live.recorder.latest())
    live.keys("left wait:200 left wait:200 left wait:200").pick("Passcode:")
    expect(live.shows("Enter your code")).toBe(true)
    live.keys("up wait:90 down wait:90 left wait:90 left wait:90")

    const file = formatReplay(live.recorder.latest())
    expect(file).toBe(before)
    const [, salt, hash] = playerIn(saves)
    for (const secret of [salt, hash]) expect(file).not.toContain(String(secret))
    expect(Object.keys(JSON.parse(file).records)).toEqual(["prefs"])
  })

  it("starts from a position too long for one record", () => {
    const body = Array.from({ length: 170 }, (_, at) => {
      const y = Math.floor(at / 20)
      return [y % 2 ? 19 - (at % 20) : at % 20, y]
    }).reverse()
    const from = { body, heading: "right", food: [19, 8] }
    const { saves } = open("snake", { from }).keys("pause wait:500")
    const live = new Player(saves).pick("Play as guest").pick("Proceed")
    live.pick("Snake II").pick("Continue").keys("wait:2000")
    expect(JSON.stringify(live.expectSameInReplay().start).length).toBeGreaterThan(231)
  })
})

describe("a replay's file", () => {
  const live = new Player().pick("2048").pick("New game").keys("left up")
  const good = JSON.parse(formatReplay(live.recorder.latest()))
  const changed = (change) => JSON.stringify({ ...good, ...change })

  it.each([
    ["", "is not a Pocket Brick replay"],
    ["null", "is not a Pocket Brick replay"],
    [changed({}).slice(0, -20), "is cut short"],
    [changed({ version: undefined }), 'has no "version"'],
    [changed({ version: 4 }), "is from a newer Pocket Brick"],
    [changed({ presses: [[5, "fire", "down"]] }), 'its "presses"'],
    [changed({ presses: good.presses.toReversed() }), 'its "presses"'],
    [changed({ ms: 1e12 }), 'its "ms"'],
    [changed({ ms: 2 ** 31 - 1 }), '"ms" is 597 hours, and a replay may last 24'],
    [changed({ ms: MAX_REPLAY_MS + 1 }), "is too long"],
    [changed({ records: { prefs: toHex(jsonRecord("prefs", "x")) } }), 'its "records"'],
    [changed({ start: { ...good.start, state: ["x"] } }), 'its "start"'],
    [changed({ records: { player0: "00" } }), 'its "records"'],
    [changed({ records: { prefs: "00".repeat(300) } }), 'its "records"'],
  ])("is refused when it is wrong (%#)", (text, cause) => {
    expect(() => parseReplay(text, "it")).toThrow(cause)
  })

  it("of the first format tells the handheld so, and is written again as it came", () => {
    const replay = parseReplay(changed({ version: 1 }), "it")
    expect([good.version, good.start.format, replay.start.format]).toEqual([3, undefined, 1])
    expect(JSON.parse(formatReplay(replay))).toEqual({ ...good, version: 1 })
  })

  it("of a recording that outlasts the limit stops there, and can be read", () => {
    const player = new Player().pick("2048").pick("New game").keys("left")
    const { presses } = player.recorder.latest()
    player.clock.now += MAX_REPLAY_MS
    player.hold("up")
    const replay = parseReplay(formatReplay(player.recorder.latest()), "it")
    expect([replay.ms, replay.presses]).toEqual([MAX_REPLAY_MS, presses])
  })

  it("says when another build made it", () => {
    expect(buildWarning(good, simulator.bytes, "it")).toBeUndefined()
    expect(buildWarning(good, simulator.bytes.subarray(1), "it")).toContain("another build")
  })

  it.each([
    [{ options: [2] }, "options"],
    [{ options: [-1] }, "options"],
    [{ options: [] }, "options"],
    [{ table: 7 }, "table"],
  ])("with %j is refused before it plays", (start, part) => {
    const replay = { ...good, start: { ...good.start, ...start } }
    expect(() => ReplayPlayer.check(replay, firmware, "it")).toThrow(`does not take its "${part}"`)
  })

  it("names a game that is not built in", () => {
    const replay = { ...good, start: { ...good.start, game: "pong" } }
    expect(() => new ReplayPlayer(replay, firmware).cue()).toThrow('"pong", which is not built in')
  })
})
