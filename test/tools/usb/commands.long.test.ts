import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { Command } from "commander"
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest"
import { Handheld } from "../../../sim/host/handheld"
import { formatSaves, parseSaves } from "../../../lib/saves/saves-file"
import { loadBoard } from "../../../tools/boards/load"
import { compile } from "../../../tools/build/compiler"
import { loadVm } from "../../../tools/build/vm-binary"
import { register as flash } from "../../../tools/commands/flash"
import { register as logs } from "../../../tools/commands/logs"
import { register as saves } from "../../../tools/commands/saves"
import { parseFirmware } from "../../../tools/flash/firmware"
import { imageRoom } from "../../../tools/flash/image-room"
import { stampedConfig } from "../../../tools/flash/firmware-config"
import { scratchFolder } from "../../support/brick"
import { picoFirmware, versionMark } from "../../support/firmware"
import { simulator } from "../../support/handheld"
import { hexOf, isWrite, RELEASED_FILE, releasedSaves, VmPort } from "../../support/usb"

// No real port or drive is listed or opened: each is a stand-in, with the VM behind it.

const computer = vi.hoisted(() => ({ ports: [], signals: [] }))

vi.mock("../../../tools/flash/drive", () => ({ isDriveThere: () => false }))
vi.mock("../../../tools/boards/build", () => ({
  buildBoard: async () => ({ ...program, room: imageRoom(pico) }),
}))
vi.mock("serialport", async () => {
  const { EventEmitter } = await import("node:events")
  class SerialPort extends EventEmitter {
    static list = async () => computer.ports
    found
    timer
    constructor({ path }) {
      super()
      this.found = computer.ports.find((port) => port.path === path)
    }
    open(done) {
      const refusal = this.found ? this.found.refusal : "Error: No such file or directory"
      if (!refusal) this.timer = setInterval(() => this.pass(), 20)
      done(refusal && new Error(refusal))
    }
    write(bytes) {
      this.found.vm.write(bytes)
      this.pass()
    }
    pass() {
      this.found.vm.read(20).then(
        (bytes) => this.emit("data", bytes),
        () => this.emit("close"),
      )
    }
    set({ dtr, rts }, done) {
      computer.signals.push(`DTR ${+dtr} RTS ${+rts}`)
      done()
    }
    close(done) {
      computer.signals.push("closed")
      clearInterval(this.timer)
      done()
    }
  }
  return { SerialPort }
})

const pico = await loadBoard("pico-5110")
// A board's own program cannot run on the VM, which has no pins.
const main = `console.log(hex\`${"5a".repeat(4000)}\`.length)`
const program = await compile(new Map([["src/main.ts", main]]), "src/main.ts")
const { code } = parseFirmware(picoFirmware(), "rp2040", "made-up")
const nameOf = (board = pico, link = true) => String(stampedConfig(board, link, code.bytes).devName)

let folder: string
let printed: string[]
const copies = () =>
  readdirSync(join(folder, "copies")).map((name) => read(join(folder, "copies", name)))
const read = (file: string) => hexOf(parseSaves(readFileSync(file, "utf8"), file))

beforeEach(() => {
  folder = scratchFolder()
  mkdirSync(join(folder, "copies"))
  computer.ports = []
  computer.signals = []
  printed = []
  vi.stubEnv("BRICK_BACKUPS", join(folder, "copies"))
  vi.spyOn(console, "log").mockImplementation((line) => printed.push(line))
  onTestFinished(() => void vi.unstubAllEnvs().restoreAllMocks())
})

async function brick(...args: string[]) {
  const command = new Command()
  for (const register of [flash, logs, saves]) register(command)
  await command.parseAsync(args, { from: "user" })
  return printed.splice(0).join("\n")
}

function plugIn({ saves = releasedSaves, name = nameOf(), path = "COM3" } = {}) {
  const vm = new VmPort(
    new Handheld({ vm: loadVm(), program: simulator.bytes, saves }).boot(),
    name,
  )
  computer.ports.push({ path, vendorId: "2E8A", vm })
  return vm
}

