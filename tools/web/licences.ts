import { readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { PACKAGE_ROOT } from "../paths"

/** The notices of Pocket Brick, of the VM, and of each library that one of `inputs` belongs to. */
export function licenceNotices(inputs: string[]): string {
  const ours = licenceIn(PACKAGE_ROOT)
  // The DeviceScript package has no licence file. Its terms are the same MIT text as ours.
  const deviceScript = ours.replace(/^Copyright .*/m, "Copyright (c) Microsoft Corporation.")
  const notices = new Map([
    ["Pocket Brick", ours],
    ["DeviceScript: the VM, and the libraries compiled into the program", deviceScript],
  ])
  for (const input of inputs) {
    const [folder, name] = /^.*[\\/]node_modules[\\/]((?:@[^\\/]+[\\/])?[^\\/]+)/.exec(input) ?? []
    const isOurs = !folder || PACKAGE_ROOT.startsWith(folder)
    if (!isOurs) notices.set(name.replace("\\", "/"), licenceIn(folder))
  }
  return [...notices].map(([name, text]) => `== ${name} ==\n\n${text}`).join("\n\n")
}

function licenceIn(folder: string): string {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name))
  if (!file) throw new Error(`${folder} has no licence file to put in the page`)
  return readFileSync(join(folder, file), "utf8").trim()
}
