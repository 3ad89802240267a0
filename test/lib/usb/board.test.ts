import { expect, test } from "vitest"
import { fromText } from "../../../lib/bytes"
import { linkedPair } from "../../../sim/host/cable"
import { toFrame } from "../../../lib/jacdac"
import { connect, hashOfProgram } from "../../../lib/usb/board"
import { Unwrapper, wrapFrame } from "../../../lib/usb/framing"
import { LivePort, Unplugged } from "../../../lib/usb/port"
import { powerOn, simulator, TestHandheld } from "../../support/handheld"
import { VmPort } from "../../support/usb"

test("frames and lines are told apart byte by byte, and a damaged frame is dropped", () => {
  const payload = Uint8Array.of(0xfe, 0xfd, 0x0a, 0xfe, 0xfe)
  const packet = { device: "fefcfefdfef80a00", isCommand: false, serviceIndex: 1, command: 2 }
  const frame = toFrame({ ...packet, payload })
  const damaged = frame.with(14, 9)
  const taken = []
  const unwrapper = new Unwrapper(taken.push.bind(taken), taken.push.bind(taken))
  const parts = [fromText("caf"), wrapFrame(damaged), wrapFrame(frame), fromText("é\r\nrest")]
  for (const byte of Buffer.concat(parts)) unwrapper.push(Uint8Array.of(byte))
  expect(taken).toEqual([frame, "café"])
})

test("a live port hands over what came before it was lost", async () => {
  const port = new LivePort({ write: () => {}, close: async () => {} })
  expect(await port.read(1)).toHaveLength(0)
  const reading = port.read(600_000)
  port.receive(Uint8Array.of(1))
  port.receive(Uint8Array.of(2))
  port.lose()
  expect([...(await reading)]).toEqual([1, 2])
  await expect(port.read(600_000)).rejects.toThrow(Unplugged)
})

test("a board gives its versions and its program's hash, though commands are lost", async () => {
  const port = new VmPort(powerOn())
  let commands = 0
  port.onCommand = () => ++commands % 3 === 0
  const board = await connect(port)
  expect((await board.versions()).runtime).toBe("2.16.4")
  expect(await board.programHash()).toBe(hashOfProgram(simulator.bytes))
})

test("a stopped program stays stopped, and then starts afresh", async () => {
  const handheld = powerOn()
  let starts = 0
  handheld.on("log", (line) => (starts += +line.startsWith("* start")))
  const board = await connect(new VmPort(handheld))
  await board.whileStopped(async () => {
    handheld.run(20_000)
    expect(starts).toBe(0)
  })
  handheld.run(1000)
  expect(starts).toBe(1)
})

test("other firmware, silent or not, gets a line that says what to do", async () => {
  const port = new VmPort(powerOn(), "Raspberry Pi Pico")
  await expect((await connect(port)).requirePocketBrick()).rejects.toThrow(
    /other firmware, named "Raspberry Pi Pico". Check .* first install, which erases any saves/,
  )
  const silent = new VmPort(powerOn())
  silent.onCommand = () => false
  await expect(connect(silent)).rejects.toThrow(
    /does not answer. Switch it off and on.* cable or socket. Only if it has never run Pocket Brick.* erases any saves/,
  )
})

test("a silent board behind a CP2102 is told of that chip's speed, before any flashing", async () => {
  const silent = Object.assign(new VmPort(powerOn()), { vendor: 0x10c4, onCommand: () => false })
  await expect(connect(silent)).rejects.toThrow(
    /CP2102.* 1 Mbaud.* flashing will not help.* Only if/,
  )
})

test("a board that restarts behind an open port is started again, for commands and for its log", async () => {
  const port = new VmPort(powerOn())
  const board = await connect(port)
  port.forgetStartCommand()
  expect((await board.versions()).runtime).toBe("2.16.4")

  port.forgetStartCommand()
  port.say("back again")
  await board.bus.waitUntil(() => board.bus.lines.includes("back again"), 3000)
  expect(board.bus.lines).toContain("back again")
})

test("a board that answers is not sent the start command again", async () => {
  const port = new VmPort(powerOn())
  const { bus } = await connect(port)
  port.onCommand = () => expect.unreachable()
  await bus.waitUntil(() => false, 10_000)
  expect(port.now).toBeGreaterThan(10_000)
})

test("of two linked handhelds, neither is taken for the one on the port", async () => {
  const { handhelds } = linkedPair((place) => new TestHandheld(place))
  const port = new VmPort(handhelds[0])
  handhelds[1].on("jacdac", (frame) => port.forward(frame))
  await expect(connect(port)).rejects.toThrow(/Pull out the link cable/)
})
