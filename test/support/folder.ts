import { join } from "node:path"
import { writeWhole } from "../../tools/files"
import { scratchFolder } from "./brick"

/** A scratch project: its devicescript.json, as text or as an object, and other files by path. */
export function folderWith(manifest: string | object, files = {}) {
  const folder = scratchFolder()
  const json = typeof manifest === "string" ? manifest : JSON.stringify(manifest)
  for (const [path, content] of Object.entries({ "devicescript.json": json, ...files })) {
    writeWhole(join(folder, path), content)
  }
  return folder
}
