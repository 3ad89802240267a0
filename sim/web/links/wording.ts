import type { LinkState } from "../../friend/friend-link"
import type { Pairing } from "../../friend/pairing"
import type { Activity } from "../../friend/stand-in"

export const NO_RELAY =
  "This page has no relay, which two pages need to find each other. If the page is yours, start " +
  'one with "brick relay" or use any MQTT broker, set "relay" in devicescript.json to its ' +
  'address, and build again. On one network, "brick play --share" does it all.'

const MATCH_WAITS = "The match waits for you both."

export interface Situation {
  state: LinkState
  pairing: Pairing
  /** Of this page's handheld. */
  activity: Activity
  relay: URL
}

/** Where things stand, and then what to do. */
export function describe(situation: Situation): [string, string] {
  const { state, pairing, activity, relay } = situation
  const { isInviter } = pairing.seat
  const who = pairing.friendName || "Your friend"
  if (pairing.isWithOwnTab && (state === "joined" || state === "away")) {
    return ["Joined with another of your tabs.", "A friend who opens the link takes its place."]
  }
  switch (state) {
    case "connecting":
      return ["Connecting…", ""]
    case "waiting":
      return [
        "Waiting for your friend.",
        isInviter ? "Keep this page open." : "The page that made this link must be open.",
      ]
    case "joined":
      return [`Joined with ${pairing.friendName || "your friend"}.`, nextStep(situation)]
    case "away":
      return [
        `${who} is away.`,
        activity.isPlaying ? MATCH_WAITS : "Their page is hidden, closed or offline.",
      ]
    case "reconnecting":
      return ["Reconnecting…", activity.isPlaying ? MATCH_WAITS : ""]
    case "unreachable":
      return ["The relay cannot be reached.", remedy(relay)]
    case "otherTab":
      return ["This link is in use in another of your tabs.", "Go back to it, or close it."]
    case "inUse":
      return ["This link is in use.", "It joins only two. Ask for a link of your own."]
    case "reopened":
      return [`${who} has left.`, "Your link is open again."]
    case "friendLeft":
      return [`${who} has left.`, "To play again, one of you sends a new link."]
  }
}

function nextStep({ pairing: { friendName, matchLostBy }, activity }: Situation): string {
  if (matchLostBy) {
    return `${matchLostBy === "us" ? "This" : "Their"} page was reloaded, so the match has ended.`
  }
  if (activity.isPlaying || activity.isCalling) return ""
  if (!activity.name) return "Log in, or select Play as guest."
  return friendName ? "Pick a game, then Play by link." : "They have yet to log in."
}

function remedy({ protocol, host, hostname }: URL): string {
  return location.protocol === "https:" && protocol === "ws:" && !isLoopback(hostname)
    ? 'A page on https needs a wss:// address as "relay" in devicescript.json.'
    : `Check your connection, or ask whoever runs ${host}. This page keeps trying.`
}

export function isLoopback(hostname: string): boolean {
  return /^(localhost|127\.[\d.]+|\[::1\])$/.test(hostname)
}
