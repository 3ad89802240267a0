import * as ds from "@devicescript/core"

/**
 * Offers Jacdac services to other devices. This is the little of @devicescript/server that the
 * handheld needs, in a tenth of the code.
 */

interface ServerNatives {
  _onServerPacket(packet: ds.Packet): Promise<void>
  _serverSend(serviceIndex: number, packet: ds.Packet): Promise<void>
}

/** Takes a command for one service, and may return the report that answers it. */
export type ServiceHandler = (command: ds.Packet) => ds.Packet

const ANNOUNCE_MS = 500
const STEADY = 15
/** Each report waits its turn in a fiber, so answering all of a flood would use up the heap. */
const MAX_WAITING_REPORTS = 4

/** Flags, packet count and a reserved byte, then the class of each service. */
const announcement = [0, 0, 0]
/** By service index, where 0 is the control service. */
const handlers: ServiceHandler[] = [undefined]
let announcer: ds.Fiber
let waitingReports = 0

/** Starts a service, and returns its index. */
export function offerService(spec: ds.ServiceSpec, handler: ServiceHandler): number {
  if (handlers.length === 1) {
    ;(ds as unknown as ServerNatives)._onServerPacket = answer
    startAnnouncing()
  }
  announcement.push(spec.classIdentifier)
  return handlers.push(handler) - 1
}

export function startAnnouncing(): void {
  announcer = announce.start()
}

export function stopAnnouncing(): void {
  announcer?.terminate()
}

async function answer(command: ds.Packet): Promise<void> {
  // For a frame to service 255, the VM hands over no packet.
  const report = command && handlers[command.serviceIndex]?.(command)
  if (!report || waitingReports === MAX_WAITING_REPORTS) return
  waitingReports += 1
  await (ds as unknown as ServerNatives)._serverSend(command.serviceIndex, report)
  waitingReports -= 1
}

async function announce(): Promise<void> {
  const spec = ds.Control.spec.lookup("announce").response
  while (true) {
    // Others take a count that falls for a restart.
    announcement[0] = Math.min(announcement[0] + 1, STEADY)
    await (ds as unknown as ServerNatives)._serverSend(0, spec.encode(announcement))
    await ds.sleep(ANNOUNCE_MS)
  }
}
