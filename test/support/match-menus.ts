import { atHome } from "./handheld"

// All that the tests of the relay know of a game's menus. Left alone, a round of it soon ends.

export const ROUND_OVER = "REMATCH"

/** From the home screen's first item. */
export function callForMatch(handheld) {
  handheld.pick("Duel").pick("Play by link")
}

/** The same presses, as a script for a browser's tab. */
export function keysToCall() {
  const keys = []
  callForMatch(atHome().on("buttons", ({ buttons, down }) => down && keys.push(buttons[0])))
  return keys.join(" ")
}

export const OTHER_MATCHES = [
  [
    "a team",
    (handheld) => handheld.pick("Duel").pick("Mode: Duel").pick("Team").pick("Play by link"),
  ],
  ["Mancala", (handheld) => handheld.pick("Mancala").pick("Play by link")],
  ["Pairs", (handheld) => handheld.pick("Pairs").pick("Play by link")],
] as const
