import { once } from "node:events"
import { createServer, type IncomingMessage, type ServerResponse } from "node:http"
import type { AddressInfo } from "node:net"
import { UserError } from "../../sim/errors"
import type { BuildStatus } from "../../sim/web/live-reload"
import { bundle } from "./bundle"

const HOST = "127.0.0.1"
/** Browsers keep saves by port, so the same one is tried first every time. */
export const USUAL_PORT = 8448

const EMPTY_PAGE = '<!doctype html><html lang="en"><title>Pocket Brick</title><body></body></html>'

/** Serves the latest page on loopback, and tells open pages of each build. */
export class PageServer {
  private readonly server = createServer((request, response) => this.answer(request, response))
  private readonly listeners = new Set<ServerResponse>()
  private page = EMPTY_PAGE
  private status: BuildStatus = { page: 0 }
  private reloader = ""

  /** Returns the port. With none given, any free one stands in for the usual one. */
  async listen(port?: number): Promise<number> {
    this.reloader ||= (await bundle("live-reload.ts")).text
    try {
      await once(this.server.listen(port ?? USUAL_PORT, HOST), "listening")
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException
      if (code !== "EADDRINUSE" && code !== "EACCES") throw error
      if (port === undefined) return this.listen(0)
      const cause = code === "EACCES" ? "is not open to you" : "is in use"
      throw new UserError(`--port: ${port} ${cause}. Choose another, or leave the option out.`)
    }
    return (this.server.address() as AddressInfo).port
  }

  get url(): string {
    return `http://${HOST}:${(this.server.address() as AddressInfo).port}/`
  }

  showPage(page: string): void {
    // A time rather than a count, so that a page left open also reloads after a restart.
    const stamp = page === this.page ? this.status.page : Date.now()
    this.page = page
    this.announce({ page: stamp })
  }

  /** The last good page stays playable behind the error. */
  showError(error: string): void {
    this.announce({ page: this.status.page, error })
  }

  private announce(status: BuildStatus): void {
    this.status = status
    for (const listener of this.listeners) this.tell(listener)
  }

  private tell(listener: ServerResponse): void {
    listener.write(`data: ${JSON.stringify(this.status)}\n\n`)
  }

  private answer({ url = "", headers }: IncomingMessage, response: ServerResponse): void {
    const begin = (code: number, type: string): ServerResponse =>
      response.writeHead(code, {
        "content-type": `${type}; charset=utf-8`,
        "cache-control": "no-store",
      })
    const [path] = url.split("?")
    // Another site could point a name of its own at this address, and read the page through it.
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(headers.host ?? "")) {
      begin(403, "text/plain").end(`Open ${this.url} instead.\n`)
    } else if (path === "/" || path === "/index.html") {
      const script = `<script type="module" data-page="${this.status.page}">${this.reloader}</script>`
      const end = this.page.lastIndexOf("</body>")
      begin(200, "text/html").end(this.page.slice(0, end) + script + this.page.slice(end))
    } else if (path === "/builds") {
      this.listeners.add(begin(200, "text/event-stream"))
      response.on("close", () => this.listeners.delete(response))
      this.tell(response)
    } else begin(404, "text/plain").end("There is only the page, at /.\n")
  }
}