describe("finding the port", () => {
  const backUp = (...options) => brick("saves", "backup", join(folder, "a.json"), ...options)

  test("no board, and two", async () => {
    computer.ports.push({ path: "COM1" }, { path: "COM2", vendorId: "046d" })
    await expect(backUp()).rejects.toThrow(/no board is plugged in. Plug it in with a data cable/)
    await expect(backUp("--port", "COM9")).rejects.toThrow(/no board at "COM9"/)
    await expect(backUp("--port", "")).rejects.toThrow(/--port is empty/)
    plugIn()
    computer.ports.push({ path: "COM4", vendorId: "10c4" })
    await expect(backUp()).rejects.toThrow('boards at "COM3" and "COM4". Choose one with --port')
    expect(await backUp("--port", "COM3")).toContain("Backed up")
  })

  test.each([
    ["Error Resource temporarily unavailable Cannot lock port", /is busy. Close the program/],
    ["Error: Device or resource busy, cannot open /dev/ttyACM0", /is busy/],
    ["Opening COM3: Access denied", /is busy/],
    ["Error: Permission denied, cannot open /dev/ttyACM0", /not open to you.*dialout/],
  ])("%s", async (refusal, advice) => {
    computer.ports.push({ path: "COM3", vendorId: "303a", refusal })
    await expect(backUp()).rejects.toThrow(advice)
  })
})

