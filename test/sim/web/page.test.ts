import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { pathToFileURL } from "node:url"
import { PNG } from "pngjs"
import { afterAll, expect, it } from "vitest"
import { Frame, LCD_GREENS } from "../../../sim/host/frame"
import { formatReplay, parseReplay } from "../../../sim/replays/replay"
import { ReplayPlayer } from "../../../sim/replays/replay-player"
import { formatSaves } from "../../../lib/saves/saves-file"
import { showsText } from "../../../tools/testing/read-screen"
import { toPng } from "../../../tools/run/png"
import { buildPage } from "../../../tools/web/page"
import { describeInChromium, newProfile, Tab } from "../../support/browser"
import { atHome, simulator } from "../../support/handheld"
import { firmware, Player } from "../../support/player"
import { eventually } from "../../support/programs"

const folder = mkdtempSync(join(tmpdir(), "brick page "))
const url = await pageOf("index", {})
const html = readFileSync(new URL(url), "utf8")
const RELEASED = readFileSync(new URL("../../fixtures/saves-v1.json", import.meta.url), "utf8")
afterAll(() => rmSync(folder, { recursive: true }))

async function pageOf(name: string, project) {
  const file = join(folder, `${name}.html`)
  writeFileSync(file, await buildPage(simulator, project))
  return pathToFileURL(file).href
}

async function openPage(options = {}, before?: () => void) {
  const profile = await newProfile({ offline: true, ...options })
  if (before) await profile.addInitScript(before)
  return Tab.open(profile, url)
}

const keysOf = (savesFile) => Object.keys(JSON.parse(savesFile ?? '{"records":{}}').records)
const picture = (tab) => async () => String(await tab.frame())

/** Lets the page draw this many times. */
function animate({ page }: Tab, frames: number) {
  return page.evaluate(async (frames) => {
    while (frames--) await new Promise(requestAnimationFrame)
  }, frames)
}

it("carries the licences of the VM and of each bundled library", () => {
  for (const name of ["DeviceScript", "@noble/hashes", "gifenc", "zod"]) {
    expect(html).toMatch(new RegExp(`== ${name}[^=]*==[^=]*Permission is hereby granted`))
  }
  expect(html).toContain("Copyright (c) Microsoft Corporation")
})

