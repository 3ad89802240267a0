import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { Command } from "commander"
import { describe, expect, onTestFinished, test, vi } from "vitest"
import { Chip } from "../../sim/chip/chip"
import { blankFlash, withUf2 } from "../../sim/chip/flash-memory"
import { formatSaves, parseSaves } from "../../lib/saves/saves-file"
import { hashOfProgram } from "../../lib/usb/board"
import { restore } from "../../lib/usb/saves"
import { showsText } from "../../tools/testing/read-screen"
import { buildBoard } from "../../tools/boards/build"
import { boardIds, loadBoard } from "../../tools/boards/load"
import { partsOf, wiresOf } from "../../tools/boards/wiring"
import { register } from "../../tools/commands/flash"
import { CHIPS } from "../../tools/flash/chips"
import { cachePath } from "../../tools/paths"
import { firmwareSource } from "../../tools/site/firmware"
import { writeSite } from "../../tools/site/site"
import { gameIds } from "../../tools/usb/game-ids"
import { scratchFolder } from "../support/brick"
import { describeInChromium, newProfile, Tab } from "../support/browser"
import { chipFiles, chipTest } from "../support/chip"
import { EspLoader } from "../support/esp-loader"
import { describeInFirefox, FirefoxTab } from "../support/firefox"
import { espFirmware, picoFirmware, versionMark } from "../support/firmware"
import { powerOn, project } from "../support/handheld"
import { eventually } from "../support/programs"
import { printedBy, siteMaker } from "../support/site"
import { hexOf, plugInChip, RELEASED_FILE, releasedSaves, VmPort } from "../support/usb"
import { standInSerial } from "../support/web-serial"

// Firmware, server, serial port and ESP32 are all stand-ins. Nothing leaves this machine.

const NAME = 'Ada\'s </title><b>"brick" $&'
const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true }
const DESKTOP = { viewport: { width: 1280, height: 800 } }

const makeSite = siteMaker()
const pico = await makeSite({ rp2040: picoFirmware() }, "pico-5110", NAME)
/** Every board, but sound firmware for only the ESP32-C3. */
const all = await makeSite({
  esp32c3: espFirmware("esp32c3"),
  esp32: espFirmware("esp32", versionMark(2, 15)),
})
const imageIn = (site, name: string) => readFileSync(join(site.folder, "images", name))

