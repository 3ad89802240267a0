import { readFileSync } from "node:fs"
import { type BrowserContextOptions, chromium, type Page } from "playwright-core"
import { afterAll, expect, onTestFinished } from "vitest"
import { Frame } from "../../sim/host/frame"
import { describeWith, eventually, onPath } from "./programs"
import { showsText } from "../../tools/testing/read-screen"

const executablePath =
  process.env.BRICK_CHROMIUM || onPath("chromium", "chromium-browser", "google-chrome", "chrome")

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
  browser ??= await chromium.launch({ executablePath })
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

/** The page, as a player sees and works it. */
export class Tab {
  constructor(readonly page: Page) {}

  static async open(profile, url: string) {
    const tab = new Tab(await profile.newPage())
    await tab.page.goto(url)
    return tab
  }

  /** An LCD's canvas as RGBA, row by row. */
  protected async pixels(handheld: number) {
    const data = await this.page
      .locator("#desk canvas")
      .nth(handheld)
      .evaluate((canvas: HTMLCanvasElement) =>
        btoa(String.fromCharCode(...canvas.getContext("2d").getImageData(0, 0, 84, 48).data)),
      )
    return Buffer.from(data, "base64")
  }

  /** The red, green and blue of each pixel. */
  async colours(handheld = 0) {
    const bytes = await this.pixels(handheld)
    return Array.from({ length: 84 * 48 }, (_, at) => [...bytes.subarray(at * 4, at * 4 + 3)])
  }

  async frame(handheld = 0) {
    const [frame, bytes] = [new Frame(), await this.pixels(handheld)]
    for (let at = 0; at < 84 * 48; at++) {
      const y = Math.floor(at / 84)
      if (bytes[at * 4 + 1] < 100) frame.bytes[(at % 84) * 6 + (y >> 3)] |= 1 << (y & 7)
    }
    return frame
  }

  async shows(text: string, font?: string, handheld = 0) {
    return showsText(await this.frame(handheld), text, font)
  }

  sees(text: string, font?: string, handheld = 0) {
    return eventually(() => this.shows(text, font, handheld)).toBe(true)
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
