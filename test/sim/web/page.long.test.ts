import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { pathToFileURL } from "node:url"
import { expect, it } from "vitest"
import { LCD_GREENS } from "../../../sim/host/frame"
import { describeInChromium, newProfile, Tab } from "../../support/browser"
import { animate, keysOf, pageFolder, picture } from "../../support/page"
import { eventually } from "../../support/programs"

const { folder, pageOf, openPage } = pageFolder()

describeInChromium("the page", () => {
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
    await tab.sees("Play by link", undefined, 1)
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
