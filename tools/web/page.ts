import { readFileSync } from "node:fs"
import { join } from "node:path"
import { gzipSync } from "node:zlib"
import { htmlEscape } from "escape-goat"
import type { Payload } from "../../sim/web/payload"
import type { Program } from "../../lib/program"
import { vmBinary } from "../build/vm-binary"
import type { Project } from "../project"
import { PACKAGE_ROOT } from "../paths"
import { bundle } from "./bundle"
import { licenceNotices } from "./licences"

export interface PageFacts extends Partial<Pick<Project, "name" | "start" | "link" | "memories">> {
  /** The relay's address, or its path on the page's own server. */
  relay?: string
  /** The page's address for other computers, for the links that are made on this one. */
  sharedAt?: string
}

/** The web page, as one file that needs no other, and no network until two play through a relay. */
export async function buildPage(
  { bytes, debug }: Program,
  { name, start, link = true, memories = true, relay, sharedAt }: PageFacts = {},
  vm: Uint8Array = vmBinary(),
): Promise<string> {
  const [script, style] = await Promise.all([
    bundle("sim/web/main.ts"),
    bundle("sim/web/style.css"),
  ])
  const pack = (data: Uint8Array | string): string => gzipSync(data).toString("base64")
  const payload: Payload = {
    vm: pack(vm),
    program: pack(bytes),
    debug: pack(JSON.stringify(debug)),
  }
  const parts: Record<string, string> = {
    name: htmlEscape(name ?? "Pocket Brick"),
    style: `<style>${style.text}</style>`,
    licences: htmlEscape(licenceNotices(script.inputs)),
    payload: `<script id="payload" type="application/json">${JSON.stringify(payload)}</script>`,
    script: `<script type="module">${script.text}</script>`,
  }
  const template = readFileSync(join(PACKAGE_ROOT, "sim/web/index.html"), "utf8")
  // The page's script and style read these.
  const facts = [
    name !== undefined && `data-name="${htmlEscape(name)}"`,
    start !== undefined && "data-start",
    link && "data-link",
    link && memories && "data-memories",
    link && relay && `data-relay="${htmlEscape(relay)}"`,
    sharedAt && `data-shared-at="${htmlEscape(sharedAt)}"`,
  ].filter(Boolean)
  return template
    .replace("<html", () => ["<html", ...facts].join(" "))
    .replace(/<!-- (\w+) -->/g, (_, part: string) => parts[part])
}
