// `brick play --share`: the page and the relay for the local network, and nothing else.
import { createServer } from "node:http"
import { networkInterfaces } from "node:os"
import { styleText } from "node:util"
import { renderUnicodeCompact } from "uqr"
import { UserError } from "../../lib/errors"
import type { Relay } from "../relay/relay"
import { answerWithPage, isSameOrigin, pathOf, refuseUpgrade, RELAY_PATH } from "./server"

export const EVERY_ADDRESS = "0.0.0.0"

/** Homes mostly use the first of these, and containers the last. */
const PRIVATE_NETWORKS = ["192.168.", "10.", "172."]

/** The relay is up before the first build, so a friend may come back before there is a page. */
const NOT_BUILT =
  '<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">' +
  "<title>Pocket Brick</title><p>The page is not built yet. It opens as soon as it is.</p>" +
  "<script>setTimeout(() => location.reload(), 2000)</script></html>"

/** It has none of `PageServer`'s script and socket, which carry build errors with their sources. */
export class SharedServer {
  readonly http = createServer((request, response) => answerWithPage(request, response, this.page))
  relay?: Relay
  private page = NOT_BUILT

  constructor() {
    this.http.on("upgrade", (request, stream, head) => {
      const isForRelay = pathOf(request) === RELAY_PATH && isSameOrigin(request)
      if (isForRelay && this.relay) this.relay.upgrade(request, stream, head)
      else refuseUpgrade(stream)
    })
  }

  show(page: string): void {
    this.page = page
  }
}

export function isEveryAddress(host: string): boolean {
  return host === EVERY_ADDRESS || host === "::"
}

/** The addresses at which others reach a server that listens on `host`, the likeliest first. */
export function addressesOf(host: string, interfaces = networkInterfaces()): string[] {
  if (!isEveryAddress(host)) return [host]
  const rank = (address: string): number =>
    [...PRIVATE_NETWORKS, ""].findIndex((start) => address.startsWith(start))
  const addresses = Object.values(interfaces)
    .flatMap((found) => found ?? [])
    .filter(({ family, internal }) => family === "IPv4" && !internal)
    .map(({ address }) => address)
  if (addresses.length) return addresses.sort((a, b) => rank(a) - rank(b))
  throw new UserError("--share: this computer is on no network. Join one, or leave the option out.")
}

export function describeSharing([url, ...others]: string[]): string {
  // The code is drawn for light ink, and a terminal may have dark.
  const code = renderUnicodeCompact(url, { border: 2 })
    .split("\n")
    .map((line) => styleText(["whiteBright", "bgBlack"], line))
  return [
    `Anyone who can reach ${url} can play there, and use its relay.`,
    ...code,
    ...others.map((other) => `It is also at ${other}`),
  ].join("\n")
}
