import { expect, it } from "vitest"
import { describeInChromium } from "../../support/browser"
import { atHome } from "../../support/handheld"
import { animate, html, pageFolder, picture } from "../../support/page"
import { eventually } from "../../support/programs"

const { url, openPage } = pageFolder()

it("carries the licences of the VM and of each bundled library", () => {
  for (const name of ["DeviceScript", "@noble/hashes", "@noble/ciphers", "gifenc", "uqr", "zod"]) {
    expect(html).toMatch(new RegExp(`== ${name}[^=]*==[^=]*Permission is hereby granted`))
  }
  expect(html).toContain("Copyright (c) Microsoft Corporation")
})

it("is at most 550 KB", () => {
  expect(Buffer.byteLength(html)).toBeLessThanOrEqual(550_000)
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
})
