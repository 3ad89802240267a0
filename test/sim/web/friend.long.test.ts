import { createServer } from "node:http"
import { join } from "node:path"
import { expect, it, onTestFinished, vi } from "vitest"
import { formatSaves } from "../../../lib/saves/saves-file"
import { toFragment } from "../../../sim/friend/links"
import { listen, LOOPBACK } from "../../../tools/listen"
import { PACKAGE_ROOT } from "../../../tools/paths"
import { readProject } from "../../../tools/project"
import { buildPage } from "../../../tools/web/page"
import { SharedServer } from "../../../tools/web/share"
import { scratchFolder } from "../../support/brick"
import { describeInChromium, newProfile, Tab } from "../../support/browser"
import { describeInFirefox, FirefoxTab } from "../../support/firefox"
import { simulator } from "../../support/handheld"
import { noteBytes, savesOf } from "../../support/linked"
import { keysToCall, ROUND_OVER } from "../../support/match-menus"
import { html, keysOf, pageFolder } from "../../support/page"
import { eventually, servePage } from "../../support/programs"
import { describeWithMosquitto, mosquitto, ourRelay, proxyTo } from "../../support/relay"

// The cases are in test/sim/friend. These show that browsers, sockets and brokers do their part.

// Each runs two browsers through a match in real time, perhaps beside many other tests.
vi.setConfig({ testTimeout: 900_000 })

const { url: offlineUrl, pageOf } = pageFolder()
const CALL = keysToCall()
const NAME = "<i>ANNA"
const NOTE = noteBytes(NAME, "<img src=x> & <b>HI</b>", [3, 1, 15])

/** Serves the page of a project that names this relay. */
async function siteWith(relay: string) {
  const project = readProject(join(PACKAGE_ROOT, "devicescript.json"), JSON.stringify({ relay }))
  const server = createServer((_, out) => out.setHeader("content-type", "text/html").end(page))
  onTestFinished(() => void server.close())
  const url = `http://${LOOPBACK}:${await listen(server, 0, LOOPBACK)}/`
  const page = await buildPage(simulator, { ...project, sharedAt: `${url}?shared` })
  return url
}

/** A profile of its own. With a name it has that player, who is welcomed back. */
async function inChromium(url: string, name?: string, options = {}) {
  const profile = await newProfile(options)
  const saves = name && formatSaves(savesOf(name, name === NAME ? [NOTE] : []))
  const store = (text) =>
    location.href === "about:blank" || (localStorage["pocket-brick.saves.1"] ??= text)
  if (saves) await profile.addInitScript(store, saves)
  return Tab.open(profile, url)
}

const textOf = (tab, selector: string) =>
  tab.evaluate(`document.querySelector(${JSON.stringify(selector)}).innerText`)
const says = (tab, words: string, selector = "#friend-bar") =>
  eventually(() => textOf(tab, selector)).toContain(words)
const shownLink = (tab) => tab.evaluate('document.querySelector("#link-dialog input").value')

/** Returns a reader of all that the bar says from now on, since a poll could miss a brief state. */
async function watchBar(tab) {
  await tab.page.evaluate(() => {
    const bar = document.querySelector("#friend-bar b")
    const said = (globalThis.said = [])
    new MutationObserver(() => said.push(bar.textContent)).observe(bar, { childList: true })
  })
  return () => tab.evaluate("said")
}

async function invite(tab) {
  await tab.sees("Tail Bite", "bold")
  await tab.evaluate('document.querySelector("#invite").click()')
  await says(tab, "Waiting for your friend.")
  return shownLink(tab)
}

async function playRound(caller, called) {
  await caller.keys(CALL)
  await called.sees("ACCEPT", "tiny")
  // As between two windows of one computer.
  await caller.evaluate('dispatchEvent(new Event("blur"))')
  await called.keys("right")
  for (const tab of [caller, called]) await tab.sees(ROUND_OVER, "tiny")
}

