import { expect, it } from "vitest"
import { formatSaves } from "../../../lib/saves/saves-file"
import { describeInChromium, Tab } from "../../support/browser"
import { animate, keysOf, pageFolder, RELEASED } from "../../support/page"
import { eventually } from "../../support/programs"

const { url, pageOf, openPage } = pageFolder()

describeInChromium("the page's saves", () => {
  it("exports and imports saves, and a wrong file changes nothing", async () => {
    const tab = await (await openPage()).enter()
    await tab.start2048()
    const { name, bytes } = await tab.download("Export saves")
    expect(name).toMatch(/^brick-saves-\d{8}-\d{6}\.json$/)
    expect(keysOf(String(bytes))).toContain("42048")

    await tab.upload("Import saves", "<b>cut.json", bytes.subarray(0, 99))
    await tab.alerts('"<b>cut.json" is cut short')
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

  it("keeps every unreadable file that it sets aside", async () => {
    const tab = await openPage()
    for (const text of ["{first", "{second"]) {
      await tab.page.evaluate((text) => localStorage.setItem("pocket-brick.saves.1", text), text)
      await tab.page.reload()
      await tab.alerts("A copy is kept")
    }
    expect(await tab.stored("saves.1.unreadable")).toBe("{first")
    expect(await tab.stored("saves.1.unreadable-2")).toBe("{second")
    expect(String((await tab.download("Download them")).bytes)).toBe("{second")
  })
})
