import { once } from "node:events"
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs"
import { connect } from "node:net"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { ProtocolServer } from "@vscode/debugadapter/lib/protocol.js"
import { afterAll, beforeEach, expect, it, onTestFinished } from "vitest"
import { WebSocket } from "ws"
import { CLOSED } from "../../../sim/debug/protocol"
import { answer } from "../../../sim/debug/serve-calls"
import { VmDebugger } from "../../../sim/debug/vm-debugger"
import { LiveHandheld } from "../../../sim/host/live-handheld"
import { showsText } from "../../../tools/testing/read-screen"
import { buildSimulator } from "../../../tools/build/program"
import { loadVm } from "../../../tools/build/vm-binary"
import { DebugServer } from "../../../tools/debug/server"
import { loadProject } from "../../../tools/project"
import { freePort, lineOf, PROBE_GAME, writeProbeProject } from "../../support/debugging"
import { eventually } from "../../support/programs"

const root = realpathSync(mkdtempSync(join(tmpdir(), "brick debug ")))
afterAll(() => rmSync(root, { recursive: true }))

let file, port, server, editor, page

/** An editor's end of the Debug Adapter Protocol. */
class Editor extends ProtocolServer {
  events = []
  socket = connect(port, "127.0.0.1")
  private stopsSeen = 0

  constructor() {
    super()
    this.on("error", () => {}).start(this.socket, this.socket)
    onTestFinished(() => void this.socket.destroy())
  }

  override handleMessage(message) {
    if (message.type === "event") this.events.push(message)
    else super.handleMessage(message)
  }

  async ask(command, args = {}) {
    const { success, message, body } = await new Promise((answered) =>
      this.sendRequest(command, args, 200_000, answered),
    )
    if (!success) throw new Error(message)
    return body
  }

  bodies = (name) => this.events.filter(({ event }) => event === name).map(({ body }) => body)

  async breakAt(...texts) {
    const breakpoints = texts.map((text) => ({ line: lineOf(text) }))
    return (await this.ask("setBreakpoints", { source: { path: file }, breakpoints })).breakpoints
  }

  /** The frames at the next stop. */
  async stop(reason) {
    await eventually(() => this.bodies("stopped").length).toBeGreaterThan(this.stopsSeen)
    expect(this.bodies("stopped")[this.stopsSeen++].reason).toBe(reason)
    return (await this.ask("stackTrace")).stackFrames
  }

  async step(command) {
    await this.ask(command)
    const [{ line }] = await this.stop("step")
    return PROBE_GAME.split("\n")[line - 1].trim()
  }

  async scope(name, frameId = 1) {
    const { scopes } = await this.ask("scopes", { frameId })
    return this.members(scopes.find((scope) => scope.name === name))
  }

  async members({ variablesReference }) {
    const { variables } = await this.ask("variables", { variablesReference })
    return Object.fromEntries(variables.map(({ name, value }) => [name, value]))
  }

  read = async (expression) => (await this.ask("evaluate", { expression })).result
}

/** What the page does, with a handheld whose clock runs quickly. */
async function openPage() {
  const [, stamp] = /data-page="(\d+)"/.exec(await (await fetch(`http://127.0.0.1:${port}`)).text())
  const { bytes } = await buildSimulator(loadProject(root))
  const socket = new WebSocket(`ws://127.0.0.1:${port}/socket?page=${stamp}`)
  const closed = once(socket, "close")
  const send = (message) => socket.send(JSON.stringify(message))
  await once(socket, "open")
  const handheld = new LiveHandheld({ vm: loadVm(), program: bytes })
  const vm = new VmDebugger(handheld, send)
  socket.on("message", (data) => send(answer(vm, JSON.parse(String(data)))))
  const timer = setInterval(() => handheld.run(50), 2)
  void closed.then(() => clearInterval(timer))
  onTestFinished(() => clearInterval(timer))
  const sees = (text) => eventually(() => showsText(handheld.frame, text)).toBe(true)
  return { handheld, closed, sees }
}

async function launch(...breakpoints) {
  const resolved = await editor.breakAt(...breakpoints)
  await editor.ask("setExceptionBreakpoints", { filters: ["uncaught"] })
  await editor.ask("configurationDone")
  page = await openPage()
  return resolved
}

/** A game holds still at first, so this waits for its first tick. */
async function launchAndPress(button, ...breakpoints) {
  await launch("ticks += 1")
  await editor.stop("breakpoint")
  await editor.breakAt(...breakpoints)
  await editor.ask("continue")
  page.handheld.keypad.tap(button)
}

beforeEach(async () => {
  file = writeProbeProject(root)
  port = await freePort()
  server = await DebugServer.listen(root, port)
  expect(await server.build()).toEqual({ warnings: [] })
  editor = new Editor()
  await editor.ask("initialize")
  await editor.ask("launch")
})

it("stops before the program's first line, and says which breakpoints cannot be met", async () => {
  const resolved = await launch("const trail", "// Nothing is on", "return 1")
  expect(resolved.map(({ verified, line }) => [verified, line])).toEqual([
    [true, lineOf("const trail")],
    [true, lineOf("for (let turn")],
    [false, lineOf("return 1")],
  ])
  const [top] = await editor.stop("breakpoint")
  expect([top.source.path, top.line]).toEqual([file, lineOf("const trail")])
})

