import { once } from "node:events"
import { gunzipSync } from "node:zlib"
import { expect, it } from "vitest"
import { WebSocket } from "ws"
import { PACKAGE_ROOT } from "../../../tools/paths"
import { addressesOf } from "../../../tools/web/share"
import { scratchFolder } from "../../support/brick"
import { eventually, startNode } from "../../support/programs"
import { Client } from "../../support/relay"

it("shares the page and a relay, prints the address and its code, and shares no more", async () => {
  const args = ["play", "--share", "--host", "127.0.0.1", "--port", "0", "--no-open"]
  const server = startNode([`${PACKAGE_ROOT}/bin/brick.js`, ...args], { cwd: scratchFolder() })
  await eventually(server.output).toContain("Ctrl+C")
  const [url] = /http:\S+/.exec(server.output())
  expect(server.output()).toMatch(/(^.*[█▀▄ ]{29}.*\n){14}/m)

  const page = await (await fetch(url)).text()
  expect(page).toContain(`data-relay="/relay" data-shared-at="${url}"`)
  expect(page).not.toContain("data-page")
  const { debug } = JSON.parse(/id="payload".*?>(.*?)</.exec(page)[1])
  const { sources } = JSON.parse(String(gunzipSync(Buffer.from(debug, "base64"))))
  expect(sources.length).toBeGreaterThan(0)
  expect(sources.map(({ text }) => text.trim()).join("")).toBe("")

  for (const path of ["package.json", "devicescript.json", "src/main.ts", "..%2f..%2fLICENSE"]) {
    expect((await fetch(url + path)).status).toBe(404)
  }
  await expect(once(new WebSocket(`${url}socket`), "open")).rejects.toThrow("401")
  const foreign = { origin: "http://example.test" }
  await expect(Client.connect(`${url}relay`, {}, foreign)).rejects.toThrow("401")
  expect(await (await Client.connect(`${url}relay`)).subscribe("a", "#")).toEqual([true, false])
})

it("offers a home network's address before a container's, and never loopback", () => {
  const at = (address, internal = false, family = "IPv4") =>
    [{ address, internal, family }] as never
  const lo = at("127.0.0.1", true)
  const all = {
    lo,
    docker: at("172.17.0.1"),
    six: at("fe80::1", false, "IPv6"),
    wifi: at("192.168.1.5"),
  }
  expect(addressesOf("0.0.0.0", all)).toEqual(["192.168.1.5", "172.17.0.1"])
  expect(() => addressesOf("0.0.0.0", { lo })).toThrow("is on no network")
})