/** As a browser does it: animation frames stop too. */
const setHidden = (tab, value: boolean) =>
  tab.page.evaluate((value) => {
    const request = (globalThis.request ??= requestAnimationFrame)
    globalThis.requestAnimationFrame = value ? (next) => ((globalThis.next = next), 0) : request
    if (!value && globalThis.next) request(globalThis.next)
    Object.defineProperty(document, "hidden", { value, configurable: true })
    document.dispatchEvent(new Event("visibilitychange"))
  }, value)

describeInChromium("playing with a friend", () => {
  it("needs no set-up under brick play, turns a third away, and outlasts a reload", async () => {
    const url = await servePage(PACKAGE_ROOT, { cwd: scratchFolder() })
    const anna = await inChromium(url, NAME, { permissions: ["clipboard-read"] })
    await anna.click("Two handhelds")
    await anna.sees("Tail Bite", "bold")
    await anna.click("Play with a friend")
    const link = await shownLink(anna)
    await anna.click("Copy")
    expect(await anna.evaluate("navigator.clipboard.readText()")).toBe(link)

    // She tries the link herself, which must not use it up.
    const ownTab = await Tab.open(anna.page.context(), link)
    await says(anna, "Joined with another of your tabs.")
    await ownTab.page.close()
    await says(anna, "Waiting for your friend.")

    const guest = await inChromium(link)
    await says(guest, `Joined with ${NAME}.`)
    await guest.enter()
    await says(anna, "Joined with Guest.")
    await eventually(() => anna.evaluate("document.activeElement.tagName")).toBe("BODY")
    await playRound(anna, guest)

    const third = await inChromium(link)
    await says(third, "This link is in use.")
    await third.page.close()
    await says(anna, "Joined with Guest.")

    const saves = await anna.stored()
    await anna.page.reload()
    await says(anna, "This page was reloaded, so the match has ended.")
    await says(guest, "Their page was reloaded, so the match has ended.")
    await guest.sees("has left")
    await says(anna, "Joined with Guest.")
    expect(await anna.stored()).toBe(saves)

    await anna.click("Leave")
    await says(guest, `${NAME} has left.`)
    expect([anna.page.url(), await anna.page.locator("#friend-bar").isHidden()]).toEqual([
      url,
      true,
    ])
  })

  it("outlasts a hidden tab, a locked phone, a new network and a restart, 150 ms from the relay", async () => {
    const relay = await ourRelay()
    const proxy = await proxyTo(relay.url, 150)
    const url = await siteWith(proxy.url)
    const anna = await inChromium(url, "ANNA")
    const hosts = new Set()
    anna.page.on("request", (request) => hosts.add(new URL(request.url()).host))
    anna.page.on("websocket", (socket) => hosts.add(new URL(socket.url()).host))
    const ben = await inChromium(await invite(anna), "BEN")
    const both = (words) => Promise.all([says(anna, words), says(ben, words)])
    await says(anna, "Joined with BEN.")
    expect(ben.page.url()).toContain("?shared#friend=")
    await playRound(anna, ben)

    // The rematch starts while Ben's tab is hidden, and so is paused.
    await ben.keys("right")
    await ben.sees("Waiting for")
    await setHidden(ben, true)
    await says(anna, "BEN is away.")
    await anna.keys("right")
    await anna.sees("Continue", "inverse")

    const phone = await ben.page.context().newCDPSession(ben.page)
    await phone.send("Debugger.enable")
    await phone.send("Debugger.pause")
    const said = await watchBar(anna)
    proxy.changeNetwork()
    await eventually(said).toContain("Reconnecting…")
    await says(anna, "BEN is away.")
    await phone.send("Debugger.disable")
    await setHidden(ben, false)
    await both("Joined with")

    relay.stop()
    await both("The relay cannot be reached.")
    await relay.restart()
    await both("Joined with")

    for (const tab of [anna, ben]) {
      await tab.sees("Continue", "inverse")
      // The label is kept back for as long as a press would be ignored.
      await tab.sees("SELECT", "tiny")
      await tab.keys("right")
    }
    for (const tab of [anna, ben]) await tab.sees(ROUND_OVER, "tiny")
    expect([...hosts]).toEqual([new URL(proxy.url).host])

    await ben.click("Leave")
    await ben.page.getByRole("dialog").getByRole("button", { name: "Leave" }).click()
    await says(anna, "BEN has left.")
    await says(anna, "Your link is open again.")
    await anna.sees("BEN has left")
    await ben.sees("Tail Bite", "bold")
  })

  describeWithMosquitto("on Mosquitto", () => {
    it("plays a match, once the broker can be reached", async () => {
      const broker = await mosquitto()
      const anna = await inChromium(await siteWith(broker.url), "ANNA")
      await broker.stop()
      await anna.sees("Tail Bite", "bold")
      await anna.click("Play with a friend")
      await says(anna, `ask whoever runs ${new URL(broker.url).host}.`, "#link-trouble")
      await broker.restart()
      const ben = await inChromium(await shownLink(anna), "BEN")
      await says(anna, "Joined with BEN.")
      await playRound(anna, ben)
    })
  })

  it("opens a shared page, with its link, as soon as it is built", async () => {
    const server = new SharedServer()
    onTestFinished(() => void server.http.close())
    const url = `http://${LOOPBACK}:${await listen(server.http, 0, LOOPBACK)}/`
    const ben = await inChromium(url + toFragment({ kind: "note", bytes: NOTE }))
    await ben.page.getByText("The page is not built yet.").waitFor()
    server.show(html)
    await ben.page.getByText(`${NAME} has sent you a note.`).waitFor()
  })

  it("sends a note as a link, offline, as text, and asks before it is kept", async () => {
    const anna = await inChromium(offlineUrl, NAME, { offline: true })
    await anna.sees("Tail Bite", "bold")
    await anna.click("Send a note")
    await anna.page.getByText("<img src=x> & <b>HI</b>").click()
    await says(anna, "in the link itself", "#link-advice")
    const link = await shownLink(anna)
    expect(link).toBe(offlineUrl + toFragment({ kind: "note", bytes: NOTE }))
    await anna.page.close()

    const ben = await inChromium(link, "BEN", { offline: true })
    await says(ben, `${NAME} has sent you a note.`, "#note-bar")
    await ben.sees("ACCEPT", "tiny")
    expect(keysOf(await ben.stored())).not.toContain("note0")
    await ben.keys("right")
    await says(ben, "The note is kept.", "#note-bar")
    const noteIn = (text) => JSON.parse(text).records.note0
    expect(noteIn(await ben.stored())).toBe(noteIn(formatSaves(savesOf("BEN", [NOTE]))))
    expect(ben.page.url()).toBe(offlineUrl)

    await ben.page.goto(link.slice(0, -1))
    await ben.alerts("This link has been cut short or altered.")
    await ben.click("Play with a friend")
    await ben.alerts(/has no relay.*brick relay.*"relay" in devicescript.json/)
    await ben.page.goto((await pageOf("alone", { link: false })) + new URL(link).hash)
    await ben.alerts("This handheld has no link")
  })
})

describeInFirefox("playing with a friend, in Firefox", () => {
  describeWithMosquitto("on the relay and on Mosquitto", () => {
    it("plays a match between two profiles, 150 ms from each broker", async () => {
      const [first, second] = await Promise.all([1, 2].map(() => FirefoxTab.at("about:blank")))
      for (const start of [ourRelay, mosquitto]) {
        await first.go(await siteWith((await proxyTo((await start()).url, 150)).url))
        await second.go(await invite(await first.enter()))
        await second.enter()
        for (const tab of [first, second]) await says(tab, "Joined with Guest.")
        const show = await second.hide()
        await says(first, "Guest is away.")
        await show()
        await says(first, "Joined with Guest.")
        await playRound(first, second)
      }
    })
  })
})
