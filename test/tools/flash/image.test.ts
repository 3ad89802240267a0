import { mkdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, test } from "vitest"
import { blankFlash, withUf2 } from "../../../sim/chip/flash-memory"
import { Clock } from "../../../sim/host/clock"
import { readSaves, storeWith } from "../../../lib/saves/flash-store"
import { Vm } from "../../../sim/vm/vm"
import { loadBoard } from "../../../tools/boards/load"
import { runDevs } from "../../../tools/build/compiler"
import { loadVm } from "../../../tools/build/vm-binary"
import { parseFirmware } from "../../../tools/flash/firmware"
import { configFor, decodeConfig, encodeConfig } from "../../../tools/flash/firmware-config"
import { joinImage, verifyImage } from "../../../tools/flash/image"
import { refuseTooLargeForUsb } from "../../../tools/flash/image-room"
import { readUf2, writeUf2 } from "../../../tools/flash/uf2"
import { scratchFolder } from "../../support/brick"
import {
  espFirmware,
  PICO_CODE,
  picoFirmware,
  randomBytes,
  versionMark,
} from "../../support/firmware"
import { simulator } from "../../support/handheld"

const pico = await loadBoard("pico-5110")
const STORE = 0xe0000
const hex = (bytes) => Buffer.from(bytes).toString("hex")

function picoImage(program: Uint8Array, options = {}) {
  const firmware = parseFirmware(picoFirmware(), "rp2040", "made-up")
  return joinImage({ board: pico, firmware, program, link: true, ...options })[0].bytes
}

describe("a Pico's image", () => {
  test("holds the firmware, the board's settings, and the store that the VM itself would write", () => {
    const flash = withUf2(randomBytes(2 ** 20), picoImage(simulator.bytes))
    expect(hex(flash.subarray(0, PICO_CODE.length))).toBe(hex(PICO_CODE))
    expect(decodeConfig(flash.subarray(0xdc000))).toMatchObject({
      archId: "rp2040",
      "jacdac.pin": 2,
      "pins.GP20": 20,
    })

    const ignore = () => {}
    const listener = {
      frame: ignore,
      message: ignore,
      log: ignore,
      panic: ignore,
      storeWritten: ignore,
      yielded: ignore,
    }
    const options = {
      deviceId: "a00001b71cb71cb7",
      program: simulator.bytes,
      store: storeWith(new Map()),
    }
    const memory = Buffer.from(new Vm(loadVm(), new Clock(), options, listener).memory)
    const deployed = memory.indexOf("*prog\0\0\0\0\0\0\0\0\0\0\0\0\x40") - 24
    const length = 4 * 4096 + 128 + simulator.bytes.length
    expect(hex(flash.subarray(STORE, STORE + length))).toBe(
      hex(memory.subarray(deployed, deployed + length)),
    )
  })

  test.each([4096 - 128, 4096 - 96, 110_464, 110_496, 2 ** 20])(
    "keeps the last byte of a program of %i bytes",
    (size) => {
      const program = randomBytes(size)
      const uf2 = picoImage(program)
      expect(
        hex(
          withUf2(blankFlash(), uf2)
            .subarray(STORE + 0x4080)
            .subarray(0, size),
        ),
      ).toBe(hex(program))
      expect(readUf2(uf2).length % 16).toBe(0)
    },
  )

  test("refuses a program too large, and says by how much", () => {
    const tooLarge = /32 bytes too large .* leave out a story/
    expect(() => picoImage(randomBytes(2 ** 20 + 32))).toThrow(tooLarge)
    const board = { ...pico, module: "rp2040" }
    expect(() => picoImage(randomBytes(110_496), { board })).toThrow(tooLarge)
    expect(picoImage(randomBytes(110_496), { board: { ...board, flashMB: 2 } })).toBeDefined()
  })

  test.each([
    [110_432, 110_560],
    [110_464, 27 * 4096],
    [2 ** 20, 27 * 4096],
  ])("lists a program of %i bytes as taking %i, and never more than the store", (size, listed) => {
    const store = Buffer.from(withUf2(blankFlash(), picoImage(randomBytes(size)))).subarray(STORE)
    expect([store.readUint32LE(44), store.readUint32LE(0x4004)]).toEqual([listed, size])
  })

  test("can be sent to a running Pico only if it lies within the store", () => {
    refuseTooLargeForUsb(new Uint8Array(110_464), pico)
    expect(() => refuseTooLargeForUsb(new Uint8Array(110_496), pico)).toThrow(/through its drive/)
  })

  test("as an update keeps the saves, and otherwise erases both copies of them", () => {
    const saves = new Map([["prefs", Uint8Array.of(1, 2, 3)]])
    const before = withUf2(blankFlash(), picoImage(randomBytes(64), { saves }))
    const savesAfter = (options) =>
      readSaves(withUf2(before, picoImage(randomBytes(9600), options)).subarray(STORE))
    expect(savesAfter({ update: true })).toEqual(saves)
    before.copyWithin(STORE + 0x2000, STORE, STORE + 0x2000)[STORE + 0x2008] = 9
    expect(savesAfter({})).toEqual(new Map())
  })

  test("leaves the cable's pin alone when the link is not built in", () => {
    expect(configFor(pico, false)).not.toHaveProperty(["jacdac.pin"])
  })

  test("does not pass its check with one byte wrong", () => {
    const parts = [{ address: 0x10000000, bytes: PICO_CODE }]
    const bytes = writeUf2(parts)
    verifyImage([{ address: 0, bytes }], "rp2040", parts)
    bytes[512 + 32] ^= 1
    expect(() => verifyImage([{ address: 0, bytes }], "rp2040", parts)).toThrow(
      "wrong at 0x10000100",
    )
  })
})

