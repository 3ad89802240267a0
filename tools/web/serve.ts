import type { Server } from "node:http"
import open from "open"
import type { WebSocket } from "ws"
import type { BuildStatus } from "../../sim/served/live-reload"
import { loadBoard } from "../boards/load"
import { writeCheckoutFiles } from "../build/checkout-files"
import { describeFailure } from "../build/failure"
import { buildSimulator, type BuiltProgram } from "../build/program"
import { printWarnings } from "../build/warnings"
import { ifWritable } from "../files"
import { authorityOf, listen, LOOPBACK, PortError } from "../listen"
import type { Project } from "../project"
import { Relay } from "../relay/relay"
import { bundle } from "./bundle"
import { meterVm, withBoardFacts } from "./metered-page"
import { buildPage } from "./page"
import { PageServer, RELAY_PATH } from "./server"
import { addressesOf, describeSharing, isEveryAddress, SharedServer } from "./share"
import { buildOnChange } from "./watch"

/** Browsers keep saves by port, so the same one is tried first every time. */
export const USUAL_PORT = 8448
/** Time for open pages to fetch a new build, which other work would delay. */
const RELOAD_MS = 500

export interface ServeOptions {
  port?: number
  opensBrowser: boolean
  /** Serves the local network, on this address, and not this computer alone. */
  sharedOn?: string
}

/** Serves the page and a relay until the process is ended, and rebuilds whenever a source is saved. */
export async function servePage(
  load: () => Project,
  { port, opensBrowser, sharedOn }: ServeOptions,
): Promise<void> {
  const project = load()
  const addresses = sharedOn ? addressesOf(sharedOn) : []
  const server = sharedOn
    ? new SharedServer()
    : new PageServer((await bundle("sim/served/live-reload.ts")).text)
  const announce = server instanceof PageServer ? announcer(server) : () => {}
  const host = sharedOn ?? LOOPBACK
  const listeningOn = await listenOnAny(server.http, host, port)
  server.relay = await Relay.start()
  const urlAt = (address: string): string => `http://${authorityOf(address, listeningOn)}/`
  // The browser keeps saves by address, so this computer goes on using loopback where it can.
  const url = urlAt(isEveryAddress(host) ? LOOPBACK : host)
  const sharedAt = addresses.map(urlAt)
  let started = false
  let afterwards: NodeJS.Timeout | undefined

  await buildOnChange(project, async (follow) => {
    clearTimeout(afterwards)
    try {
      const current = load()
      await follow(current)
      if (!started) ifWritable(() => writeCheckoutFiles(current))
      const [program, board] = await Promise.all([
        buildSimulator(current),
        loadBoard(current.board),
      ])
      const facts = { ...current, relay: RELAY_PATH, sharedAt: sharedAt[0] }
      // The meter is for the author, and not for those whom the page is shared with.
      const page = await buildPage(program, facts, sharedOn ? undefined : meterVm())
      server.show(sharedOn ? page : withBoardFacts(page, program, board))
      announce()
      if (started) console.log("Rebuilt.")
      afterwards = setTimeout(() => tidyUp(current, program), started ? RELOAD_MS : 0)
    } catch (error) {
      const message = describeFailure(error)
      console.error(`brick: ${message}`)
      announce(message)
    }
  })

  started = true
  const sharing = sharedOn ? `${describeSharing(sharedAt)}\n` : ""
  console.log(`Pocket Brick is at ${url}\n${sharing}Save a source to rebuild it. Ctrl+C stops.`)
  if (port === undefined && listeningOn !== USUAL_PORT) {
    console.log(`Port ${USUAL_PORT} is in use, and the browser keeps other saves for this one.`)
  }
  // With no browser to open, the address above is all that is needed.
  if (opensBrowser) (await open(url).catch(() => undefined))?.on("error", () => {})
}

function tidyUp(project: Project, program: BuiltProgram): void {
  try {
    printWarnings(project, program)
    ifWritable(() => writeCheckoutFiles(project))
  } catch (error) {
    console.error(`brick: ${describeFailure(error)}`)
  }
}

/** Tells open pages of each build. After an error, the last good page stays playable behind it. */
function announcer(server: PageServer): (error?: string) => void {
  const sockets = new Set<WebSocket>()
  let status: BuildStatus | undefined
  server.onSocket = (socket) => {
    sockets.add(socket.on("close", () => sockets.delete(socket)))
    if (status) socket.send(JSON.stringify(status))
  }
  return (error) => {
    status = { page: server.stamp, error }
    for (const socket of sockets) socket.send(JSON.stringify(status))
  }
}

/** Returns the port. With none given, any free one stands in for the usual one. */
async function listenOnAny(server: Server, host: string, port?: number): Promise<number> {
  try {
    return await listen(server, port ?? USUAL_PORT, host)
  } catch (error) {
    if (port === undefined && error instanceof PortError) return listen(server, 0, host)
    throw error
  }
}
