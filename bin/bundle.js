// Makes the bundle that load.js runs.
import { createHash } from "node:crypto"
import * as fs from "node:fs"
import { basename, join, relative } from "node:path"
import { fileURLToPath } from "node:url"
import { FOLDER as FOLDER_URL, RECORD as RECORD_URL } from "./places.js"

const ROOT = fileURLToPath(new URL("..", import.meta.url))
const FOLDER = fileURLToPath(FOLDER_URL)
const RECORD = fileURLToPath(RECORD_URL)
const DAY_MS = 24 * 60 * 60 * 1000

/** The record of a bundle of the sources as they are now, or undefined if none can be written. */
export async function currentBundle(last) {
  if (last && !isStale(last)) return last
  try {
    const record = await bundle()
    await writeWhole(RECORD, JSON.stringify(record))
    // A command that is still running may yet load a part of the bundle before this one.
    await removeFiles(
      (file) => fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs < Date.now() - DAY_MS,
    )
    return record
  } catch (error) {
    if (!error.syscall) throw error
    return undefined
  }
}

/** Leaves exactly what a package should have. */
export async function bundleForPackage() {
  const record = await bundle()
  const { helpText, summarize } = await import(new URL(record.entry, FOLDER_URL).href)
  const summaries = await summarize()
  await writeWhole(RECORD, JSON.stringify({ ...record, summaries, help: helpText(summaries) }))
  await removeFiles((file) => !record.outputs.includes(basename(file)))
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
  fs.mkdirSync(FOLDER, { recursive: true })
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
  for (const { path, contents } of outputFiles) await writeWhole(path, contents)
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

/** Several commands may start at once, and none may read half a file. As in tools/files.ts. */
async function writeWhole(file, content) {
  const { sync } = await import("write-file-atomic")
  sync(file, "", { tmpfileCreated: (draft) => fs.writeFileSync(draft, content), fsync: false })
}

async function removeFiles(shouldGo) {
  const { rimraf } = await import("rimraf")
  // Any other file is one that another command is still writing.
  const names = fs.readdirSync(FOLDER).filter((name) => name.endsWith(".js"))
  await rimraf(names.map((name) => join(FOLDER, name)).filter(shouldGo))
}
