import * as ds from "@devicescript/core"
import { Cable, Message } from "../core/link"
import { ignorePackets } from "./roles"
import { offerService } from "./services"

const TELL = 0x80
/** Time for this handheld's own service to be announced. */
const ANNOUNCED_MS = 600

let peer: ds.LinkCable
let isSending = false

/** Tells this handheld from any other, even from one that draws the same random numbers. */
export function serialNumber(): string {
  return ds.deviceIdentifier("self")
}

/** Call it before the program first yields: others remember the first announcement only. */
export function jacdacCable(receive: (message: Message) => void): Cable {
  const spec = ds.LinkCable.spec
  // Nothing is answered, so a flood cannot use up the sends that tones and saves share.
  offerService(spec, (command: ds.Packet): ds.Packet => {
    if (command.serviceCommand !== TELL) return undefined
    spec.assign(command)
    receive(command.decode())
    return undefined
  })
  findPeer.start()
  return (compose: () => Message): void => {
    if (peer?.isBound && !isSending) send.start(compose())
  }
}

/** A role takes any free service, so one role first takes up this handheld's own. */
async function findPeer(): Promise<void> {
  await ds.sleep(ANNOUNCED_MS)
  ignorePackets(new ds.LinkCable("cable[app:0]"))
  peer = new ds.LinkCable("peer")
  ignorePackets(peer)
}

/** It has a fiber of its own, because a command waits for as long as its role is unbound. */
async function send(message: Message): Promise<void> {
  isSending = true
  await peer.tell(...message)
  isSending = false
}
