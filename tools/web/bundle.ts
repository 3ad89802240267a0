import { join, resolve } from "node:path"
import { build, type BuildFailure } from "esbuild"
import { UserError } from "../../lib/errors"
import { PACKAGE_ROOT } from "../paths"

export interface Bundle {
  /** Safe to put inside a script or style element. */
  text: string
  /** The paths of the files that went into it. */
  inputs: string[]
}

/** Bundles a script or a style sheet, given by its path in the package, with all that it imports. */
export async function bundle(entry: string): Promise<Bundle> {
  try {
    const { outputFiles, metafile } = await build({
      absWorkingDir: PACKAGE_ROOT,
      entryPoints: [join(PACKAGE_ROOT, entry)],
      bundle: true,
      minify: true,
      format: "esm",
      target: ["es2022", "safari16"],
      // The same whether or not there is a tsconfig.json above the package.
      tsconfigRaw: {},
      legalComments: "none",
      logLevel: "silent",
      metafile: true,
      write: false,
    })
    const inputs = Object.keys(metafile.inputs).map((path) => resolve(PACKAGE_ROOT, path))
    return { text: outputFiles[0].text, inputs }
  } catch (error) {
    const { errors } = error as Partial<BuildFailure>
    if (!errors) throw error
    const lines = errors.map(({ location: at, text }) =>
      at ? `${at.file}:${at.line}:${at.column + 1}: ${text}` : text,
    )
    throw new UserError(lines.join("\n"))
  }
}
