import { once } from "node:events"
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { createServer } from "node:http"
import type { AddressInfo } from "node:net"
import { tmpdir } from "node:os"
import { extname, join } from "node:path"
import { afterAll, vi } from "vitest"
import { CHIPS } from "../../tools/flash/chips"
import { writeSite } from "../../tools/site/site"
import { project } from "./handheld"

const TYPES = { ".html": "text/html", ".svg": "image/svg+xml", ".txt": "text/plain" }
const PATH = "/someone/my%20brick/"

/** Call it at the top of a file. It returns a function that builds a site, and serves it deep in a path. */
export function siteMaker() {
  const cleanUps = []
  afterAll(() => cleanUps.forEach((cleanUp) => cleanUp()))

  return async (firmware: Record<string, Uint8Array>, board?: string, name?: string) => {
    const root = mkdtempSync(join(tmpdir(), "brick site "))
    const folder = join(root, "dist/site")
    const server = createServer(({ url }, response) => {
      const file = join(folder, decodeURIComponent(url.slice(PATH.length)))
      if (!url.startsWith(PATH) || !existsSync(file)) return response.writeHead(404).end()
      const type = TYPES[extname(file)] ?? "application/octet-stream"
      response.writeHead(200, { "content-type": type }).end(readFileSync(file))
    })
    cleanUps.push(() => (server.close().closeAllConnections(), rmSync(root, { recursive: true })))
    for (const [chip, bytes] of Object.entries(firmware)) {
      writeFileSync(join(root, CHIPS[chip].file), bytes)
    }
    const printed = await printedBy(() =>
      writeSite({ ...project, root, name }, { board, firmware: root }),
    )
    await once(server.listen(0, "127.0.0.1"), "listening")
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}${PATH}`
    return { root, folder, url, printed }
  }
}

export async function printedBy(action: () => Promise<unknown>) {
  const lines = []
  const log = vi.spyOn(console, "log").mockImplementation((line) => lines.push(line))
  await action().finally(() => log.mockRestore())
  return lines.join("\n")
}
