import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs"
import { createServer } from "node:http"
import type { AddressInfo } from "node:net"
import { dirname, join } from "node:path"
import { describe, expect, onTestFinished, test, vi } from "vitest"
import { blankFlash, withUf2 } from "../../../sim/chip/flash-memory"
import { buildBoard } from "../../../tools/boards/build"
import { loadBoard } from "../../../tools/boards/load"
import { stockFirmware } from "../../../tools/flash/download"
import { findDrive, mountPoints } from "../../../tools/flash/drive"
import { brick, expectRefusal, scratchFolder } from "../../support/brick"
import { espFirmware, picoFirmware } from "../../support/firmware"
import { project } from "../../support/handheld"

// Nothing here leaves this machine or touches a device: server, drive and esptool are stand-ins.

/** Serves on loopback, and returns the paths that were asked for. */
async function serve(answer) {
  const requests = []
  const server = createServer((request, response) => {
    requests.push(request.url)
    answer(response)
  })
  await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(0)))
  const close = () => new Promise((closed) => server.close(closed).closeAllConnections())
  onTestFinished(async () => void (await close()))
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/stock`,
    requests,
    close,
  }
}

function fileWith(name: string, content) {
  const file = join(scratchFolder(), name)
  writeFileSync(file, content, { mode: 0o755 })
  return file
}

function standInDrive(folder = scratchFolder(), boardId = "RPI-RP2") {
  mkdirSync(folder, { recursive: true })
  writeFileSync(join(folder, "INFO_UF2.TXT"), `UF2 Bootloader v3.0\r\nBoard-ID: ${boardId}\r\n`)
  return folder
}

describe("the download", () => {
  async function downloading(answer) {
    const server = await serve(answer)
    const cache = scratchFolder()
    vi.stubEnv("BRICK_FIRMWARE_URL", server.url).stubEnv("BRICK_CACHE", cache)
    onTestFinished(() => void vi.unstubAllEnvs())
    const progress = []
    const get = () => stockFirmware("rp2040", (...amounts) => progress.push(amounts))
    return { ...server, cache, progress, get }
  }
  const stock = picoFirmware()

  test("happens once, with progress, and again if the cached file is damaged", async () => {
    const { get, requests, progress, cache } = await downloading((response) => response.end(stock))
    expect(await get()).toEqual(await get())
    expect(requests).toEqual(["/stock/devicescript-rp2040-pico.uf2"])
    expect(progress.at(-1)).toEqual([stock.length, stock.length])
    writeFileSync(join(cache, "firmware/devicescript-rp2040-pico.uf2"), stock.subarray(0, 1024))
    await get()
    expect(requests).toHaveLength(2)
  })

  test.each([
    [
      "is cut off",
      (response) =>
        response
          .writeHead(200, { "content-length": stock.length })
          .write(stock.subarray(0, 2048), () => response.destroy()),
      /was cut off. Try again/,
    ],
    ["ends early", (response) => response.end(stock.subarray(0, 2048)), /cut off or damaged/],
    ["is not there", (response) => response.writeHead(404).end(), /answered 404.*--firmware/],
    ["is a login page", (response) => response.end("<html>"), /is no UF2/],
  ])("says what to do, and caches nothing, if it %s", async (_name, answer, advice) => {
    const { get, cache } = await downloading(answer)
    await expect(get()).rejects.toThrow(advice)
    expect(readdirSync(cache)).toEqual([])
  })

  test("is not kept where the cache cannot be written", async () => {
    const { get, requests } = await downloading((response) => response.end(stock))
    vi.stubEnv("BRICK_CACHE", join(fileWith("file", ""), "cache"))
    expect(await get()).toEqual(await get())
    expect(requests).toHaveLength(2)
  })

  test("says what to do with no network", async () => {
    const { get } = await downloading((response) => response.destroy())
    await expect(get()).rejects.toThrow(/cannot reach .* Check the network, or .* --firmware FILE/)
  })

  test("is what the command does without --firmware", async () => {
    const { url } = await serve((response) => response.end(stock))
    const env = { BRICK_FIRMWARE_URL: url, BRICK_CACHE: scratchFolder() }
    const result = await brick(["flash", "--drive", scratchFolder()], { env })
    expect(result.stdout).toContain("Downloading devicescript-rp2040-pico.uf2: 100%")
    expectRefusal(result, /is no Pico's drive.*Hold BOOTSEL/)
  })
})

describe("the Pico's drive", () => {
  test.each([
    ["linux", "media/ada/RPI-RP2"],
    ["linux", "run/media/ada/RPI-RP2"],
    ["linux", "mnt/pico"],
    ["darwin", "Volumes/RPI-RP2 1"],
  ])("is found on %s at %s", (platform, path) => {
    const root = scratchFolder()
    const drive = standInDrive(join(root, path))
    mkdirSync(join(dirname(drive), "Photos"))
    expect(findDrive(undefined, mountPoints(platform, root))).toBe(drive)
  })

  test("may be named by --out, and the firmware by its folder", async () => {
    const drive = standInDrive()
    const folder = dirname(fileWith("devicescript-rp2040-pico.uf2", picoFirmware()))
    const flash = (firmware) =>
      brick(["flash", "--firmware", firmware, "--out", join(drive, "a.uf2")])
    expect((await flash(folder)).stdout).toContain("The Pico restarts by itself")
    expect(readdirSync(drive).sort()).toEqual(["INFO_UF2.TXT", "brick.uf2"])
    expectRefusal(await flash(scratchFolder()), /has no devicescript-rp2040-pico.uf2/)
  })

  test("is looked for under each letter on Windows", () => {
    expect(mountPoints("win32")).toEqual(expect.arrayContaining(["D:\\", "Z:\\"]))
  })

  test("must be one, and an RP2040's", () => {
    expect(() => findDrive(undefined, [scratchFolder()])).toThrow(
      /no Pico is plugged in. Hold BOOTSEL/,
    )
    expect(() => findDrive(undefined, [standInDrive(), standInDrive()])).toThrow(
      /Choose one with --drive/,
    )
    expect(() => findDrive(standInDrive(scratchFolder(), "RP2350"))).toThrow(
      /"RP2350", not an RP2040. A Pico 2 .* has no DeviceScript firmware/,
    )
  })

  test("gets the same image as --out, after a warning that an update does not need", async () => {
    const [drive, out] = [standInDrive(), join(scratchFolder(), "out.uf2")]
    const flash = (...args) =>
      brick([
        "flash",
        "--board",
        "pico-lcd114",
        "--firmware",
        fileWith("stock.uf2", picoFirmware()),
        ...args,
      ])
    expect((await flash("--drive", drive)).stdout).toMatch(/This erases .* --update\.\nCopied to /)
    await flash("--out", out)
    expect(readFileSync(join(drive, "brick.uf2")).equals(readFileSync(out))).toBe(true)
    const { bytes } = await buildBoard(project, await loadBoard("pico-lcd114"))
    expect(Buffer.from(withUf2(blankFlash(), readFileSync(out))).indexOf(bytes)).toBe(0xe4080)

    const update = await flash("--drive", drive, "--update")
    expect(update.stdout).toContain("keeps the saves")
    expect(update.stdout).not.toContain("erases")
    expect(readFileSync(join(drive, "brick.uf2")).length).toBe(
      readFileSync(out).length - 4 * 16 * 512,
    )
  })
})

describe.skipIf(process.platform === "win32")("esptool", () => {
  /** It notes its arguments, with each file's size in place of its name. */
  function standIn(version: string, status = 0) {
    const tool = fileWith(
      "esptool",
      `#!${process.execPath}
      const fs = require("fs"), args = process.argv.slice(2)
      if (args[0] === "version") console.log("esptool v${version}")
      else {
        fs.writeFileSync(__filename + ".log", args.map((arg) => fs.existsSync(arg) ? fs.statSync(arg).size : arg).join(" "))
        process.exit(${status})
      }`,
    )
    return { env: { PATH: dirname(tool) }, ranWith: () => readFileSync(`${tool}.log`, "utf8") }
  }
  const flash = (env, ...args) =>
    brick(
      [
        "flash",
        "--board",
        "esp32c3-oled",
        "--firmware",
        fileWith("stock.bin", espFirmware("esp32c3")),
        ...args,
      ],
      { env },
    )

  test("version 4 gets the whole image", async () => {
    const { env, ranWith } = standIn("4.7.0")
    expect((await flash(env)).stdout).toMatch(/This erases .*\nFlashed/)
    expect(ranWith()).toMatch(/^--chip esp32c3 write_flash 0x0 19\d{5}$/)
  })

  test("version 5 gets an update in two parts, and the port", async () => {
    const { env, ranWith } = standIn("5.1.0")
    await flash(env, "--update", "--port", "COM 7")
    expect(ranWith()).toMatch(/^--chip esp32c3 --port COM 7 write-flash 0x0 81920 0x1c8000 \d+$/)
  })

  test("missing, or finding no board, gets a line that says what to do", async () => {
    expectRefusal(await flash({ PATH: scratchFolder() }), /pip install esptool/)
    expectRefusal(await flash(standIn("5.1.0", 2).env), /Plug it in .* --port/)
  })

  test("is not needed for --out, which names each file's address", async () => {
    const out = join(scratchFolder(), "brick.bin")
    const { stdout } = await flash({ PATH: scratchFolder() }, "--update", "--out", out)
    expect(stdout).toMatch(/brick\.bin\. .* at 0x0\.\n.*brick-program\.bin\. .* at 0x1c8000\./)
    expect(existsSync(out.replace(".bin", "-program.bin"))).toBe(true)
  })
})

test("a wrong firmware file or option gets one line, and nothing is written", async () => {
  const out = join(scratchFolder(), "out.uf2")
  const flash = (firmware, ...args) => brick(["flash", "--firmware", firmware, ...args])
  const esp = fileWith("esp.bin", espFirmware("esp32"))
  expectRefusal(
    await flash(esp, "--out", out),
    /another chip.*needs a whole devicescript-rp2040-pico.uf2/,
  )
  expectRefusal(await flash(`${esp}x`, "--out", out), /does not exist/)
  expectRefusal(await flash(esp, "--port", "COM7"), /--port is not for pico-5110/)
  expectRefusal(await flash(esp, "--out", ""), /--out is empty/)
  expect(existsSync(out)).toBe(false)
})
