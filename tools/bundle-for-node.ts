import { resolve } from "node:path"
import { build, type BuildFailure, type BuildOptions, type Plugin } from "esbuild"
import { UserError } from "../lib/errors"
import { displayPath, readSource } from "./files"

const ANY_ENCODING: Plugin = {
  name: "any-encoding",
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.[tT][sS]$/ }, ({ path }) => ({ contents: readSource(path), loader: "ts" })),
}

/** Users' TypeScript, in any encoding that editors save, as one module that Node can run. */
export async function bundleForNode(options: BuildOptions): Promise<string> {
  try {
    const { outputFiles } = await build({
      ...options,
      bundle: true,
      format: "esm",
      platform: "node",
      write: false,
      logLevel: "silent",
      tsconfigRaw: {},
      plugins: [...(options.plugins ?? []), ANY_ENCODING],
    })
    return outputFiles[0].text
  } catch (error) {
    const [first] = (error as Partial<BuildFailure>).errors ?? []
    if (!first?.location) throw error
    const { text, location } = first
    const place = `${displayPath(resolve(location.file))}:${location.line}`
    throw new UserError(`${place}: ${text.replace(/\s+/g, " ")}. Mend the file.`)
  }
}
