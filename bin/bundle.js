// The command runs from a bundle of its TypeScript in dist/cli. A package comes with one. A checkout
// makes a new one whenever a source has changed, so it never runs old code.
import { createHash } from "node:crypto"
import * as fs from "node:fs"
import { basename, dirname, join, relative } from "node:path"
import { fileURLToPath, pathToFileURL } from "node:url"

const ROOT = fileURLToPath(new URL("..", import.meta.url))
const FOLDER = join(ROOT, "dist/cli")
const RECORD = join(FOLDER, "bundle.json")
const DAY_MS = 24 * 60 * 60 * 1000

/** npm never packs the lock file. */
export const IS_CHECKOUT = fs.existsSync(join(ROOT, "package-lock.json"))

/** The URL of the bundle's entry point, and the lines of `--help` if they were worked out. */
export async function currentBundle() {
  let record = fs.existsSync(RECORD) && JSON.parse(fs.readFileSync(RECORD, "utf8"))
  if (!record || (IS_CHECKOUT && isStale(record))) {
    record = await bundle()
    writeWhole(RECORD, JSON.stringify(record))
    // A command that is still running may yet load a part of the bundle before this one.
    removeFiles(
      (file) => fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs < Date.now() - DAY_MS,
    )
  }
  return { entry: urlOf(record.entry), summaries: record.summaries }
}

/** Leaves exactly what a package should have. */
export async function bundleForPackage() {
  const record = await bundle()
  const { summarize } = await import(urlOf(record.entry))
  writeWhole(RECORD, JSON.stringify({ ...record, summaries: await summarize() }))
  removeFiles((file) => file !== RECORD && !record.outputs.includes(basename(file)))
}

function isStale({ inputs }) {
  return Object.entries(inputs).some(([path, hash]) => hashOfPath(path) !== hash)
}

function hashOf(text) {
  return createHash("sha1").update(text).digest("hex")
}

/** Of a file's text, or of the names in a folder. */
function hashOfPath(path) {
  const file = join(ROOT, path)
  if (!fs.existsSync(file)) return undefined
  return hashOf(path.endsWith("/") ? String(fs.readdirSync(file)) : fs.readFileSync(file, "utf8"))
}

async function bundle() {
  const { build } = await import("esbuild")
  const inputs = Object.fromEntries(
    ["bin/bundle.js", "package.json", "tools/commands/"].map((path) => [path, hashOfPath(path)]),
  )
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints: ["tools/cli.ts"],
    outdir: FOLDER,
    entryNames: "entry-[hash]",
    bundle: true,
    splitting: true,
    packages: "external",
    platform: "node",
    format: "esm",
    target: "node20",
    tsconfigRaw: {},
    logLevel: "error",
    write: false,
    plugins: [{ name: "sources", setup: (builder) => readSources(builder, inputs) }],
  }).catch((error) => {
    // esbuild has printed what is wrong with the sources.
    if (error.errors) process.exit(1)
    throw error
  })
  for (const { path, contents } of outputFiles) writeWhole(path, contents)
  const outputs = outputFiles.map(({ path }) => basename(path))
  return { entry: outputs.find((name) => name.startsWith("entry-")), outputs, inputs }
}

/** Notes the very text that is bundled, and keeps `import.meta.url` meaning the source file. */
function readSources(builder, inputs) {
  builder.onResolve({ filter: /^pocket-brick($|\/)/ }, ({ path }) => ({
    path: fileURLToPath(import.meta.resolve(path)),
  }))
  builder.onLoad({ filter: /\.[jt]s$/ }, ({ path }) => {
    const text = fs.readFileSync(path, "utf8")
    const name = relative(ROOT, path).replaceAll("\\", "/")
    inputs[name] = hashOf(text)
    const url = `(new URL(${JSON.stringify(`../../${name}`)}, import.meta.url).href)`
    return { contents: text.replaceAll("import.meta.url", url), loader: "default" }
  })
}

function urlOf(name) {
  return pathToFileURL(join(FOLDER, name)).href
}

/** Several commands may start at once, and none may read half a file. */
function writeWhole(file, content) {
  const draft = join(dirname(file), `.${process.pid}.tmp`)
  fs.mkdirSync(dirname(file), { recursive: true })
  fs.writeFileSync(draft, content)
  fs.renameSync(draft, file)
}

function removeFiles(shouldGo) {
  const names = fs.readdirSync(FOLDER).filter((name) => !name.startsWith("."))
  for (const file of names.map((name) => join(FOLDER, name)).filter(shouldGo)) {
    fs.rmSync(file, { force: true })
  }
}
