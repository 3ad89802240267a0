import { once } from "node:events"
import { readFileSync, writeFileSync } from "node:fs"
import { createServer } from "node:net"
import { join } from "node:path"
import { parse } from "jsonc-parser"
import { expect, it, onTestFinished } from "vitest"
import { WebSocket } from "ws"
import { cString, toHex, viewOf } from "../../lib/bytes"
import { Frame } from "../../sim/host/frame"
import { Controls } from "../../sim/host/controls"
import { packetsOf, toFrame } from "../../lib/jacdac"
import { DEVS_SCRIPT } from "../../tools/build/compiler"
import { PACKAGE_ROOT } from "../../tools/paths"
import { scratchCheckout } from "../support/checkout"
import { atHome } from "../support/handheld"
import { eventually, startNode } from "../support/programs"
import { showsText } from "../../tools/testing/read-screen"

const readJson = (path) => parse(readFileSync(join(PACKAGE_ROOT, path), "utf8"))
const { scripts } = readJson("package.json")
const { configurations } = readJson(".vscode/launch.json")
const extension = configurations.find(({ type }) => type === "devicescript")

const VM_ID = "1989f4eee0ebe206"
const INDEXED_SCREEN = 0x16fa36e5
const GET = 0x1000
const BRIGHTNESS = 0x01
const AFTER_LAST_REPEAT_MS = 200

/** The ports are fixed, and another program's server must not be taken for ours. */
async function expectPortsFree() {
  for (const port of [8081, 8082, 8083]) {
    const server = createServer().listen(port, "127.0.0.1")
    await once(server, "listening").catch(() => {
      throw new Error(`port ${port} is in use. Stop the DeviceScript extension's server first.`)
    })
    await once(server.close(), "close")
  }
}

/** What the extension and its dashboard do on the tools server's WebSocket. */
class Client {
  frame = new Frame()
  /** Each report of the indexed screen, in hex, by command. */
  answers = new Map()
  screen
  announced = new Set()
  private replies = new Map()
  private socket = new WebSocket("ws://127.0.0.1:8081")
  private gamepad = new Controls("c0ffee00c0ffee00", 0, (frame) => {
    // Jacdac devices send each event three times.
    for (const delay of [0, 20, 100]) setTimeout(() => this.socket.send(frame), delay)
  })

  async connect() {
    await once(this.socket, "open")
    const announcer = setInterval(() => this.gamepad.wake(), 500)
    onTestFinished(() => {
      clearInterval(announcer)
      this.socket.close()
    })
    this.socket.on("message", (data: Buffer, isBinary) => {
      if (isBinary) return this.take(new Uint8Array(data))
      const reply = JSON.parse(String(data))
      this.replies.get(reply.seq)?.(reply.data)
    })
    return this
  }

  request(req, data) {
    const seq = this.replies.size + 1
    this.socket.send(JSON.stringify({ req, seq, data }))
    return new Promise((resolve) => this.replies.set(seq, resolve))
  }

  async read(register) {
    const command = GET | register
    this.socket.send(
      toFrame({ ...this.screen, isCommand: true, command, payload: Uint8Array.of() }),
    )
    await eventually(() => this.answers.get(command)).toBeDefined()
    return this.answers.get(command)
  }

  /** A press that follows a release at once counts as chatter, so each edge is left to arrive. */
  async tap(button) {
    for (const isDown of [true, false]) {
      this.gamepad.set([button], isDown)
      this.answers.clear()
      await this.read(BRIGHTNESS)
      await new Promise((resolve) => setTimeout(resolve, AFTER_LAST_REPEAT_MS))
    }
  }

