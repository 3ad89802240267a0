import { createServer } from "node:http"
import { authorityOf, listen } from "../listen"
import { describeLimits, LIMITS, type Limits } from "./limits"
import { Relay } from "./relay"

export interface RunningRelay {
  url: string
  close(): void
}

/** Runs a relay with nothing beside it. It takes any path, and pages from any site. */
export async function serveRelay(
  port: number,
  host: string,
  limits: Limits = LIMITS,
): Promise<RunningRelay> {
  const server = createServer((_, response) => {
    response.writeHead(200, { "content-type": "text/plain; charset=utf-8" })
    response.end(`This is a Pocket Brick relay: MQTT over WebSocket.\n${describeLimits(limits)}\n`)
  })
  const url = `ws://${authorityOf(host, await listen(server, port, host))}/`
  const relay = await Relay.start(limits)
  server.on("upgrade", (...upgrade) => relay.upgrade(...upgrade))
  return {
    url,
    close() {
      relay.close()
      server.close()
    },
  }
}
