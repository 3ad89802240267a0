import { expect, it } from "vitest"
import { formatSaves, parseSaves } from "../../../lib/saves/saves-file"
import { bundle } from "../../../tools/web/bundle"
import { describeInChromium, type Tab } from "../../support/browser"
import { atHome } from "../../support/handheld"
import { pageFolder, RELEASED } from "../../support/page"
import { eventually } from "../../support/programs"

const { openPage } = pageFolder()

const savesAfter = (game) =>
  formatSaves(atHome().pick(game).pick("New game").keys("up right pause wait:300").saves)
const OWN = formatSaves(parseSaves(RELEASED, "it"))
const [FIRST, SECOND] = ["2048", "Snake II"].map(savesAfter)
const CANNOT_KEEP = /cannot be kept\. To keep them, cancel and use Export saves first\.$/

async function openWith(stored) {
  const tab = await openPage()
  await tab.page.evaluate((stored) => {
    for (const name in stored) localStorage.setItem(`pocket-brick.${name}`, stored[name])
  }, stored)
  await tab.page.reload()
  return tab
}

/** Uses up the browser's real quota, but for this many characters. */
function fillStorage({ page }: Tab, spare = 0) {
  return page.evaluate((spare) => {
    let filler = localStorage.getItem("filler") ?? ""
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem("filler", filler + "x".repeat(size))
        filler += "x".repeat(size)
      } catch {
        // Half as much may fit.
      }
    }
    localStorage.setItem("filler", filler.slice(spare))
  }, spare)
}

const asks = (tab, text) => eventually(() => tab.page.innerText("dialog[open] p")).toMatch(text)

async function replace(tab, saves) {
  await tab.click("Replace")
  await eventually(() => tab.stored()).toBe(saves)
}

async function importFile(tab, saves) {
  await tab.upload("Import saves", "file.json", saves)
  await asks(tab, /You can undo this\.$/)
  await replace(tab, saves)
}

async function step(tab, button, saves) {
  await tab.click(button)
  await replace(tab, saves)
}

describeInChromium("importing saves on the page", () => {
  it("keeps the player's own saves through two imports, and each file through undos", async () => {
    const tab = await openWith({ "saves.1": OWN })
    for (const saves of [FIRST, SECOND]) await importFile(tab, saves)
    await tab.page.reload()
    for (const saves of [FIRST, OWN]) await step(tab, "Undo import", saves)
    expect(await tab.page.getByText("Undo import").isVisible()).toBe(false)

    // An import after an undo drops nothing either.
    await importFile(tab, SECOND)
    await step(tab, "Undo import", OWN)
    for (const saves of [SECOND, FIRST]) await step(tab, "Redo import", saves)
  })

  it.each(["import", "undo"])("keeps the copy that 8493b30 made at an %s", async (by) => {
    const tab = await openWith({
      "saves.1": FIRST,
      "saves.1.replaced": OWN,
      "saves.1.replaced-by": by,
    })
    await importFile(tab, SECOND)
    await step(tab, "Undo import", FIRST)
    if (by === "undo") await step(tab, "Redo import", SECOND)
    await step(tab, by === "undo" ? "Redo import" : "Undo import", OWN)
  })

  it("keeps what the site's copies from a board replace, and replaces nothing when full", async () => {
    const tab = await openWith({
      "saves.1": OWN,
      "saves.2": FIRST,
      "saves.3": SECOND,
    })
    const { text } = await bundle("lib/browser/browser-saves.ts")
    const copyFrom = (number) =>
      tab.page.evaluate(`import("data:text/javascript,${encodeURIComponent(text)}").then(
        ({ BrowserSaves }) => new BrowserSaves(1).replace(new BrowserSaves(${number}).read()))`)
    expect([await copyFrom(2), await copyFrom(3)]).toEqual([true, true])
    await fillStorage(tab)
    expect([await copyFrom(2), await tab.stored()]).toEqual([false, SECOND])

    await tab.page.evaluate(() => localStorage.removeItem("filler"))
    await tab.page.reload()
    for (const saves of [FIRST, OWN]) await step(tab, "Undo import", saves)
  })

  it("promises no undo when the storage is full, and keeps a promise that it has made", async () => {
    const tab = await openWith({ "saves.1": OWN })
    await tab.upload("Import saves", "file.json", FIRST)
    await asks(tab, /You can undo this/)
    await fillStorage(tab)
    await tab.click("Replace")
    await tab.alerts("has just filled up. Nothing was changed")
    expect(await tab.stored()).toBe(OWN)

    await tab.upload("Import saves", "file.json", FIRST)
    await asks(tab, CANNOT_KEEP)
    await tab.click("Cancel")
    expect(String((await tab.download("Export saves")).bytes)).toBe(OWN)
    await tab.upload("Import saves", "file.json", FIRST)
    await replace(tab, FIRST)
  })

  it("still has the copy after a reload, if an undo found no room to store it", async () => {
    expect(OWN.length).toBeGreaterThan(FIRST.length)
    const tab = await openWith({ "saves.1": OWN })
    await importFile(tab, FIRST)
    // Room for a copy of the imported saves, and then none for the larger ones that come back.
    await fillStorage(tab, JSON.stringify(FIRST).length)
    await tab.click("Undo import")
    await asks(tab, /You can undo this/)
    await tab.click("Replace")
    await tab.alerts("lasts only until the page closes")

    await tab.page.evaluate(() => localStorage.removeItem("filler"))
    await tab.page.reload()
    await step(tab, "Undo import", OWN)
  })
})
