// The types of JavaScript's library, for editors and for any other TypeScript that is newer than the compiler's.
import { RUNTIME_FILES } from "./devs-bundle"
import type { Sources } from "./source-text"

/** Projects' tsconfig.json files take in every .d.ts here. */
const GLOBALS = "node_modules/@devicescript/core/src"

/** What DeviceScript declares and does not have. */
const MISSING = /^ *(setLength\(|new <T>\(\): Promise<T>).*\n/gm

/** They were written for TypeScript 4.9, and for their own types alone. */
export function unchecked(path: string, text: string): string {
  return path.endsWith(".ts") ? `// @ts-nocheck\n${text}` : text
}

/** DeviceScript's libraries, with what the runtime adds and without what does not work. */
export function withLibraryTypes(libraries: Sources): Sources {
  const added = RUNTIME_FILES.filter(({ name }) => name.startsWith("types/")).map(
    ({ name, text }): [string, string] => [
      `${GLOBALS}/${name.replace("/", "-").replace(/\.ts$/, ".d.ts")}`,
      text,
    ],
  )
  return new Map([...libraries, ...added].map(([path, text]) => [path, text.replace(MISSING, "")]))
}
