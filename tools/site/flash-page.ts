import { readFileSync } from "node:fs"
import { join } from "node:path"
import { htmlEscape } from "escape-goat"
import type { SiteData } from "../../site/site-data"
import { NO_PICO_2 } from "../boards/modules"
import { PACKAGE_ROOT, PACKAGE_VERSION } from "../paths"
import { bundle } from "../web/bundle"
import { licenceNotices } from "../web/licences"

const USUAL_NAME = "Pocket Brick"

/** flash.html, with its script and its style inside it. */
export async function buildFlashPage(site: SiteData, name?: string): Promise<string> {
  const [script, style] = await Promise.all([bundle("site/main.ts"), bundle("site/flash.css")])
  const title = htmlEscape(name ?? USUAL_NAME)
  const data = JSON.stringify(site).replaceAll("<", "\\u003c")
  const parts: Record<string, string> = {
    // Without an icon, the browser would ask the host's root for one.
    head: `<title>Build it: ${title}</title><link rel="icon" href="data:," /><style>${style.text}</style>`,
    name: title,
    version: PACKAGE_VERSION,
    pico2: htmlEscape(NO_PICO_2),
    licences: htmlEscape(licenceNotices(script.inputs)),
    site: `<script id="site" type="application/json">${data}</script>`,
    script: `<script type="module">${script.text}</script>`,
  }
  // The name also chooses the playable page's place in the browser's storage.
  const root = name === undefined ? "<html" : `<html data-name="${title}"`
  return readFileSync(join(PACKAGE_ROOT, "site/flash.html"), "utf8")
    .replace("<html", () => root)
    .replace(/<!-- (\w+) -->/g, (_, part: string) => parts[part])
}
