import { readFileSync } from "node:fs"
import { type BrowserContextOptions, chromium, type Page } from "playwright-core"
import { afterAll, expect, onTestFinished } from "vitest"
import { Frame } from "../../sim/host/frame"
import { describeWith, eventually, onPath } from "./programs"
import { showsText } from "../../tools/testing/read-screen"

const executablePath =
  process.env.BRICK_CHROMIUM || onPath("chromium", "chromium-browser", "google-chrome", "chrome")

/** Each profile would build Chromium's own address bar, and a spare process, at twice a page's cost. */
const COSTLY = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess"
/** Our list takes the place of Playwright's, so it repeats those that call home or hold up input. */
const MEDDLING =
  "AimEnabled,AutofillServerCommunication,HttpsUpgrades,LensOverlay,MediaRouter,Translate," +
  "NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,SuppressFullscreenFromUnfocusedView"
const args = ["--disable-gpu", `--disable-features=${COSTLY},${MEDDLING}`]

let browser

export function describeInChromium(name: string, tests) {
  const advice = "there is no Chromium on PATH. Install it, or set BRICK_CHROMIUM to its path."
  describeWith(executablePath, advice, name, () => {
    afterAll(async () => {
      await browser?.close()
      browser = undefined
    })
    tests()
  })
}

/** A browser profile of its own. An uncaught error in any of its pages fails the test. */
export async function newProfile(options: BrowserContextOptions = {}) {
  browser ??= await chromium.launch({ executablePath, args })
  const profile = await browser.newContext(options)
  const errors = []
  profile.setDefaultTimeout(120_000)
  profile.on("weberror", (error) => errors.push(error.error()))
  onTestFinished(async () => {
    await profile.close()
    expect(errors).toEqual([])
  })
  return profile
}

const KEYS = { up: "ArrowUp", down: "ArrowDown", left: "ArrowLeft", right: "ArrowRight" }

function toFrame(pixels: Buffer) {
  const frame = new Frame()
  for (let at = 0; at < 84 * 48; at++) {
    const y = Math.floor(at / 84)
    if (pixels[at * 4 + 1] < 100) frame.bytes[(at % 84) * 6 + (y >> 3)] |= 1 << (y & 7)
  }
  return frame
}

/** The page, as a player sees and works it. */
export class Tab {
  constructor(readonly page: Page) {}

  static async open(profile, url: string) {
    const tab = new Tab(await profile.newPage())
    await tab.page.goto(url)
    return tab
  }

  /** An LCD's canvas as RGBA, row by row. Given the pixels from `before`, it waits for others. */
  protected async pixels(handheld: number, before = Buffer.alloc(0)) {
    const read = ({ handheld, before }) => {
      const canvas = document.querySelectorAll<HTMLCanvasElement>("#desk canvas")[handheld]
      const pixels = canvas?.getContext("2d").getImageData(0, 0, 84, 48).data
      const now = pixels && btoa(String.fromCharCode.apply(null, pixels))
      return now !== before && now
    }
    const data = await this.page.waitForFunction(read, {
      handheld,
      before: before.toString("base64"),
    })
    return Buffer.from(await data.jsonValue(), "base64")
  }

  /** The red, green and blue of each pixel. */
  async colours(handheld = 0) {
    const bytes = await this.pixels(handheld)
    return Array.from({ length: 84 * 48 }, (_, at) => [...bytes.subarray(at * 4, at * 4 + 3)])
  }

  async frame(handheld = 0) {
    return toFrame(await this.pixels(handheld))
  }

  async shows(text: string, font?: string, handheld = 0) {
    return showsText(await this.frame(handheld), text, font)
  }

  sees(text: string, font?: string, handheld = 0) {
    let pixels
    return eventually(async () => {
      pixels = await this.pixels(handheld, pixels)
      return showsText(toFrame(pixels), text, font)
    }).toBe(true)
  }

  async keys(script: string) {
    for (const key of script.split(" ")) await this.page.keyboard.press(KEYS[key] ?? key)
  }

  /** From a new handheld's logo to its home screen. */
  async enter(key = "right", handheld = 0) {
    await this.sees("Play as guest", "inverse", handheld)
    await this.keys(`${key} ${key}`)
    await this.sees("Tail Bite", "bold", handheld)
    return this
  }

  /** From the home screen's first item to a new game of 2048, a few moves on. */
  async start2048() {
    await this.keys("down down right")
    await this.sees("New game", "inverse")
    await this.keys("right left up right down")
    await this.sees("BEST", "tiny")
  }

  evaluate(expression: string) {
    return this.page.evaluate(expression)
  }

  click(name: string) {
    return this.page.getByRole("button", { name, exact: true }).click()
  }

  async download(button: string) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(button)])
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) }
  }

  async upload(button: string, name: string, content: string | Buffer) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.click(button)])
    await chooser.setFiles({ name, mimeType: "application/json", buffer: Buffer.from(content) })
  }

  alerts(text: string | RegExp) {
    const all = async () => (await this.page.getByRole("alert").allTextContents()).join("\n")
    return eventually(all).toMatch(text)
  }

  stored(name = "saves.1", prefix = "pocket-brick.") {
    return this.page.evaluate((key) => localStorage.getItem(key), prefix + name)
  }
}