it("shows the stack and the variables that are in scope", async () => {
  await launchAndPress("right", "return doubled", "playing.score +=")
  const frames = await editor.stop("breakpoint")
  expect(frames.slice(0, 2).map(({ name, line }) => [name, line])).toEqual([
    ["twice", lineOf("return doubled")],
    ["press", lineOf("const gain")],
  ])
  expect(await editor.scope("Locals")).toEqual({ amount: "0", doubled: "0" })
  const key = (await editor.scope("Locals", 2)).key
  expect(await editor.scope("Locals", 2)).toEqual({
    key,
    LIMIT: "3",
    ball: `{name: "ball ${key}", at: Array(2), bytes: Buffer(2)}`,
    turn: "0",
    gain: "undefined",
  })

  await editor.breakAt("playing.score +=")
  await editor.ask("continue")
  await editor.stop("breakpoint")
  expect(Object.keys(await editor.scope("Closure"))).toEqual(["key", "ball", "LIMIT"])
  expect(Object.keys(await editor.scope("Module"))).toEqual(["ticks", "trail", "game"])
  const paths = ["item", "trail", "ball.at[1]", "ball.bytes", "ball.bytes.length", "playing.score"]
  expect(await Promise.all(paths.map(editor.read))).toEqual([
    "4",
    "(1) [4]",
    "0.5",
    "Buffer(2) 0102",
    "2",
    "0",
  ])
  const bytes = await editor.ask("evaluate", { expression: "ball.bytes" })
  expect(await editor.members(bytes)).toEqual({ 0: "1", 1: "2" })
  expect(Object.keys(await editor.scope("Other modules"))).toContain(
    "playing (src/core/contract.ts)",
  )
  await expect(editor.read("gain")).rejects.toThrow('no variable "gain"')
  await expect(editor.read("twice(1)")).rejects.toThrow("Only a variable")
})

it("steps over, in and out, line by line", async () => {
  await launchAndPress("right", "const ball")
  await editor.stop("breakpoint")
  const loop = "for (let turn = 0; turn < LIMIT; turn += 1) {"
  const [call, test] = ["const gain = twice(turn)", "if (gain > 2) trail.push(gain)"]
  for (const [command, line] of [
    ["next", loop],
    ["next", call],
    ["stepIn", "const doubled = amount * 2"],
    ["stepIn", "return doubled"],
    ["stepOut", call],
    ["next", test],
    ["next", loop],
    ["next", call],
    ["next", test],
  ]) {
    expect(await editor.step(command)).toBe(line)
  }
  expect(await editor.read("gain")).toBe("2")
})

it("keeps the clock still at a stop, through any number of them", async () => {
  await launch("ticks += 1")
  await editor.stop("breakpoint")
  const { clock } = page.handheld
  const stoppedAt = clock.now
  page.handheld.run(60_000)
  await editor.step("next")
  expect(clock.now).toBe(stoppedAt)
  for (let ticks = 1; ticks <= 140; ticks++) {
    await editor.ask("continue")
    await editor.stop("breakpoint")
  }
  expect([await editor.read("ticks"), clock.now]).toEqual(["140", stoppedAt + 14_000])

  await editor.breakAt()
  await editor.ask("continue")
  await editor.ask("pause")
  await editor.stop("pause")
  for (let steps = 0; steps < 140; steps++) {
    await editor.ask("stepIn")
    await editor.stop("step")
  }
})

it("prints logs and exceptions with their file and line, and nothing else", async () => {
  await launchAndPress("down")
  await page.sees("Oops")
  await eventually(() => editor.bodies("output").length).toBe(3)
  const [address, log, exception] = editor.bodies("output")
  expect(address.output).toBe(`Pocket Brick is at http://127.0.0.1:${port}/\n`)
  expect(log).toMatchObject({ source: { path: file }, line: lineOf("console.log") })
  expect(log.output).toMatch(/^pressed \d\n$/)
  expect(exception).toMatchObject({ source: { path: file }, line: lineOf("no way down") })
  expect(exception.output).toContain("no way down")
  expect(exception.output).toContain(`at press (${file}:${lineOf("no way down")})`)
})

it("stops at an exception that nothing catches, and has its breakpoints after the restart", async () => {
  await launchAndPress("left", "const trail")
  const [top] = await editor.stop("exception")
  expect(top.line).toBe(lineOf("nobody waits"))
  expect(editor.bodies("stopped").at(-1).text).toContain("nobody waits")
  await editor.ask("continue")
  await editor.stop("breakpoint")
})

it("restarts with an edited source, and keeps the session when that does not compile", async () => {
  await launch()
  await page.sees("Moves 0")
  writeFileSync(file, PROBE_GAME.replace("ticks += 1", "ticks += TYPO"))
  expect(await editor.breakAt("ticks += 1")).toMatchObject([{ verified: false }])
  await expect(editor.ask("restart")).rejects.toThrow(`game.ts:${lineOf("ticks += 1")}:12: `)

  writeFileSync(file, PROBE_GAME.replace("let ticks = 0", "let ticks = 50"))
  await editor.ask("restart")
  expect((await page.closed)[0]).toBe(CLOSED.forNewBuild)
  expect(editor.bodies("breakpoint")).toMatchObject([{ breakpoint: { verified: true } }])
  await openPage()
  await editor.stop("breakpoint")
  expect(await editor.read("ticks")).toBe("50")
})

it("follows the newest tab, refuses a second editor, and ends with the first", async () => {
  await launch("ticks += 1")
  await editor.stop("breakpoint")
  const second = await openPage()
  expect((await page.closed)[0]).toBe(CLOSED.forOtherTab)
  await editor.stop("breakpoint")
  await expect(new Editor().ask("launch")).rejects.toThrow(/^Another window .* Stop it there/)

  const finished = new Promise((resolve) => (server.onFinished = resolve))
  editor.socket.end()
  await Promise.all([finished, second.closed])
})
