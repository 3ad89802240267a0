import { once } from "node:events"
import type { Server } from "node:http"
import type { AddressInfo } from "node:net"
import { isAbsolute } from "node:path"
import open from "open"
import type { WebSocket } from "ws"
import { UserError } from "../../lib/errors"
import type { BuildStatus } from "../../sim/served/live-reload"
import { writeCheckoutFiles } from "../build/checkout-files"
import { describeFailure } from "../build/failure"
import { buildSimulator, type BuiltProgram } from "../build/program"
import { meteredVmBinary } from "../build/vm-binary"
import { printWarnings } from "../build/warnings"
import { ifWritable } from "../files"
import { loadProject, type Project } from "../project"
import { bundle } from "./bundle"
import { buildPage } from "./page"
import { HOST, PageServer } from "./server"
import { buildOnChange } from "./watch"

/** Browsers keep saves by port, so the same one is tried first every time. */
export const USUAL_PORT = 8448
/** Time for open pages to fetch a new build, which other work would delay. */
const RELOAD_MS = 500

/** Serves the page until the process is ended, and rebuilds it whenever a source is saved. */
export async function servePage(
  port: number | undefined,
  opensBrowser: boolean,
  load: () => Project = loadProject,
): Promise<void> {
  const project = load()
  const server = new PageServer((await bundle("sim/served/live-reload.ts")).text)
  const announce = announcer(server)
  const listeningOn = await listen(server.http, port)
  const url = `http://${HOST}:${listeningOn}/`
  let started = false
  let afterwards: NodeJS.Timeout | undefined

  await buildOnChange(project, async (follow) => {
    clearTimeout(afterwards)
    try {
      const current = load()
      await follow(current)
      if (!started) ifWritable(() => writeCheckoutFiles(current))
      const [program] = await Promise.all([buildSimulator(current), checkOwnBoard(current)])
      // The meters let the page warn of a slice that is over budget.
      server.show(await buildPage(program, current, meteredVmBinary()))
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
  console.log(`Pocket Brick is at ${url}\nSave a source to rebuild it. Ctrl+C stops.`)
  if (port === undefined && listeningOn !== USUAL_PORT) {
    console.log(`Port ${USUAL_PORT} is in use, and the browser keeps other saves for this one.`)
  }
  // With no browser to open, the address above is all that is needed.
  if (opensBrowser) (await open(url).catch(() => undefined))?.on("error", () => {})
}

/** The simulator uses no board, but a fault in one's own is best seen when it is saved. */
async function checkOwnBoard({ board }: Project): Promise<void> {
  if (isAbsolute(board)) await (await import("../boards/load")).loadBoard(board)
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
  let status: BuildStatus = { page: server.stamp }
  server.onSocket = (socket) => {
    sockets.add(socket.on("close", () => sockets.delete(socket)))
    socket.send(JSON.stringify(status))
  }
  return (error) => {
    status = { page: server.stamp, error }
    for (const socket of sockets) socket.send(JSON.stringify(status))
  }
}

/** Returns the port. With none given, any free one stands in for the usual one. */
async function listen(server: Server, port?: number): Promise<number> {
  try {
    await once(server.listen(port ?? USUAL_PORT, HOST), "listening")
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException
    if (code !== "EADDRINUSE" && code !== "EACCES") throw error
    if (port === undefined) return listen(server, 0)
    const cause = code === "EACCES" ? "is not open to you" : "is in use"
    throw new UserError(`--port: ${port} ${cause}. Choose another, or leave the option out.`)
  }
  return (server.address() as AddressInfo).port
}
