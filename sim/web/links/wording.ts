import type { LinkState } from "../../friend/friend-link"

export const NO_RELAY =
  "This page has no relay, which two pages need to find each other. If the page is yours, start " +
  'one with "brick relay" or use any MQTT broker, set "relay" in devicescript.json to its ' +
  'address, and build again. On one network, "brick play --share" does it all.'

export interface Situation {
  state: LinkState
  /** The friend's name, or "" if they have not logged in. */
  friend: string
  isInviter: boolean
  isLoggedIn: boolean
  relay: URL
}

/** Where things stand, and then what to do. */
export function describe(situation: Situation): [string, string] {
  const { state, friend, isInviter, relay } = situation
  const who = friend || "Your friend"
  switch (state) {
    case "connecting":
      return ["Connecting…", ""]
    case "waiting":
      return [
        "Waiting for your friend.",
        isInviter ? "Keep this page open." : "The page that made this link must be open.",
      ]
    case "joined":
      return [`Joined with ${friend || "your friend"}.`, nextStep(situation)]
    case "away":
      return [`${who} is away.`, "A match waits for you both."]
    case "reconnecting":
      return ["Reconnecting…", "A match waits for you both."]
    case "unreachable":
      return ["The relay cannot be reached.", remedy(relay)]
    case "otherTab":
      return ["This link is in use in another of your tabs.", "Close that tab to play in this one."]
    case "inUse":
      return ["This link is in use.", "It joins only two. Ask for a link of your own."]
    case "friendLeft":
      return [`${who} has left.`, "To play again, one of you sends a new link."]
  }
}

function nextStep({ friend, isLoggedIn }: Situation): string {
  if (!isLoggedIn) return "Log in, or select Play as guest."
  return friend ? "Pick a game for two." : "They have yet to log in."
}

function remedy({ protocol, host, hostname }: URL): string {
  return location.protocol === "https:" && protocol === "ws:" && !isLoopback(hostname)
    ? 'A page on https needs a wss:// address as "relay" in devicescript.json.'
    : `Check your connection, or ask whoever runs ${host}. This page keeps trying.`
}

export function isLoopback(hostname: string): boolean {
  return /^(localhost|127\.[\d.]+|\[::1\])$/.test(hostname)
}
