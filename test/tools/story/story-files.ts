import { mkdirSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { PACKAGE_ROOT } from "../../../tools/paths"
import { compileStory } from "../../../tools/story/compile"
import { scratchFolder } from "../../support/brick"

export const stockFile = (name: string) => join(PACKAGE_ROOT, "assets/stories", `${name}.ink`)

/** Writes story.ink, and any other files, in a folder that goes when the test ends. */
export function inkFile(source: string | Buffer, others = {}, folder = scratchFolder()) {
  for (const [name, text] of Object.entries({ "story.ink": source, ...others })) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), text)
  }
  return join(folder, "story.ink")
}

export function compileInk(source: string | Buffer, others = {}) {
  return compileStory(inkFile(source, others))
}