  private take(bytes: Uint8Array) {
    if (bytes[2] === 0xff) {
      // The dashboard takes a picture only for a device and service that it has seen announced.
      const topic = `jd/${this.screen?.serviceIndex}/pixels`
      if (toHex(bytes.subarray(8, 16)) !== this.screen?.device || cString(bytes, 16) !== topic)
        return
      this.frame = new Frame(bytes.slice(17 + topic.length))
      return
    }
    for (const { device, isCommand, serviceIndex, command, payload } of packetsOf(bytes)) {
      if (isCommand) continue
      if (serviceIndex === 0 && command === 0) {
        this.announced.add(device)
        for (let at = 4; at < payload.length; at += 4) {
          const isScreen = viewOf(payload).getUint32(at, true) === INDEXED_SCREEN
          if (isScreen) this.screen = { device, serviceIndex: at / 4 }
        }
      } else if (device === this.screen?.device) this.answers.set(command, toHex(payload))
    }
  }
}

it("has a launch configuration that is npm start", () => {
  const { runtimeExecutable, runtimeArgs } = configurations.find(({ runtimeArgs }) => runtimeArgs)
  expect([runtimeExecutable, ...runtimeArgs]).toEqual(["npm", "start"])
  expect(scripts.prestart).toBe("node bin/install.js")
})

it("plays through devs devtools as the extension drives it, with an edited asset", async () => {
  const root = scratchCheckout()
  const tunes = join(root, "assets/tunes/click.rtttl")
  writeFileSync(tunes, "click:d=4,o=4,b=60:a\n")

  // The task's first half is left out, because the copy shares this checkout's dependencies.
  const task = readJson(".vscode/tasks.json").tasks.find(
    ({ label }) => label === extension.preLaunchTask,
  )
  const [, script] = /^node bin\/install\.js && tsx (\S+)$/.exec(scripts[task.args[1]])
  const generate = startNode(["--import", "tsx", script], { cwd: root })
  expect([await generate.exited, generate.output()]).toEqual([[0, null], ""])
  // 440 Hz is a period of 2,273 microseconds, here for 1,000 ms.
  expect(readFileSync(join(root, "src/generated/tunes.ts"), "utf8")).toContain("hex`e108e803`")

  // Worked out now, since it would hold up the gamepad's messages later.
  const home = String(atHome().frame)

  await expectPortsFree()
  // It listens on loopback, and goes online only to check for updates or to serve its dashboard.
  const tools = startNode([DEVS_SCRIPT, "devtools", "--vscode"], {
    cwd: root,
    env: { NO_UPDATE_NOTIFIER: "1" },
  })
  await eventually(tools.output).toContain("dbgserver")
  let client
  await eventually(async () => (client = await new Client().connect())).toBeDefined()
  onTestFinished(() => client.request("stopVM", {}))

  await client.request("startVM", { deviceId: VM_ID, clearFlash: true })
  await eventually(() => client.announced).toContain(VM_ID)
  const filename = extension.program.replace("${workspaceFolder}/", "")
  const build = await client.request("build", { filename, deployTo: VM_ID })
  expect(build.diagnostics).toEqual([])
  expect(build.deployStatus, tools.output()).toBe("OK")
  const library = join(root, "node_modules/@devicescript/core/src/array.ts")
  expect(readFileSync(library, "utf8")).toMatch(/^\/\/ @ts-nocheck/)

  await eventually(() => showsText(client.frame, "Play as guest")).toBe(true)
  // A dashboard that opens now, on a still screen, asks for these and is then sent the picture.
  client.frame = new Frame()
  const registers = { width: 0x181, height: 0x182, bits: 0x180, palette: 0x80, brightness: 0x01 }
  const answers = {}
  for (const [name, code] of Object.entries(registers)) answers[name] = await client.read(code)
  expect(answers).toEqual({
    width: "5400",
    height: "3000",
    bits: "01",
    palette: "a8c484001e2a1c00",
    brightness: "ff",
  })
  await eventually(() => showsText(client.frame, "Play as guest")).toBe(true)

  await client.tap("right")
  await eventually(() => showsText(client.frame, "Proceed")).toBe(true)
  await client.tap("right")
  await eventually(() => String(client.frame)).toBe(home)
})
