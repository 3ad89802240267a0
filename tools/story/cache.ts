import { readdirSync, statSync } from "node:fs"
import { dirname, join } from "node:path"
import { readBytes } from "../files"
import { PACKAGE_ROOT } from "../paths"
import type { Ink } from "./ink"

const STOCK_FOLDERS = ["pictures", "tunes", "fonts"].map((name) =>
  join(PACKAGE_ROOT, "assets", name),
)

/** Keeps what `make` last gave for each story, until any file that it could have read changes. */
export function keptUntilChanged<T extends { ink: Ink }>(
  make: (file: string) => T,
): (file: string) => T {
  const kept = new Map<string, { made: T; stamp: string }>()
  return (file) => {
    const media = stampOfMedia(file)
    const last = kept.get(file)
    if (last?.stamp === media && [...last.made.ink.sources].every(isAsRead)) return last.made
    const made = make(file)
    kept.set(file, { made, stamp: media })
    return made
  }
}

export function isAsRead([path, bytes]: [string, Buffer]): boolean {
  return !!statSync(path, { throwIfNoEntry: false })?.isFile() && readBytes(path).equals(bytes)
}

/** Changes with any picture, tune or font that a story could use. */
export function stampOfMedia(story: string): string {
  return [dirname(story), ...STOCK_FOLDERS]
    .filter((folder) => statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
    .filter((file) => /\.(txt|rtttl|rtx|png)$/i.test(file))
    .map((file) => {
      const stats = statSync(file, { throwIfNoEntry: false })
      return [file, stats?.size, stats?.ctimeMs]
    })
    .join()
}
