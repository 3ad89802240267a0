import { createServer, type IncomingMessage, type ServerResponse } from "node:http"
import { type WebSocket, WebSocketServer } from "ws"

export const HOST = "127.0.0.1"

const EMPTY_PAGE = '<!doctype html><html lang="en"><title>Pocket Brick</title><body></body></html>'

/** Serves the latest page with a script of the server's own, which connects back by a WebSocket. */
export class PageServer {
  readonly http = createServer((request, response) => this.answer(request, response))
  /** Changes with the page. A time rather than a count, so that it also differs after a restart. */
  stamp = 0
  onSocket: (socket: WebSocket, pageStamp: number) => void = () => {}
  /** Answers a POST from a program on this computer, if there is anything to post to. */
  onPost?: () => Promise<string>
  private page = EMPTY_PAGE

  constructor(private readonly script: string) {
    new WebSocketServer({
      server: this.http,
      path: "/socket",
      verifyClient: ({ req }: { req: IncomingMessage }) => isFromOurPage(req),
    })
      // Whoever listens hears of the same errors from the HTTP server.
      .on("error", () => {})
      .on("connection", (socket, { url = "" }) => {
        socket.on("error", () => socket.terminate())
        this.onSocket(socket, Number(new URLSearchParams(url.split("?")[1]).get("page")))
      })
  }

  show(page: string): void {
    if (page !== this.page) this.stamp = Date.now()
    this.page = page
  }

  private answer(request: IncomingMessage, response: ServerResponse): void {
    const send = (code: number, type: string, body: string): unknown =>
      response
        .writeHead(code, { "content-type": `${type}; charset=utf-8`, "cache-control": "no-store" })
        .end(body)
    const [path] = (request.url ?? "").split("?")
    if (!isFromOurPage(request)) {
      send(403, "text/plain", `Open http://${HOST}:${request.socket.localPort}/ instead.\n`)
    } else if (request.method === "POST" && this.onPost) {
      void this.onPost().then((body) => send(200, "application/json", body))
    } else if (path === "/" || path === "/index.html") {
      // Before the page's own script, so that it misses none of its events.
      const script = `<script type="module" data-page="${this.stamp}">${this.script}</script>`
      const at = this.page.search(/<script|<\/body>/)
      send(200, "text/html", this.page.slice(0, at) + script + this.page.slice(at))
    } else send(404, "text/plain", "There is only the page, at /.\n")
  }
}

/** Another site could connect to this address, or point a name of its own at it. */
function isFromOurPage({ headers: { host = "", origin } }: IncomingMessage): boolean {
  const isLoopback = /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host)
  return isLoopback && (origin === undefined || origin === `http://${host}`)
}
