import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { pathToFileURL } from "node:url"
import { afterAll } from "vitest"
import { buildPage } from "../../tools/web/page"
import { newProfile, Tab } from "./browser"
import { simulator } from "./handheld"

export const html = await buildPage(simulator)
export const RELEASED = readFileSync(new URL("../fixtures/saves-v1.json", import.meta.url), "utf8")

/** Call it at the top of a file. It puts the stock page in a folder, where `pageOf` adds others. */
export function pageFolder() {
  const folder = mkdtempSync(join(tmpdir(), "brick page "))
  afterAll(() => rmSync(folder, { recursive: true }))
  function write(name: string, text: string) {
    writeFileSync(join(folder, `${name}.html`), text)
    return pathToFileURL(join(folder, `${name}.html`)).href
  }
  const url = write("index", html)
  return {
    folder,
    url,
    pageOf: async (name: string, project) => write(name, await buildPage(simulator, project)),
    async openPage(options = {}, before?: () => void) {
      const profile = await newProfile({ offline: true, ...options })
      if (before) await profile.addInitScript(before)
      return Tab.open(profile, url)
    },
  }
}

export const keysOf = (savesFile) => Object.keys(JSON.parse(savesFile ?? '{"records":{}}').records)
export const picture = (tab) => async () => String(await tab.frame())

/** Lets the page draw this many times. */
export function animate({ page }: Tab, frames: number) {
  return page.evaluate(async (frames) => {
    while (frames--) await new Promise(requestAnimationFrame)
  }, frames)
}