describe("brick site", () => {
  test.each([
    [pico, "pico-5110", "rp2040", "uf2"],
    [all, "esp32c3-oled", "esp32c3", "bin"],
  ])("offers the bytes that brick flash writes: %#", async (site, board, chip, ending) => {
    const folder = scratchFolder()
    const firmware = join(site.root, CHIPS[chip].file)
    for (const [name, ...options] of [[board], [`${board}-update`, "--update"]]) {
      const command = new Command()
      register(command)
      const out = join(folder, `${name}.${ending}`)
      const args = ["flash", "--board", board, "--firmware", firmware, "--out", out, ...options]
      await printedBy(() => command.parseAsync(args, { from: "user" }))
    }
    const offered = readdirSync(join(site.folder, "images")).filter((name) => name.endsWith(ending))
    expect(offered).toEqual(readdirSync(folder))
    for (const name of offered) {
      expect(imageIn(site, name).equals(readFileSync(join(folder, name))), name).toBe(true)
    }
  })

  test("names each board whose firmware cannot be had, and why", () => {
    expect(all.printed).toMatch(/^pico-5110: no image, as .* has no devicescript-rp2040-pico.uf2/)
    expect(all.printed).toMatch(/^esp32-5110: no image, as .* too old/m)
    expect(all.printed).toContain(`with images for 1 of ${boardIds().length} boards`)
  })

  test("removes an image whose firmware has gone", async () => {
    const root = scratchFolder()
    cpSync(pico.folder, join(root, "dist/site"), { recursive: true })
    await expect(
      printedBy(() => writeSite({ ...project, root }, { board: "pico-5110", firmware: root })),
    ).rejects.toThrow(/no image for any board, as .* has no devicescript-rp2040-pico.uf2/)
    expect(readdirSync(join(root, "dist/site/images"))).toEqual(["pico-5110.svg"])
  })

  test.each([
    ["every download", pico, "esp32c3-oled", /no image for any board, as .* answered 404/],
    ["one download", all, undefined, /no image for pico-5110, as .* answered 404/],
  ])("fails if %s does", async (_, site, board, cause) => {
    const served = join(site.folder, "firmware")
    mkdirSync(served)
    if (!board) cpSync(join(site.root, CHIPS.esp32c3.file), join(served, CHIPS.esp32c3.file))
    // A cache of its own, since the user's may hold firmware; but with their programs, if any.
    const cache = scratchFolder()
    for (const kept of readdirSync(cachePath()).filter((name) => name !== "firmware")) {
      symlinkSync(cachePath(kept), join(cache, kept), "junction")
    }
    vi.stubEnv("BRICK_FIRMWARE_URL", `${site.url}firmware`).stubEnv("BRICK_CACHE", cache)
    onTestFinished(() => void vi.unstubAllEnvs())
    const root = scratchFolder()
    await expect(printedBy(() => writeSite({ ...project, root }, { board }))).rejects.toThrow(cause)
  })

  test("without --firmware downloads as brick flash does, and refuses what is no folder", async () => {
    vi.stubEnv("BRICK_FIRMWARE_URL", `${pico.url}images`).stubEnv("BRICK_CACHE", scratchFolder())
    onTestFinished(() => void vi.unstubAllEnvs())
    await expect(firmwareSource()("esp32")).rejects.toThrow(
      /images\/devicescript-esp32-.* answered 404.* --firmware FOLDER/,
    )
    expect(() => firmwareSource(RELEASED_FILE)).toThrow(/is no folder/)
  })
})

/** Opens flash.html. A request that fails, or that leaves the site's folder, fails the test. */
async function open(site, { size = DESKTOP, device = undefined, board = "" } = {}) {
  const profile = await newProfile(size)
  if (device) await standInSerial(profile, device)
  else await profile.addInitScript(() => delete Navigator.prototype["serial"])
  const strays = []
  profile.on("request", (request) => {
    if (/^http/.test(request.url()) && !request.url().startsWith(site.url))
      strays.push(request.url())
  })
  profile.on("response", (response) => response.ok() || strays.push(response.url()))
  onTestFinished(() => expect(strays).toEqual([]))
  const tab = await Tab.open(profile, `${site.url}flash.html#${board}`)
  const questions = []
  tab.page.on("dialog", (dialog) => (questions.push(dialog.message()), dialog.accept()))
  const text = (selector = "main") => tab.page.locator(selector).innerText()
  const says = (words) => eventually(text).toMatch(words)
  return { tab, page: tab.page, questions, text, says }
}

async function downloaded(page, link: string) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: link }).click(),
  ])
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) }
}

