import { execFile } from "node:child_process"
import { readFileSync } from "node:fs"
import { join, posix } from "node:path"
import { stripVTControlCharacters } from "node:util"
import { UserError } from "../../lib/errors"
import type { DebugInfo, Program } from "../../lib/program"
import { listFiles } from "../files"
import { PACKAGE_ROOT } from "../paths"
import { DEVS_FOLDER, loadDevs, RUNTIME_FILES } from "./devs-bundle"
import type { BuildConfig, Devs, Symbols } from "./devs-types"
import { RUNTIME } from "./lowering/origins"
import type { Pass } from "./optimizer/optimize"
import { cached, cacheKey, type Output } from "./program-cache"
import type { Sources } from "./source-text"

export { DEVS_FOLDER }
export const DEVS_SCRIPT = join(DEVS_FOLDER, "devicescript")

/** A program, with what a debugger needs beyond its `debug`. */
export interface CompiledProgram extends Program {
  symbols: Symbols
  /** Each as `file:line:column: advice`. */
  warnings: string[]
}

const [WARNING, ERROR] = [0, 1]

/** Compiles sources to bytecode. The same sources come from the cache the next time. */
export async function compile(
  sources: Sources,
  entry: string,
  passes?: readonly Pass[],
): Promise<CompiledProgram> {
  const output = cached(cacheKey(sources, `${entry} ${passes}`), () =>
    runCompiler(sources, entry, { passes }),
  )
  return { ...output, debug: linesOnly(output.symbols) }
}

/** DeviceScript's libraries, which are not on npm, by their paths from `node_modules/` on. */
export function libraryFiles(): Sources {
  const folder = join(PACKAGE_ROOT, "services")
  const services: Sources = new Map(
    listFiles(folder, ".md").map((file) => [
      `services/${file}`,
      readFileSync(join(folder, file), "utf8"),
    ]),
  )
  return new Map(Object.entries(loadDevs().preludeFiles(buildConfig(services, "src/main.ts"))))
}

/** Runs the DeviceScript CLI. Its complaints become the error's message. */
export function runDevs(args: string[], cwd: string): Promise<void> {
  const env = { ...process.env, NO_UPDATE_NOTIFIER: "1" }
  return new Promise((resolve, reject) => {
    execFile(
      process.execPath,
      [DEVS_SCRIPT, "--no-colors", ...args],
      { cwd, env },
      (error, out, err) => {
        const complaints = withPlainPlaces(stripVTControlCharacters(err || out)).trim()
        if (error) reject(new UserError(complaints || error.message))
        else resolve()
      },
    )
  })
}

/**
 * The compiler sees the sources and its libraries as a file system of their own. Tests give it fewer
 * passes or fewer patches, to compare.
 */
export function runCompiler(
  sources: Sources,
  entry: string,
  { passes, devs = loadDevs() }: { passes?: readonly Pass[]; devs?: Devs } = {},
): Output {
  const config = buildConfig(sources, entry)
  const runtime = RUNTIME_FILES.map(({ name, text }) => [`${RUNTIME}/${name}`, text] as const)
  const files = new Map([...Object.entries(devs.preludeFiles(config)), ...runtime, ...sources])
  const resolvePath = (path: string): string => posix.resolve("/", path)
  const relativePath = (path: string): string => resolvePath(path).slice(1)
  const ignore = (): void => {}
  const { success, binary, dbg, diagnostics } = devs.compileWithHost(entry, {
    read(path) {
      const text = files.get(relativePath(path))
      if (text === undefined) throw new Error(`there is no ${path}`)
      return text
    },
    resolvePath,
    relativePath,
    getConfig: () => config,
    isBasicOutput: () => true,
    write: ignore,
    log: ignore,
    error: ignore,
    // The VM verifies the image when it loads it. Here, a failure would hide by how much it is over.
    verifyBytecode: ignore,
    passes,
  })
  const said = (kind: number): string[] =>
    diagnostics
      .filter(({ category }) => category === kind)
      .sort((a, b) => a.filename.localeCompare(b.filename) || a.line - b.line)
      .map(({ formatted }) => withPlainPlaces(formatted))
  if (!success) throw new UserError(said(ERROR).join("\n"))
  const { globals, sources: texts, srcmap, stops } = dbg
  const functions = dbg.withInlined ?? dbg.functions
  return {
    bytes: Buffer.from(binary),
    symbols: { functions, globals, sources: texts, srcmap, stops },
    warnings: said(WARNING),
  }
}

/** What `devs build` would make of an entry point and a services/ folder. */
function buildConfig(sources: Sources, entry: string): BuildConfig {
  const devs = loadDevs()
  const known = Object.fromEntries(devs.jacdacDefaultSpecifications.map((s) => [s.shortId, s]))
  const addServices = [...sources]
    .filter(([path]) => /^services\/[^/]+\.md$/.test(path))
    .map(([path, markdown]) => {
      const service = devs.parseServiceSpecificationMarkdownToJSON(markdown, known, path)
      const errors = service.errors?.map(({ line, message }) => `${path}:${line}: ${message}`)
      if (errors?.length) throw new UserError(errors.join("\n"))
      return (known[service.shortId] = { ...service, catalog: false })
    })
  const name = entry.replace(/^(src\/)?(main)?|\.ts$/g, "")
  const hwInfo: Record<string, string> = name ? { "@name": name } : {}
  return devs.resolveBuildConfig({ hwInfo, addServices, addBoards: [] })
}

function withPlainPlaces(complaints: string): string {
  return complaints.replace(/^(.+?)\((\d+),(\d+)\): (?:error|warning) TS\d+/gm, "$1:$2:$3")
}

/** Enough to turn an instruction into a file and line. Of the text, that takes only its line breaks. */
function linesOnly({ functions, sources, srcmap }: Symbols): DebugInfo {
  return {
    functions: functions.map(({ name, startpc, size, location, inlined }) => ({
      name,
      startpc,
      size,
      location,
      inlined,
    })),
    sources: sources.map(({ path, length, text }) => ({
      path,
      length,
      text: text.replace(/[^\n]+/g, (line) => " ".repeat(line.length)),
    })),
    srcmap,
  }
}
