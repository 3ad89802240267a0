import type { IncomingMessage } from "node:http"
import type { Duplex } from "node:stream"
import type { Aedes } from "aedes"
import { type WebSocket, WebSocketServer } from "ws"
import { createBroker } from "./broker"
import { Connection } from "./connection"
import { LIMITS, type Limits } from "./limits"

const THIS_COMPUTER = /^((::ffff:)?127\.0\.0\.1|::1)$/
/** A client may put many packets in one WebSocket message. */
const PACKETS_A_MESSAGE = 16
const BUSY = 503

/** MQTT over WebSocket, for whichever HTTP server hands it requests to upgrade. */
export class Relay {
  private readonly sockets: WebSocketServer
  /** Where each connection is from. */
  private readonly addresses = new Map<WebSocket, string | undefined>()

  private constructor(
    private readonly broker: Aedes,
    private readonly limits: Limits,
  ) {
    this.sockets = new WebSocketServer({
      noServer: true,
      clientTracking: false,
      maxPayload: PACKETS_A_MESSAGE * limits.packetBytes,
      verifyClient: ({ req }, answer) => answer(this.hasRoomFor(req), BUSY, "The relay is full."),
    })
  }

  static async start(limits: Limits = LIMITS): Promise<Relay> {
    return new Relay(await createBroker(limits), limits)
  }

  upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): void {
    this.sockets.handleUpgrade(request, stream, head, (socket) => {
      this.addresses.set(socket, request.socket.remoteAddress)
      socket.on("close", () => this.addresses.delete(socket))
      this.broker.handle(new Connection(socket, this.limits))
    })
  }

  close(): void {
    for (const socket of this.addresses.keys()) socket.terminate()
    this.broker.close()
  }

  private hasRoomFor({ socket: { remoteAddress = "" } }: IncomingMessage): boolean {
    const { connections, connectionsAnAddress } = this.limits
    if (this.addresses.size >= connections) return false
    if (THIS_COMPUTER.test(remoteAddress)) return true
    const neighbours = [...this.addresses.values()].filter((other) => other === remoteAddress)
    return neighbours.length < connectionsAnAddress
  }
}