describeInChromium("the page", () => {
  it("plays offline from one file, with sound, and keeps a game across a reload", async () => {
    const tab = await openPage({}, () => {
      const { start } = OscillatorNode.prototype
      globalThis.notes = []
      OscillatorNode.prototype.start = function () {
        globalThis.notes.push(this.frequency.value)
        start.call(this)
      }
    })
    const requests = []
    tab.page.on("request", (request) => requests.push(request.url()))
    await tab.enter("Enter")
    await eventually(picture(tab)).toBe(String(atHome().keys("wait:1000").frame))
    await tab.start2048()
    await tab.keys("Escape")
    await tab.sees("Paused")
    const click = atHome().tones.at(-1).hertz
    expect(await tab.page.evaluate(() => globalThis.notes)).toContain(Math.fround(click))

    await tab.keys("KeyA")
    await tab.sees("BEST", "tiny")
    // The picture that the pause kept comes first, and may be from the middle of a slide.
    await animate(tab, 20)
    const board = String(await tab.frame())
    await tab.page.reload()
    await tab.sees("2048", "bold")
    await tab.keys("KeyD KeyD")
    await eventually(picture(tab)).toBe(board)
    expect(requests).toEqual([url])
  })

  it("pauses and saves a running game when its tab is hidden, and then stands still", async () => {
    const tab = await (await openPage()).enter()
    await tab.keys("down right right")
    await eventually(() => tab.shows("SELECT")).toBe(false)
    // Once the snake moves, the hands have rested, and the pause menu takes a press at once.
    await eventually(picture(tab)).not.toBe(await picture(tab)())
    const setHidden = (value) =>
      tab.page.evaluate((value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true })
        document.dispatchEvent(new Event("visibilitychange"))
      }, value)
    await setHidden(true)
    expect(keysOf(await tab.stored())).toContain("4snake")
    await tab.keys("left")
    await animate(tab, 20)
    expect(await tab.shows("Paused")).toBe(true)
    await setHidden(false)
    await eventually(() => tab.shows("Paused")).toBe(false)
    await eventually(picture(tab)).not.toBe(await picture(tab)())
  })

  it.each([
    [390, 664, 3],
    [320, 568, 2],
    [844, 340, 2.625],
  ])("fits a %ix%i phone, with even pixels and buttons to touch", async (width, height, dots) => {
    const phone = { viewport: { width, height }, deviceScaleFactor: dots }
    const tab = await openPage({ ...phone, isMobile: true, hasTouch: true })
    await tab.sees("Play as guest")
    for (const name of ["Right", "Right", "Down"])
      await tab.page.getByLabel(name, { exact: true }).tap()
    await tab.sees("Snake II")

    const expectInReach = async (parts: string) => {
      const boxes = await tab.page
        .locator(parts)
        .filter({ visible: true })
        .evaluateAll((all) => all.map((part) => part.getBoundingClientRect().toJSON()))
      for (const box of boxes) {
        expect(Math.min(box.width, box.height)).toBeGreaterThanOrEqual(44)
        expect(Math.min(box.x, box.y, width - box.right)).toBeGreaterThanOrEqual(0)
        if (!parts.startsWith("#tools")) expect(box.bottom).toBeLessThanOrEqual(height)
      }
      return boxes.length
    }
    expect(await expectInReach("#desk canvas, button")).toBe(9)
    const scale = ((await tab.page.locator("#desk canvas").boundingBox()).width * dots) / 84
    expect(scale).toBeCloseTo(Math.round(scale), 2)

    const touch = await tab.page.context().newCDPSession(tab.page)
    const gesture = { x: width / 2, y: height / 3, gestureSourceType: "touch" } as const
    await touch.send("Input.synthesizePinchGesture", { ...gesture, scaleFactor: 2 })
    await touch.send("Input.synthesizeScrollGesture", { ...gesture, yDistance: -80 })
    expect(await tab.page.evaluate(() => [visualViewport.scale, visualViewport.pageTop])).toEqual([
      1, 0,
    ])
    await tab.click("Menu")
    expect(await tab.page.getByText("Pause, undo, quit").isVisible()).toBe(true)
    expect(await expectInReach("#tools :is(button, summary)")).toBeGreaterThan(10)

    const zoom = () => tab.page.evaluate(() => visualViewport.scale)
    await touch.send("Emulation.setPageScaleFactor", { pageScaleFactor: 2 })
    expect(await zoom()).toBe(2)
    await tab.page.getByText("Two handhelds").dispatchEvent("click")
    await eventually(zoom).toBe(1)
    await tab.page.reload()
    await eventually(() => expectInReach("button")).toBe(14)
  })

  it("is played with a gamepad's buttons and stick", async () => {
    const tab = await openPage({}, () => {
      globalThis.pad = { buttons: [], axes: [0, 0] }
      navigator.getGamepads = () => [null, globalThis.pad]
    })
    const push = async (state) => {
      for (const next of [state, { buttons: [], axes: [0, 0] }]) {
        await tab.page.evaluate((next) => Object.assign(globalThis.pad, next), next)
        await animate(tab, 2)
      }
    }
    await tab.sees("Play as guest")
    await push({ buttons: [{ pressed: true }] })
    await push({ buttons: [...Array(15).fill({}), { pressed: true }] })
    await push({ axes: [0.6, 0.9] })
    await tab.sees("Snake II")
  })

  it("can be worked by Tab and Enter, with a name and a visible focus on every control", async () => {
    const tab = await (await openPage()).enter()
    const names = []
    while (names.at(-1) !== "Licences" && names.length < 40) {
      await tab.keys("Tab")
      const [name, outline] = await tab.page.evaluate(() => {
        const focused = document.activeElement
        return [focused.ariaLabel ?? focused.textContent, getComputedStyle(focused).outlineWidth]
      })
      expect([name, outline]).toEqual([expect.stringMatching(/\w/), "3px"])
      names.push(name)
      if (name === "Down") await tab.keys("Enter")
    }
    expect(names).toEqual(expect.arrayContaining(["Up", "Pause", "Amber", "Import saves"]))
    await tab.sees("Snake II")

    await tab.click("Full screen")
    await eventually(() => tab.page.evaluate(() => !!document.fullscreenElement)).toBe(true)
    // The click has not left the focus on the button.
    await tab.keys("Enter")
    await tab.sees("New game")
  })

  it("shows the palette, the contrast, the backlight and the dark panel", async () => {
    const tab = await (await openPage()).enter()
    const greens = async () => {
      const all = (await tab.colours()).map(([, green]) => green)
      return { ink: Math.min(...all), blank: Math.max(...all) }
    }
    const usual = { ink: LCD_GREENS.ink[1], blank: LCD_GREENS.blank[1] }
    expect(await greens()).toEqual(usual)
    await tab.keys("up right down right down down down")
    await eventually(async () => (await greens()).ink).toBeGreaterThan(usual.ink + 30)
    await tab.keys("left down right")
    await eventually(async () => (await greens()).blank).toBeLessThan(usual.blank - 30)
    await tab.keys("left left left left right")
    await eventually(async () => (await greens()).blank).toBeLessThan(usual.ink)

    await tab.click("Night")
    await tab.page.reload()
    await eventually(async () => (await tab.colours()).some(([r, , b]) => b > r + 60)).toBe(true)
  })

  it("exports and imports saves, and a wrong file changes nothing", async () => {
    const tab = await (await openPage()).enter()
    await tab.start2048()
    const { name, bytes } = await tab.download("Export saves")
    expect(name).toMatch(/^brick-saves-\d{8}-\d{6}\.json$/)
    expect(keysOf(String(bytes))).toContain("42048")

    await tab.upload("Import saves", "<b>cut.json", bytes.subarray(0, 99))
    await tab.alerts('"<b>cut.json" is not a file of Pocket Brick saves')
    await tab.upload("Import saves", "empty.json", formatSaves(new Map()))
    await tab.alerts('"empty.json" holds no saves')
    await tab.upload("Import saves", "bent.json", RELEASED.replace("2f589522", "2f589523"))
    await tab.alerts('its record "player0" cannot be read')
    await tab.upload("Import saves", "old.json", RELEASED)
    await eventually(() => tab.page.getByRole("dialog").textContent()).toMatch(
      /"old.json" holds 2 players \(BEN and ADA\).*\nIt replaces 1 saved game and the settings/,
    )
    await tab.keys("Escape")
    await animate(tab, 10)
    expect(await tab.stored()).toBe(String(bytes))
    expect(await tab.shows("Paused")).toBe(true)

    const other = await openPage()
    await other.sees("Play as guest")
    await other.upload("Import saves", name, bytes)
    await other.sees("2048", "bold")
    await other.keys("right")
    await other.sees("Continue", "inverse")
    expect(await other.stored()).toBe(String(bytes))
  })

  it("can undo an import, even after a reload, and undo that", async () => {
    const tab = await (await openPage()).enter()
    await tab.start2048()
    await tab.upload("Import saves", "old.json", RELEASED)
    await tab.click("Replace")
    await eventually(async () => keysOf(await tab.stored())).toContain("player1")
    await tab.page.reload()
    for (const name of ["Undo import", "Replace"]) await tab.click(name)
    await eventually(async () => keysOf(await tab.stored())).not.toContain("player1")
    expect(keysOf(await tab.stored())).toContain("42048")
    for (const name of ["Redo import", "Replace"]) await tab.click(name)
    await eventually(async () => keysOf(await tab.stored())).toContain("player1")
  })

  it("stores everything again after the storage is cleared, and catches up after Back", async () => {
    const tab = await (await openPage()).enter()
    await tab.start2048()
    await tab.page.evaluate(() => localStorage.clear())
    await tab.keys("KeyP")
    await eventually(async () => keysOf(await tab.stored())).toEqual(
      expect.arrayContaining(["42048", "player4", "prefs"]),
    )
    // A page hears nothing of its own writes, just as a cached one hears nothing of others'.
    await tab.page.evaluate((saves) => {
      localStorage.setItem("pocket-brick.saves.1", saves)
      dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }))
    }, RELEASED)
    await tab.sees("ADA")
  })

  it("keeps a game still behind Menu, pictures it, and closes Menu on Esc", async () => {
    const tab = await (await openPage({ viewport: { width: 700, height: 700 } })).enter()
    await tab.start2048()
    await tab.click("Menu")
    await tab.sees("Paused")
    const screenshot = PNG.sync.read((await tab.download("Screenshot")).bytes)
    await tab.keys("left Enter KeyP Escape")
    expect(await tab.page.locator("#tools").isVisible()).toBe(false)
    await animate(tab, 30)
    expect(await tab.shows("Paused")).toBe(true)

    const pictured = new Frame()
    for (let at = 0; at < 84 * 48; at++) {
      const [x, y] = [at % 84, Math.floor(at / 84)]
      const green = screenshot.data[(y * 6 * screenshot.width + x * 6) * 4 + 1]
      if (green < 100) pictured.bytes[x * 6 + (y >> 3)] |= 1 << (y & 7)
    }
    expect(showsText(pictured, "BEST", "tiny")).toBe(true)
  })

  it("holds a button under two keys, and under a thumb that slides", async () => {
    const tab = await openPage({ hasTouch: true }, () =>
      addEventListener("brick:power-on", ({ detail }: CustomEvent) => {
        globalThis.edges = []
        detail.on("buttons", ({ buttons, down }) =>
          globalThis.edges.push((down ? "+" : "-") + buttons),
        )
      }),
    )
    const saw = (edges) =>
      eventually(() => tab.page.evaluate(() => globalThis.edges.join(" "))).toBe(edges)
    await tab.sees("Play as guest")
    for (const key of ["ArrowDown", "ArrowDown", "KeyS"]) await tab.page.keyboard.down(key)
    await tab.page.keyboard.up("ArrowDown")
    await animate(tab, 10)
    await saw("+down -down +down")
    await tab.page.keyboard.up("KeyS")

    const touch = await tab.page.context().newCDPSession(tab.page)
    for (const [type, name] of [
      ["touchStart", "Up"],
      ["touchMove", "Down"],
    ] as const) {
      const { x, y, width } = await tab.page.getByLabel(name, { exact: true }).boundingBox()
      const touchPoints = [{ x: x + width / 2, y: y + width / 2 }]
      await touch.send("Input.dispatchTouchEvent", { type, touchPoints })
    }
    await saw("+down -down +down -down +up -up +down")
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] })
    await saw("+down -down +down -down +up -up +down -down")
  })

  it("opens the contrast from its button, and when Up is held as it loads", async () => {
    const tab = await openPage()
    await tab.sees("Play as guest")
    await tab.click("Set contrast")
    await tab.sees("Contrast")
    await tab.page.addInitScript(() => {
      const repeat = { code: "ArrowUp", repeat: true }
      setInterval(() => dispatchEvent(new KeyboardEvent("keydown", repeat)), 30)
    })
    await tab.page.reload()
    await tab.sees("Contrast")
  })

  it("bears its name, keeps its own saves, and starts from those stored with no name", async () => {
    const plain = await (await openPage()).enter()
    const before = await plain.stored()
    const name = '<b>"Ada\'s" $& brick'
    const named = await Tab.open(plain.page.context(), await pageOf("named", { name }))
    await named.sees("Tail Bite", "bold")
    expect([await named.page.title(), await named.page.textContent("h1")]).toEqual([name, name])
    await named.start2048()
    await named.keys("KeyP")
    const own = () => named.stored("saves.1", `pocket-brick/${encodeURIComponent(name)}/`)
    await eventually(async () => keysOf(await own())).toContain("42048")

    await plain.page.goto(await pageOf("other", { name: "Other" }))
    await plain.sees("Tail Bite", "bold")
    expect(await plain.stored("saves.1", "pocket-brick/Other/")).toBe(before)
    expect(await plain.stored()).toBe(before)
  })

  it('with "start", waits in a frame for a click, and keeps its keys from the page round it', async () => {
    await pageOf("game", { start: "snake", link: false })
    const host = join(folder, "host.html")
    const iframe = '<iframe src="game.html" width="960" height="600" sandbox="allow-scripts">'
    writeFileSync(host, `<body style="height: 9999px">${iframe}</iframe>`)
    const { page } = await Tab.open(await newProfile(), pathToFileURL(host).href)
    const frame = page.frames()[1]
    const game = new Tab(frame as never)
    await game.sees("Welcome")
    await frame.evaluate(() => new Promise((resolve) => setTimeout(resolve, 2000)))
    expect(await game.shows("Welcome")).toBe(true)
    expect(await frame.locator("#tools").isVisible()).toBe(false)

    await frame.getByText("Click or tap to play").click()
    await game.sees("Play as guest")
    for (const key of ["Space", "ArrowDown"]) await page.keyboard.press(key)
    await game.sees("Name:", "inverse")
    expect(await page.evaluate(() => scrollY)).toBe(0)
    await game.click("Menu")
    expect(await frame.getByText("Two handhelds").isVisible()).toBe(false)
  })

  it("keeps the games of two tabs", async () => {
    const first = await (await openPage()).enter()
    const second = await Tab.open(first.page.context(), url)
    await second.sees("Tail Bite", "bold")
    await second.start2048()
    await second.keys("KeyP")
    await eventually(async () => keysOf(await first.stored())).toContain("42048")

    await first.sees("2048", "bold")
    await first.keys("up right right KeyP")
    await eventually(async () => keysOf(await second.stored())).toContain("4snake")
    expect(keysOf(await second.stored())).toContain("42048")
    await second.sees("Snake II", "bold")
  })

  it("says so when storage and audio are blocked, and plays on", async () => {
    const tab = await openPage({}, () => {
      const refuse = function () {
        throw new DOMException("denied", "SecurityError")
      }
      Object.defineProperty(globalThis, "localStorage", { get: refuse })
      globalThis.AudioContext = refuse as never
    })
    await (await tab.enter()).start2048()
    await tab.alerts(/storage is blocked[^]*blocking audio/)
    expect(keysOf(String((await tab.download("Export saves")).bytes))).toContain("42048")
  })

  it("sets aside stored saves that it cannot read", async () => {
    const tab = await openPage({}, () => {
      if (location.protocol === "file:") localStorage.setItem("pocket-brick.saves.1", "{cut")
    })
    await tab.enter()
    await tab.alerts("damaged")
    expect(await tab.stored("saves.1.unreadable")).toBe("{cut")
  })

  it("saves a screenshot, a GIF and a replay", async () => {
    const tab = await (await openPage()).enter()
    await tab.click("Save replay")
    await tab.alerts("Play a game first")
    await tab.start2048()
    await tab.keys("KeyP")
    await tab.sees("Paused")
    await tab.keys("left")
    await tab.sees("BEST", "tiny")
    await animate(tab, 20)
    const board = await tab.frame()

    const screenshot = PNG.sync.read((await tab.download("Screenshot")).bytes)
    expect(screenshot.data.equals(PNG.sync.read(toPng([board])).data)).toBe(true)

    const gif = [...(await tab.download("Save GIF")).bytes]
    const film = await tab.page.evaluate(async (gif) => {
      const decoder = new ImageDecoder({ data: Uint8Array.from(gif), type: "image/gif" })
      await decoder.tracks.ready
      const { frameCount } = decoder.tracks.selectedTrack
      const { image } = await decoder.decode({ frameIndex: frameCount - 1 })
      const context = new OffscreenCanvas(84, 48).getContext("2d")
      context.imageSmoothingEnabled = false
      context.drawImage(image, 0, 0, 84, 48)
      return { frameCount, last: [...context.getImageData(0, 0, 84, 48).data] }
    }, gif)
    expect(film.frameCount).toBeGreaterThan(5)
    expect(film.last).toEqual([...PNG.sync.read(toPng([board], 1)).data])

    const replay = parseReplay(String((await tab.download("Save replay")).bytes), "it")
    const player = new ReplayPlayer(replay, firmware).cue()
    player.run()
    expect(String(player.handheld.frame)).toBe(String(board))
  })

  it("plays a replay, says if another build made it, and leaves the saves alone", async () => {
    const live = new Player().pick("2048").pick("New game").keys("left up pause wait:100")
    live.keys("left down wait:200")
    const tab = await (await openPage()).enter()
    const saves = await tab.stored()
    await tab.upload("Play replay", "saves.json", saves)
    await tab.alerts("is not a Pocket Brick replay")

    await tab.upload(
      "Play replay",
      "old.json",
      formatReplay({ ...live.recorder.latest(), build: "0" }),
    )
    await tab.alerts('"old.json" was made by another build')
    await tab.page.getByText("Replay ended").waitFor()
    expect(String(await tab.frame())).toBe(String(live.frame))
    expect(JSON.parse(String((await tab.download("Save replay")).bytes)).build).toBe("0")
    await tab.keys("Escape down")
    await tab.sees("Snake II")
    expect(await tab.stored()).toBe(saves)
  })

  it("links two handhelds, each with its own keys and saves, by a cable that pulls out", async () => {
    const tab = await (await openPage()).enter()
    await tab.click("Two handhelds")
    await tab.enter("right", 1)
    await tab.keys("KeyS KeyD KeyD Escape")
    await tab.sees("Paused")
    expect(await tab.shows("Tail Bite", "bold", 1)).toBe(true)
    expect(keysOf(await tab.stored("saves.1"))).toContain("4snake")
    expect(keysOf(await tab.stored("saves.2"))).not.toContain("4snake")

    await tab.keys("up up up right")
    await tab.sees("Duel by cable", undefined, 1)
    if (await tab.shows("Vs computer", "inverse", 1)) await tab.keys("down")
    await tab.keys("right")
    await tab.sees("ACCEPT")
    await tab.keys("KeyD")
    await eventually(() => tab.shows("LEAVE", "tiny", 1)).toBe(false)
    await tab.click("Pull out the cable")
    for (const handheld of [0, 1]) await tab.sees("Link lost", undefined, handheld)
    await tab.click("Plug in the cable")
    for (const handheld of [0, 1]) {
      await eventually(() => tab.shows("Link lost", undefined, handheld)).toBe(false)
    }
  })
})
