// What the commands that run a server share: --port, --host, and what can go wrong with them.
import { once } from "node:events"
import { type AddressInfo, isIP, isIPv6, type Server } from "node:net"
import { quote, UserError } from "../lib/errors"

export const LOOPBACK = "127.0.0.1"

const MAX_PORT = 65535

/** The port is taken, or is for root alone. */
export class PortError extends UserError {}

export function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= MAX_PORT) return Number(text)
  throw new UserError(`--port: ${quote(text)} is no port. Use a whole number up to ${MAX_PORT}.`)
}

export function parseHost(text: string): string {
  const host = text === "localhost" ? LOOPBACK : text.replace(/^\[(.*)\]$/, "$1")
  if (isIP(host)) return host
  throw new UserError(
    `--host: ${quote(text)} is no IP address. Give one of this computer's, or 0.0.0.0 for all.`,
  )
}

/** A host and port as an address writes them. */
export function authorityOf(host: string, port: number): string {
  return `${isIPv6(host) ? `[${host}]` : host}:${port}`
}

/** Returns the port, which for 0 is any free one. */
export async function listen(server: Server, port: number, host: string): Promise<number> {
  try {
    await once(server.listen(port, host), "listening")
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException
    if (["EADDRNOTAVAIL", "EAFNOSUPPORT", "EINVAL"].includes(code)) {
      throw new UserError(`--host: ${host} is not this computer's. Give one of its own addresses.`)
    }
    if (code !== "EADDRINUSE" && code !== "EACCES") throw error
    const cause = code === "EACCES" ? "is not open to you" : "is in use"
    throw new PortError(`--port: ${port} ${cause}. Choose another, or 0 for any.`)
  }
  return (server.address() as AddressInfo).port
}
