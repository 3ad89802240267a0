// What the link cable is to the shell.

export { Ending } from "./contract-for-two"
export type { GameForTwo } from "./contract-for-two"

/** The `tell` command of services/link-cable.md. One that came over the cable may be cut short. */
export type Message = [
  version: number,
  kind: number,
  heard: number,
  sender: number,
  receiver: number,
  first: number,
  body: Buffer,
]

/** Sends a message if anyone is there to get it, and returns at once. It may be lost or late. */
export type Cable = (compose: () => Message) => void
