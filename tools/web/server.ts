import { createHash } from "node:crypto"
import { createServer, type IncomingMessage, type ServerResponse } from "node:http"
import type { Duplex } from "node:stream"
import { type WebSocket, WebSocketServer } from "ws"
import { LOOPBACK } from "../listen"
import type { Relay } from "../relay/relay"

export const RELAY_PATH = "/relay"
const EMPTY_PAGE = '<!doctype html><html lang="en"><title>Pocket Brick</title><body></body></html>'

/** Serves the latest page with a script of the server's own, which connects back by a WebSocket. */
export class PageServer {
  readonly http = createServer((request, response) => this.answer(request, response))
  /** A hash of the page, so that a restart which changes nothing ends no match with a reload. */
  stamp = 0
  onSocket: (socket: WebSocket, pageStamp: number) => void = () => {}
  /** Answers a POST from a program on this computer, if there is anything to post to. */
  onPost?: () => Promise<string>
  relay?: Relay
  private page = EMPTY_PAGE

  constructor(private readonly script: string) {
    const sockets = new WebSocketServer({ noServer: true, path: "/socket" })
    this.http.on("upgrade", (request, stream, head) => {
      if (!isFromOurPage(request)) return refuseUpgrade(stream)
      if (this.relay && pathOf(request) === RELAY_PATH) {
        return this.relay.upgrade(request, stream, head)
      }
      sockets.handleUpgrade(request, stream, head, (socket, { url = "" }) => {
        socket.on("error", () => socket.terminate())
        this.onSocket(socket, Number(new URLSearchParams(url.split("?")[1]).get("page")))
      })
    })
  }

  show(page: string): void {
    this.stamp = createHash("sha256").update(page).digest().readUInt32BE()
    this.page = page
  }

  private answer(request: IncomingMessage, response: ServerResponse): void {
    if (!isFromOurPage(request)) {
      const url = `http://${LOOPBACK}:${request.socket.localPort}/`
      send(response, 403, "text/plain", `Open ${url} instead.\n`)
    } else if (request.method === "POST" && this.onPost) {
      void this.onPost().then((body) => send(response, 200, "application/json", body))
    } else {
      // Before the page's own script, so that it misses none of its events.
      const script = `<script type="module" data-page="${this.stamp}">${this.script}</script>`
      const at = this.page.search(/<script|<\/body>/)
      answerWithPage(request, response, this.page.slice(0, at) + script + this.page.slice(at))
    }
  }
}

export function answerWithPage(
  request: IncomingMessage,
  response: ServerResponse,
  page: string,
): void {
  if (["/", "/index.html"].includes(pathOf(request))) send(response, 200, "text/html", page)
  else send(response, 404, "text/plain", "There is only the page, at /.\n")
}

export function pathOf({ url = "" }: IncomingMessage): string {
  return url.split("?")[0]
}

export function refuseUpgrade(stream: Duplex): void {
  stream.on("error", () => {})
  stream.end("HTTP/1.1 401 Unauthorized\r\nConnection: close\r\n\r\n", () => stream.destroy())
}

/** Another site's page could connect to this address. A program that is no browser names no origin. */
export function isSameOrigin({ headers: { host, origin } }: IncomingMessage): boolean {
  return origin === undefined || origin === `http://${host}`
}

/** Another site could also point a name of its own at this address. */
function isFromOurPage(request: IncomingMessage): boolean {
  return (
    /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host ?? "") && isSameOrigin(request)
  )
}

function send(response: ServerResponse, code: number, type: string, body: string): void {
  response
    .writeHead(code, { "content-type": `${type}; charset=utf-8`, "cache-control": "no-store" })
    .end(body)
}
