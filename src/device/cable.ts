import * as ds from "@devicescript/core"
import { Cable, Message } from "../core/link"
import { offerService, ServiceHandler } from "./services"

const TELL = 0x80
/** Time for the saves to be read and the logo shown. */
const START_MS = 400
/** Time for this handheld's own service to be announced. */
const ANNOUNCED_MS = 600

let peer: ds.LinkCable
let isSending = false

/** Tells this handheld from any other, even from one that draws the same random numbers. */
export function serialNumber(): string {
  return ds.deviceIdentifier("self")
}

export function jacdacCable(receive: (message: Message) => void): Cable {
  // Nothing is answered, so a flood cannot use up the sends that tones and saves share.
  function takeCommand(command: ds.Packet): ds.Packet {
    if (command.serviceCommand !== TELL) return undefined
    ds.LinkCable.spec.assign(command)
    receive(command.decode())
    return undefined
  }

  // Others remember a device's first announcement only, and the simulator's screen is about to
  // make it. A board has no such service, and its first picture need not wait behind this one.
  if (ds.isSimulator()) offerService(ds.LinkCable.spec, takeCommand)
  findPeer.start(takeCommand)
  return (compose: () => Message): void => {
    if (peer?.isBound && !isSending) send.start(compose())
  }
}

async function findPeer(takeCommand: ServiceHandler): Promise<void> {
  await ds.sleep(START_MS)
  if (!ds.isSimulator()) offerService(ds.LinkCable.spec, takeCommand)
  await ds.sleep(ANNOUNCED_MS)
  // A role takes any free service, so one role first takes up this handheld's own.
  new ds.LinkCable("cable[app:0]")
  peer = new ds.LinkCable("peer")
}

/** It has a fiber of its own, because a command waits for as long as its role is unbound. */
async function send(message: Message): Promise<void> {
  isSending = true
  await peer.tell(...message)
  isSending = false
}