describe("brick saves", () => {
  test("backs up to the page's file, restores it, and keeps whatever either replaces", async () => {
    const file = join(folder, "mine.json")
    const few = new Map([["prefs", releasedSaves.get("prefs")]])
    writeFileSync(file, formatSaves(few))
    const { handheld } = plugIn()
    const onBoard = hexOf(handheld.saves)
    expect(await brick("saves", "backup", file)).toMatch(/Backed up .*ADA.* to .*mine\.json\./)
    expect(read(file)).toEqual(onBoard)

    writeFileSync(file, formatSaves(few))
    expect(await brick("saves", "restore", file)).toMatch(/copied to .*\nRestored the settings/)
    expect(hexOf(handheld.saves)).toEqual(hexOf(few))
    expect(copies()).toEqual([hexOf(few), onBoard])
  })

  test("lowers RTS before DTR as it closes the port, so that an ESP32 does not restart", async () => {
    plugIn()
    await brick("saves", "backup", join(folder, "mine.json"))
    expect(computer.signals).toEqual(["DTR 1 RTS 1", "DTR 1 RTS 0", "DTR 0 RTS 0", "closed"])
  })

  test("at Ctrl+C, puts the board's saves back, starts its program, and says so", async () => {
    const file = join(folder, "mine.json")
    writeFileSync(file, formatSaves(new Map([["prefs", releasedSaves.get("prefs")]])))
    const port = plugIn()
    const [before, others] = [hexOf(port.handheld.saves), process.listeners("SIGINT")]
    const ours = () => process.listeners("SIGINT").filter((one) => !others.includes(one))
    port.onCommand = (packet) => void (isWrite(packet) && ours()[0]("SIGINT"))
    await expect(brick("saves", "restore", file)).rejects.toThrow(
      "the restore was stopped. The board has the saves that it had. Restore again",
    )
    expect(printed).toContainEqual(expect.stringContaining("Keep it plugged in"))
    expect(hexOf(port.handheld.saves)).toEqual(before)
    expect(ours()).toEqual([])
    const log = []
    port.handheld.on("log", (line) => log.push(line)).run(9000)
    expect(log).toContainEqual(expect.stringMatching(/^\* start/))
  })

  test("checks the file before it looks for a board", async () => {
    const file = join(folder, "mine.json")
    writeFileSync(file, readFileSync(RELEASED_FILE, "utf8").replace(/"prefs": "../, '"prefs": "00'))
    await expect(brick("saves", "restore", file)).rejects.toThrow(/damaged.*"prefs"/)
    writeFileSync(file, "my thesis")
    await expect(brick("saves", "backup", file)).rejects.toThrow(/not a file of Pocket Brick saves/)
  })

  test("does not put an empty board's saves over a backup", async () => {
    const file = join(folder, "mine.json")
    writeFileSync(file, formatSaves(releasedSaves))
    plugIn({ saves: new Map() })
    await expect(brick("saves", "backup", file)).rejects.toThrow(/no saves, so .* left as it is/)
    expect(read(file)).toEqual(hexOf(releasedSaves))
  })
})

describe("brick flash --update", () => {
  function plugInPico(options = {}, onPiece: (count: number, port) => unknown = () => {}) {
    const port = plugIn(options)
    let pieces = 0
    port.onCommand = (packet) => {
      expect(isWrite(packet)).toBe(false)
      if (packet.serviceIndex === 0x3e) onPiece(++pieces, port)
    }
    return port
  }

  test("backs up, shows progress, and checks the hash; then has nothing to do", async () => {
    const { handheld } = plugInPico()
    const before = hexOf(handheld.saves)
    expect(await brick("flash", "--update")).toMatch(
      /saves are copied to .*\nSending the program: 0%\n.*25%\n.*50%\n.*75%\n.*100%\nUpdated/,
    )
    expect(Buffer.from(handheld.vm.memory).includes(Buffer.from(program.bytes))).toBe(true)
    expect([hexOf(handheld.saves), ...copies()]).toEqual([before, before])
    expect(await brick("flash", "--update", "--port", "COM3")).toContain("has this build already")
    expect(await logOf(computer.ports[0].vm)).toContain("Program: this build, for pico-5110.")
  })

  test("finishes after a cable was pulled half-way", async () => {
    const port = plugInPico({}, (count, port) => (port.isPlugged = count !== 10))
    const before = hexOf(port.handheld.saves)
    await expect(brick("flash", "--update")).rejects.toThrow(
      /half-way.* try again; or .* Hold BOOTSEL/,
    )
    port.isPlugged = true
    expect(await brick("flash", "--update")).toContain("Updated")
    expect(hexOf(port.handheld.saves)).toEqual(before)
  })

  test("notices a program that arrives damaged", async () => {
    const start = Buffer.from(program.bytes.subarray(0, 448))
    plugInPico({}, (count, { handheld: { vm } }) => {
      if (count === 5) vm.memory[Buffer.from(vm.memory).indexOf(start) + 400] ^= 1
    })
    await expect(brick("flash", "--update")).rejects.toThrow(/its hash differs/)
  })

  test.each([
    [
      "changed settings",
      nameOf(pico, false),
      /settings have changed, so update it .* Hold BOOTSEL/,
    ],
    ["another board", nameOf({ ...pico, id: "mine" }), /flashed as "mine". Name that with --board/],
    ["the first release", "Pocket Brick", /This once, update it .* Hold BOOTSEL/],
  ])("asks for BOOTSEL with %s, having backed up", async (_case, name, advice) => {
    plugInPico({ name }, () => expect.unreachable())
    await expect(brick("flash", "--update")).rejects.toThrow(advice)
    expect(copies()).toHaveLength(1)
  })

  test("asks for BOOTSEL when --firmware is not the board's", async () => {
    const file = join(folder, "newer.uf2")
    writeFileSync(file, picoFirmware({ mark: versionMark(2, 17) }))
    plugInPico()
    await expect(brick("flash", "--update", "--firmware", file)).rejects.toThrow(/another firmware/)
  })

  test("leaves a store that was just reformatted alone", async () => {
    plugInPico({ saves: new Map() }).say("fstor: mount failure: non ff")
    await expect(brick("flash", "--update")).rejects.toThrow(/switch it off and on again/)
  })
})

async function logOf(port: VmPort) {
  vi.spyOn(console, "log").mockImplementation((line) => {
    printed.push(line)
    if (line.startsWith("Firmware")) port.isPlugged = false
  })
  await expect(brick("logs")).rejects.toThrow(/stopped answering. Check its USB cable/)
  return printed.splice(0).join("\n")
}

test("brick logs compares a board's program with the build for the board that it was flashed as", async () => {
  const log = await logOf(plugIn({ name: nameOf(await loadBoard("pico-oled")) }))
  expect(log).toMatch(/set up for pico-oled.\nProgram: not this build for pico-oled.*\nstart!/)
})

test("brick logs --restart resets the board and, in a terminal, waits for it after an unplugging", async () => {
  const port = plugIn()
  const { isTTY } = process.stdin
  onTestFinished(() => void (process.stdin.isTTY = isTTY))
  process.stdin.isTTY = true
  port.onCommand = ({ serviceIndex, command }) => {
    if (serviceIndex !== 0 || command !== 0x82) return
    printed.push("reset")
    return false
  }
  vi.spyOn(console, "log").mockImplementation((line) => {
    printed.push(line)
    if (line.startsWith("Firmware")) port.isPlugged = false
    if (line.includes("has gone")) [port.isPlugged, process.stdin.isTTY] = [true, false]
  })
  await expect(brick("logs", "--restart")).rejects.toThrow(/stopped answering/)
  expect(printed.join("\n")).toMatch(/^reset\nFirmware[^]*has gone. Plug it in.*\nFirmware/)
})
