import type { Command } from "commander"
import { LOOPBACK, parseHost, parsePort } from "../listen"
import { describeLimits, LIMITS } from "../relay/limits"
import { serveRelay } from "../relay/serve"

interface RelayOptions {
  port: string
  host: string
}

const USUAL_PORT = "8450"

export function register(program: Command): void {
  program
    .command("relay")
    .description("run a relay, through which two pages play: MQTT over WebSocket")
    .option("--port <number>", "listen on this port; 0 is any", USUAL_PORT)
    .option("--host <address>", "listen on this address; 0.0.0.0 is all", LOOPBACK)
    .addHelpText("after", "\nExamples:\n  brick relay\n  brick relay --host 0.0.0.0 --port 9001")
    .action(relay)
}

async function relay({ port, host }: RelayOptions): Promise<void> {
  const { url } = await serveRelay(parsePort(port), parseHost(host))
  console.log(`The relay is listening at ${url}\n${describeLimits(LIMITS)}\nCtrl+C stops.`)
}