describeInChromium("flash.html", () => {
  test.each([
    ["a phone", PHONE, boardIds()],
    ["a desktop", DESKTOP, ["esp32c3-oled", "pico-5110"]],
  ])(
    "on %s shows a board's parts and wiring, and only the images that it has",
    async (_, size, ids) => {
      const { page, text } = await open(all, { size })
      for (const id of ids) {
        const board = await loadBoard(id)
        await page.getByText(board.title, { exact: true }).click()
        const shown = await text()
        for (const part of partsOf(board)) expect(shown).toContain(part)
        for (const { pin, wiredTo } of wiresOf(board)) expect(shown).toContain(`${pin}\t${wiredTo}`)
        expect(shown.includes("built without the files")).toBe(id !== "esp32c3-oled")
        const { picture, files, overflow } = await page.evaluate(async () => {
          const image = document.querySelector("img")
          await image.decode()
          const links = [...document.links].filter(({ href }) => /\.(uf2|bin)$/.test(href))
          const overflow =
            document.documentElement.scrollWidth - document.documentElement.clientWidth
          return { picture: image.src, files: links.length, overflow }
        })
        expect(picture).toBe(`${all.url}images/${id}.svg`)
        expect([files, overflow]).toEqual([id === "esp32c3-oled" ? 3 : 0, 0])
      }
    },
  )

  test("without Web Serial still gives a Pico's files, and says what to do for the rest", async () => {
    const { page, text } = await open(pico, { size: PHONE })
    expect(await text("h1")).toBe(NAME)
    expect(await text()).toMatch(/erases any saves[^]*keeps the saves[^]*BOOTSEL.*RPI-RP2/)
    expect(await text()).toMatch(/no Web Serial[^]*Chrome or Edge[^]*brick saves backup/)
    for (const [link, file] of [
      ["Download first install", "pico-5110.uf2"],
      ["Download update", "pico-5110-update.uf2"],
    ]) {
      const { name, bytes } = await downloaded(page, link)
      expect([name, bytes.equals(imageIn(pico, file))]).toEqual([file, true])
    }
    await page.getByText("Getting the brick command").click()
    expect(await text()).toMatch(/Node 20[^]*npm install --global \.\/pocket-brick-[\d.]+\.tgz/)
    await page.getByText("Licences").click()
    expect(await text()).toMatch(/== esp-web-tools ==\s+Apache License/)
    await page.getByRole("link", { name: "its licence" }).click()
    await eventually(() => text("body")).toContain("Copyright (c) Microsoft Corporation")

    const esp = await open(all, { board: "esp32c3-oled" })
    expect(await esp.text()).toContain("pip install esptool")
    expect(await esp.text()).toContain(
      "esptool --chip esp32c3 write_flash 0x0 esp32c3-oled-update.bin 0x1c8000 esp32c3-oled-update-program.bin",
    )
  })

  test("installs on an ESP32, and an update erases none of its saves", async () => {
    const chip = new EspLoader("esp32c3")
    const device = (bytes) => chip.exchange(bytes)
    const { tab, says, questions } = await open(all, { device, board: "esp32c3-oled" })
    const expected = Buffer.from(chip.flash)
    expected.set(imageIn(all, "esp32c3-oled-update.bin"))
    expected.set(imageIn(all, "esp32c3-oled-update-program.bin"), 0x1c8000)
    await tab.click("Install update")
    await says("Updated, and the saves are kept")
    expect(chip.flash.equals(expected)).toBe(true)
    expect(new Set(chip.flash.subarray(0x1c0000, 0x1c8000))).toEqual(new Set([0x5a]))
    expect(questions).toEqual([])

    expected.set(imageIn(all, "esp32c3-oled.bin"))
    await tab.click("Install")
    await says("Installed.")
    expect(chip.flash.equals(expected)).toBe(true)
    expect(questions).toEqual([expect.stringContaining("erases any players")])
  })

  test("writes nothing to a chip that the firmware is not for", async () => {
    let chip: EspLoader
    const device = (bytes) => chip.exchange(bytes)
    const { tab } = await open(all, { device, board: "esp32c3-oled" })
    for (const [wrong, advice] of [
      [new EspLoader("esp32c3", 1, 1), /is revision 1\.1, .* up to revision 0\.99/],
      [new EspLoader("esp32"), /is an ESP32, not an ESP32-C3/],
    ] as const) {
      chip = wrong
      await tab.click("Install update")
      await tab.alerts(advice)
      expect(chip.flash.equals(new EspLoader("esp32").flash)).toBe(true)
    }
  })

  async function connected(saves) {
    const port = new VmPort(powerOn({ saves }), "Pocket Brick 00000000 00000000 pico-5110")
    const device = (bytes) => (
      port.write(bytes),
      port.read(bytes.length ? 20 : 200).catch(() => null)
    )
    const opened = await open(pico, { device })
    await opened.tab.click("Connect")
    await opened.says(/set up for pico-5110.\nProgram: not this build/)
    return { ...opened, port }
  }

  test("shows a board's log as text, with source lines, across an unplugging", async () => {
    const { port, page, tab, says } = await connected(new Map())
    const { bytes } = await buildBoard(project, await loadBoard("pico-5110"))
    for (const line of [`DevS-SHA256: ${hashOfProgram(bytes)}`, "<b>x", "*  at main_F0 (pc:9)"]) {
      port.say(line)
    }
    await says(/start!\n[^]*<b>x\n\* {2}at main \(\S+\.ts:\d+\)/)
    port.isPlugged = false
    await says("The board has gone")
    port.isPlugged = true
    port.say("back again")
    await page.evaluate(() => window["plugIn"]())
    await says("back again")
    await tab.click("Disconnect")

    for (const [refusal, advice] of [
      ["busy", /does not open. Close any program/],
      ["none", /No board was chosen/],
    ]) {
      await page.evaluate((refusal) => (window["refusal"] = refusal), refusal)
      await tab.click("Connect")
      await tab.alerts(advice)
    }
  })

  test("copies saves between the board, a file and the handheld on the linked page", async () => {
    const { port, page, tab, says, questions } = await connected(releasedSaves)
    const inFile = ({ bytes }) => hexOf(parseSaves(String(bytes), "the download"))
    const onBoard = () => hexOf(port.handheld.saves)
    const original = onBoard()
    expect(inFile(await tab.download("Back up to a file"))).toEqual(original)
    await tab.click("Copy from the board")
    await says(/The handheld on this site now has .*ADA/)

    await tab.upload("Restore from a file", "bad.json", "{}")
    await tab.alerts(/not a file of Pocket Brick saves/)
    const few = new Map([["prefs", releasedSaves.get("prefs")]])
    const copy = page.waitForEvent("download")
    await tab.upload("Restore from a file", "few.json", formatSaves(few))
    await says("The board now has the settings. What it had is in your downloads")
    expect(questions).toEqual([expect.stringMatching(/"few.json" holds .*\nIt replaces .*ADA/)])
    expect(inFile({ bytes: readFileSync(await (await copy).path()) })).toEqual(original)
    expect(onBoard()).toEqual(hexOf(few))

    await tab.click("Copy to the board")
    await says(/The board now has .*ADA/)
    expect(onBoard()).toEqual(original)

    await page.getByRole("link", { name: "Play it here" }).click()
    await tab.sees("Hello, ADA")
    await page.locator("#build").click()
    await says("Pick a board")
  })

  chipTest(
    "gives a UF2 that boots on the emulated Pico, and an update that keeps its saves",
    async () => {
      const site = await makeSite({ rp2040: readFileSync(process.env.BRICK_FIRMWARE) }, "pico-5110")
      const { page } = await open(site)
      const flash = withUf2(blankFlash(), (await downloaded(page, "Download first install")).bytes)
      let chip = new Chip({
        board: await loadBoard("pico-5110"),
        bootRom: chipFiles.bootRom,
        flash,
      })
      const usb = await plugInChip(chip)
      await usb.board.bus.waitUntil(() => showsText(chip.frame, "Welcome"), 5000)
      expect(showsText(chip.frame, "Welcome")).toBe(true)

      await restore(usb.board, releasedSaves, gameIds(project), () => "")
      chip = chip.powerCycle(withUf2(chip.flash, (await downloaded(page, "Download update")).bytes))
      while (chip.now < 5000 && !showsText(chip.frame, "Hello, ADA")) chip.run(50)
      expect(showsText(chip.frame, "Hello, ADA")).toBe(true)
    },
  )
})

describeInFirefox("in Firefox", () => {
  test("the site's page plays, and leads to the wiring", async () => {
    const tab = await FirefoxTab.at(`${pico.url}index.html`)
    await (await tab.enter()).start2048()
    await tab.evaluate('document.querySelector("#build").click()')
    const wires = () => tab.evaluate('document.querySelector("#wires").innerText')
    await eventually(wires).toContain("panel CLK")
  })
})
