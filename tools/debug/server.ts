import { once } from "node:events"
import { createServer, type Socket } from "node:net"
import { CLOSED } from "../../sim/debug/protocol"
import { writeCheckoutFiles } from "../build/checkout-files"
import { describeFailure } from "../build/failure"
import { buildSimulator } from "../build/program"
import { meteredVmBinary } from "../build/vm-binary"
import { projectWarnings } from "../build/warnings"
import { LOOPBACK } from "../listen"
import { loadProject } from "../project"
import { bundle } from "../web/bundle"
import { buildPage } from "../web/page"
import { PageServer } from "../web/server"
import { Refusal } from "./adapter"
import { DebugBuild } from "./build"
import { PageLink } from "./page-link"
import { Session } from "./session"

export interface BuildReport {
  error?: string
  warnings?: string[]
}

/** An editor connects as soon as the build is reported. One that was cancelled never does. */
const EDITOR_WAIT_MS = 60_000

/** Serves one editor's session, and its page, on one port. */
export class DebugServer {
  onFinished: () => void = () => {}
  private readonly listener = createServer((socket) => this.sort(socket))
  private readonly link: PageLink
  private latest?: DebugBuild
  private hasSession = false
  private giveUp?: NodeJS.Timeout

  private constructor(
    private readonly folder: string,
    private readonly port: number,
    private readonly pages: PageServer,
  ) {
    this.link = new PageLink(`http://${LOOPBACK}:${port}/`)
    pages.onPost = async () => JSON.stringify(await this.build())
    pages.onSocket = (socket, stamp) => {
      if (stamp !== pages.stamp) socket.close(CLOSED.forNewBuild)
      else if (this.hasSession) this.link.connect(socket)
      else socket.close()
    }
  }

  static async listen(folder: string, port: number): Promise<DebugServer> {
    const pages = new PageServer((await bundle("sim/served/debugger.ts")).text)
    const server = new DebugServer(folder, port, pages)
    await once(server.listener.listen(port, LOOPBACK), "listening")
    return server
  }

  async build(): Promise<BuildReport> {
    const report = await this.buildOrThrow().then(
      ({ program }) => ({ warnings: projectWarnings(loadProject(this.folder), program) }),
      (error: unknown) => ({ error: describeFailure(error) }),
    )
    clearTimeout(this.giveUp)
    if (!this.hasSession) this.giveUp = setTimeout(() => this.finish(), EDITOR_WAIT_MS)
    return report
  }

  private async buildOrThrow(): Promise<DebugBuild> {
    const project = loadProject(this.folder)
    writeCheckoutFiles(project)
    const program = await buildSimulator(project)
    this.pages.show(await buildPage(program, project, meteredVmBinary()))
    return (this.latest = new DebugBuild(program, project))
  }

  /** An editor's first words are a header, where a browser's are a request. */
  private sort(socket: Socket): void {
    socket.on("error", () => socket.destroy())
    socket.once("data", (first: Buffer) => {
      socket.pause().unshift(first)
      if (first.toString().startsWith("Content-")) this.meetEditor(socket)
      else this.pages.http.emit("connection", socket)
      socket.resume()
    })
  }

  private meetEditor(socket: Socket): void {
    if (this.hasSession || !this.latest) {
      const refusal = new Refusal("Another window is debugging the handheld. Stop it there first.")
      return refusal.on("error", () => {}).start(socket, socket)
    }
    this.hasSession = true
    clearTimeout(this.giveUp)
    const session = new Session(this.link, this.latest, () => this.buildOrThrow())
    session.on("error", () => socket.destroy()).start(socket, socket)
    socket.on("close", () => this.finish())
  }

  private finish(): void {
    this.link.close()
    this.listener.close()
    this.onFinished()
  }
}
