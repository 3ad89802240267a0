import { expect, it } from "vitest"
import { describeInChromium } from "../../support/browser"
import { animate, pageFolder } from "../../support/page"
import { eventually } from "../../support/programs"

const { openPage } = pageFolder()

describeInChromium("the page's controls", () => {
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

  it("is steered by a d-pad that is axes 6 and 7, or a hat on axis 9", async () => {
    const tab = await openPage({}, () => {
      globalThis.pad = { mapping: "", buttons: [], axes: [] }
      navigator.getGamepads = () => [globalThis.pad]
    })
    const held = async (axes) => {
      const pad = { axes: Object.assign([0, 0, -1, 0, 0, -1, 0, 0, 0, 9 / 7], axes) }
      await tab.page.evaluate((pad) => Object.assign(globalThis.pad, pad), pad)
      await animate(tab, 2)
      return tab.page.$$eval(".held", (all) => all.map((button) => button.ariaLabel).join("+"))
    }
    await tab.sees("Play as guest")
    for (const axes of [{ 6: 1 }, { 9: -3 / 7 }, { 7: 1 }])
      expect([await held({}), await held(axes)]).toEqual(["", expect.stringMatching(/Right|Down/)])
    await tab.sees("Snake II")
    expect(await held({ 9: -1 })).toBe("Up")
    await tab.sees("Tail Bite", "bold")
    expect(await held({ 6: -1, 7: -1 })).toBe("Up+Left")
  })

  it.each([
    ["Set contrast", "ArrowUp", "Contrast"],
    ["Self-test", "ArrowDown", "THIS SIDE UP"],
  ])("has a button %s, and does the same when %s is held as it loads", async (name, key, text) => {
    const tab = await openPage()
    await tab.sees("Play as guest")
    await tab.click(name)
    await tab.sees(text)
    await tab.page.addInitScript((code) => {
      setInterval(() => dispatchEvent(new KeyboardEvent("keydown", { code, repeat: true })), 30)
    }, key)
    await tab.page.reload()
    await tab.sees(text)
  })
})