describe.each([
  ["esp32-5110", "esp32", 0x1000, 13],
  ["esp32c3-oled", "esp32c3", 0, 20],
] as const)("the image for %s", (id, chip, start, cablePin) => {
  const [stock, program] = [espFirmware(chip), randomBytes(960)]
  const image = async (update: boolean) =>
    joinImage({
      board: await loadBoard(id),
      firmware: parseFirmware(stock, chip, "made-up"),
      program,
      link: true,
      update,
    })

  test("changes only the firmware's settings, and adds a store of 64 pages", async () => {
    const [{ address, bytes }, ...others] = await image(false)
    const at = (from, to) => hex(bytes.subarray(from - start, to - start))
    expect([address, others]).toEqual([start, []])
    expect(at(start, 0x9000)).toBe(hex(stock.subarray(0, 0x9000 - start)))
    expect(at(0xb000, 0x14000)).toBe(hex(stock.subarray(0xb000 - start)))
    expect(decodeConfig(bytes.subarray(0x9000 - start))).toMatchObject({
      devNetwork: 1,
      "jacdac.pin": cablePin,
    })
    expect(at(0x1c0010, 0x1c0014)).toBe("40000400")
    expect(at(0x1c0028, 0x1c0030)).toBe("0080000040040000")
    expect(at(0x1c8080, 0x1c8080 + 960)).toBe(hex(program))
  })

  test("as an update goes round the saves", async () => {
    const spans = (await image(true)).map(({ address, bytes }) => [address, address + bytes.length])
    expect(spans).toEqual([
      [start, 0x14000],
      [0x1c8000, 0x1c9000],
    ])
  })
})

test("the firmware's settings are encoded as DeviceScript's own tool encodes them", async () => {
  const folder = scratchFolder()
  const arch = { id: "rp2040", name: "RP2040", dcfgOffset: 0, pins: { io: "0-29" } }
  const board = {
    devName: "Pocket Brick",
    productId: 0x3b71c4d2,
    jacdac: { pin: 2 },
    pins: { GP17: 17, GP20: 20, GP21: 21, GP22: 22 },
  }
  writeFileSync(join(folder, "arch.json"), JSON.stringify(arch))
  writeFileSync(join(folder, "brick.board.json"), JSON.stringify(board))
  writeFileSync(join(folder, "blank.bin"), Buffer.alloc(4096, 0xff))
  mkdirSync(join(folder, "dist"))
  await runDevs(["binpatch", "--bin", "blank.bin", "brick.board.json"], folder)
  const theirs = readFileSync(join(folder, "dist/devicescript-rp2040-brick.bin"))
  expect(decodeConfig(theirs)).toMatchObject(configFor(pico, true))

  // Strings may come in any order, and bytes 16 to 23 matter only in a program's own settings.
  const ours = Buffer.from(encodeConfig(decodeConfig(theirs)))
  const entries = Object.keys(decodeConfig(theirs)).length + 1
  const shape = (block: Buffer) => [
    hex(block.subarray(0, 16)),
    hex(block.subarray(24, 88)),
    ...Array.from({ length: entries }, (_, index) =>
      hex(block.subarray(88 + 24 * index, 108 + 24 * index)),
    ),
  ]
  expect(shape(ours)).toEqual(shape(theirs))
})

test.each([
  ["a Pico W's", "rp2040", picoFirmware({ archId: "rp2040w" }), 'another chip, "rp2040w"'],
  ["an RP2350's", "rp2040", picoFirmware({ family: 0xe48bff59 }), "another chip"],
  ["an ESP32's for a Pico", "rp2040", espFirmware("esp32"), "another chip"],
  ["a Pico's for an ESP32", "esp32", picoFirmware(), "another chip"],
  ["a C3's for an ESP32", "esp32", espFirmware("esp32c3"), "another chip"],
  ["a C3's for an S3", "esp32s3", espFirmware("esp32c3"), "another chip than the ESP32-S3"],
  ["a Pico's 2.15", "rp2040", picoFirmware({ mark: versionMark(2, 15) }), /2\.15, .* too old/],
  [
    "an ESP32's 1.20",
    "esp32",
    espFirmware("esp32", versionMark(1, 20)),
    /1\.20, .* 2\.16 or later/,
  ],
  ["a UF2 cut between blocks", "rp2040", picoFirmware().subarray(0, 5120), "cut off"],
  ["a UF2 cut inside a block", "rp2040", picoFirmware().subarray(0, 5000), "cut off"],
  ["an ESP32's cut early", "esp32", espFirmware("esp32").subarray(0, 9), "cut off"],
  ["an ESP32's cut late", "esp32c3", espFirmware("esp32c3").subarray(0, 0x12000), "cut off"],
  ["one with a program", "rp2040", picoFirmware({ extraAt: 0x100e0000 }), "a program already"],
  ["a web page", "rp2040", Buffer.from("<html>"), "no UF2"],
  ["an empty file", "esp32", Buffer.alloc(0), "no ESP32 image"],
] as const)("firmware is refused: %s", (_name, chip, file, problem) => {
  expect(() => parseFirmware(file, chip, "mine")).toThrow(problem)
})

test.each([
  ["2.16", versionMark(2, 16)],
  ["2.17", versionMark(2, 17)],
  ["no version", undefined],
])("firmware that is marked %s is accepted", (_name, mark) => {
  expect(parseFirmware(picoFirmware({ mark }), "rp2040", "mine").isRecognised).toBe(true)
  expect(parseFirmware(espFirmware("esp32s3", mark), "esp32s3", "mine").newestRevision).toBe(99)
})
