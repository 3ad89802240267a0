import { expect, test } from "vitest"
import { Random } from "../../src/core/random"
import { twoAtHome, twoPlaying } from "../support/linked"

const FAULTS = { loss: 0.1, duplicates: 0.05, delayMs: 60 }

/** Both players press all the time, in their turn or not, and now and then pause. */
function playOut({ anna, ben, keys }, nextKeys: (random: Random) => string) {
  const random = new Random(5)
  for (let moves = 0; !anna.shows("REMATCH>") && !ben.shows("REMATCH>"); moves++) {
    if (moves === 3000) throw new Error(`no end on\n${anna.frame}\n${ben.frame}`)
    const who = random.below(2) ? "2:" : ""
    if (moves % 40 === 20) {
      keys(`${who}hold:up wait:10 ${who}down ${who}release:up wait:2500`)
      if (anna.shows("Paused")) keys("left 2:left wait:2000")
    }
    keys(nextKeys(random).replace(/\b(?=up|down|left|right)/g, who))
  }
  keys("wait:3000")
}

function expectTheSame({ anna, ben }) {
  expect(anna.trace.length).toBeGreaterThan(10)
  expect(ben.trace).toEqual(anna.trace)
  const results = [anna, ben].map((one) =>
    ["You win!", "You lose", "Draw"].find((text) => one.shows(text)),
  )
  expect(["You lose,You win!", "Draw,Draw"]).toContain(results.sort().join())
  expect(Math.max(anna.longestSlice, ben.longestSlice)).toBeLessThanOrEqual(4000)
}

test("Mancala is played to its end over a bad link, and the other player starts the rematch", () => {
  const pair = twoPlaying("Mancala", { faults: FAULTS })
  playOut(pair, (random) => `${random.below(3) ? "right" : "left"} wait:60 up wait:200`)
  expectTheSame(pair)
  pair.keys("right 2:right wait:2500")
  expect([pair.anna.shows("THINKING"), pair.ben.shows("PICK")]).toEqual([true, true])
})

test("each player of Mancala has their own pits at the bottom", () => {
  const { anna, ben, keys } = twoPlaying("Mancala")
  keys("wait:1200 up wait:2000")
  const counts = (handheld, y) => handheld.frame.crop(13, y, 57, 5)
  const annasMove = [counts(anna, 36), counts(ben, 1)]
  keys("2:up wait:2000")
  expect([counts(ben, 36), counts(anna, 1)]).toEqual(annasMove)
})

test("Pairs is played to its end over a bad link", () => {
  const pair = twoPlaying("Pairs", { faults: FAULTS })
  playOut(pair, (random) => {
    const { cards, matched, showing } = pair.anna.trace.at(-1)
    const cursor = pair.anna.calls.at(-1).state[2]
    const hidden = cards.flatMap((_, place) =>
      [...matched, ...showing].includes(place) ? [] : [place],
    )
    const partner = hidden.find((place) => cards[place] === cards[showing[0]])
    const wanted =
      (random.below(3) ? partner : undefined) ?? hidden[random.below(hidden.length || 1)] ?? 0
    return `${"right ".repeat((wanted - cursor + 20) % 20)} up wait:500`
  })
  expectTheSame(pair)
})

test("an invitation names Duel's Team, and not the way that the caller plays Pairs alone", () => {
  const invitation = (title: string, option: string) => {
    const { anna, ben } = twoAtHome()
    anna.pick(title).pick(option).pick("Play by link")
    return ben.sees("ACCEPT")
  }
  expect(invitation("Duel", "Mode: Duel").shows("Mode: Team")).toBe(true)
  expect(invitation("Pairs", "Alone: Calm").shows("Alone")).toBe(false)
})
