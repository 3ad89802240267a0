import { once } from "node:events"
import { get } from "node:http"
import { createServer } from "node:net"
import { expect, it, onTestFinished } from "vitest"
import { WebSocket } from "ws"
import { PACKAGE_ROOT } from "../../../tools/paths"
import { brick, expectRefusal, scratchFolder } from "../../support/brick"
import { servePage } from "../../support/programs"
import { Client } from "../../support/relay"

it("serves the page and nothing else, on loopback and under its own name only", async () => {
  const url = await servePage(PACKAGE_ROOT, { cwd: scratchFolder() })
  expect(new URL(url).hostname).toBe("127.0.0.1")
  expect(await (await fetch(url)).text()).toContain("<title>Pocket Brick</title>")
  expect((await fetch(`${url}package.json`)).status).toBe(404)
  const [response] = await once(get(url, { headers: { host: "example.test" } }), "response")
  expect(response.resume().statusCode).toBe(403)
  const socket = new WebSocket(`${url}socket`, { origin: "http://example.test" })
  await expect(once(socket, "open")).rejects.toThrow("401")
  expect(await (await Client.connect(`${url}relay`)).subscribe("a")).toEqual([true])
  const foreign = { origin: "http://example.test" }
  await expect(Client.connect(`${url}relay`, {}, foreign)).rejects.toThrow("401")
})

it("refuses a port that is taken", async () => {
  const taken = createServer().listen(0, "127.0.0.1")
  onTestFinished(() => void taken.close())
  await once(taken, "listening")
  const { port } = taken.address() as { port: number }
  expectRefusal(await brick(["play", "--no-open", "--port", `${port}`]), `${port} is in use`)
})

it.each([
  [["--port", "80x"], '"80x" is no port'],
  [["--port", "65536"], '"65536" is no port'],
  [["--saves", "x.json"], "--saves needs --terminal"],
  [["--self-test"], "--self-test needs --terminal"],
  [["--host", "127.0.0.1"], "--host needs --share"],
  [["--share", "--host", "my laptop"], '"my laptop" is no IP address'],
  [["--terminal"], "this needs a terminal"],
])("refuses brick play %j", async (args, cause) => {
  expectRefusal(await brick(["play", "--no-open", ...args]), cause)
})
