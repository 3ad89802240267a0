import { posix } from "node:path"
import { build } from "esbuild"
import { compile } from "../../tools/build/compiler"
import { runToEnd } from "./compilers"

/** A module's text, or several files of which main.ts runs. Each may call `log(...values)`. */
export type Case = string | Record<string, string>

// The same code shows values on both sides. An undefined field is left out, as JSON leaves it out.
const LOG = `
function shown(value: any): string {
  if (typeof value === "string") return JSON.stringify(value)
  if (typeof value === "function") return "function"
  if (typeof value !== "object" || value === null) return "" + value
  let text = ""
  if (Array.isArray(value)) {
    for (let at = 0; at < value.length; at++) text += (at ? "," : "") + shown(value[at])
    return "[" + text + "]"
  }
  for (const key of Object.keys(value))
    if (value[key] !== undefined) text += (text ? "," : "") + key + ":" + shown(value[key])
  return "{" + text + "}"
}
export function log(...values: any[]) {
  let line = ""
  for (const value of values) line += (line ? " " : "") + shown(value)
  // The VM cuts a long line short.
  for (let at = 0; at < line.length; at += 60) console.log("|" + line.slice(at, at + 60) + "|")
  console.log("/")
  // pause
}`

function filesOf(cases: Case[]): Map<string, string> {
  const files = new Map([["games/log.ts", LOG]])
  cases.forEach((each, index) => {
    for (const [name, text] of Object.entries(
      typeof each === "string" ? { "main.ts": each } : each,
    ))
      files.set(`games/case${index}/${name}`, `import { log } from "../log"; ${text}`)
  })
  return files
}

function joined(pieces: string[]): string[] {
  const text = pieces.map((piece) => (piece === "/" ? "\n" : piece.slice(1, -1))).join("")
  return text.split("\n").slice(0, -1)
}

/** The sources of one program that runs the cases in turn. */
export function programOf(cases: Case[]): Map<string, string> {
  const files = filesOf(cases)
  // So that a long case stays within the VM's limit of ops without a yield.
  const pausing = LOG.replace("// pause", ";(sleep as any)(1)")
  files.set("games/log.ts", `import { sleep } from "@devicescript/core"${pausing}`)
  const imports = cases.map((_, index) => {
    const pause = `import { sleep } from "@devicescript/core"; await sleep(1); console.log("next")`
    files.set(`src/before${index}.ts`, pause)
    return `import "./before${index}"; import "../games/case${index}/main"\n`
  })
  return files.set("src/main.ts", `${imports.join("")}console.log("end")`)
}

/** What each case logs on the real VM. They are compiled as one program, so give many at once. */
export async function logsOnVm(cases: Case[], options = {}): Promise<string[][]> {
  const { bytes } = await compile(programOf(cases), "src/main.ts", options.passes)
  const logs = []
  for (const line of runToEnd(bytes, options).lines) {
    if (line === "next") logs.push([])
    else logs.at(-1).push(line)
  }
  return logs.map(joined)
}

export async function logInNode(source: Case): Promise<string[]> {
  const files = filesOf([source])
  const inMemory = ({ onResolve, onLoad }) => {
    onResolve({ filter: /./ }, ({ path, importer }) => ({
      path: `${posix.join(posix.dirname(importer), path).replace(/\.[jt]s$/, "")}.ts`,
      namespace: "case",
    }))
    onLoad({ filter: /./ }, ({ path }) => ({ contents: files.get(path), loader: "ts" }))
  }
  const { outputFiles } = await build({
    entryPoints: ["games/case0/main"],
    bundle: true,
    write: false,
    format: "esm",
    target: "es2022",
    logLevel: "silent",
    tsconfigRaw: {},
    plugins: [{ name: "cases", setup: inMemory }],
  })
  const code = outputFiles[0].text.replace(/^export \{[^}]*\};/m, "")
  const pieces = []
  const AsyncFunction = (async () => {}).constructor
  await AsyncFunction("console", `"use strict"; ${code}`)({ log: (piece) => pieces.push(piece) })
  return joined(pieces)
}

/**
 * Logs by the name of their case: `expect(vm).toEqual(node)`.
 * With `collectsAlways`, the VM collects at every allocation, which is slow but shows a value that is freed too soon.
 */
export async function inNodeAndOnVm(cases: Record<string, Case>, options = {}) {
  const named = (logs) => Object.fromEntries(Object.keys(cases).map((name, at) => [name, logs[at]]))
  return {
    node: named(await Promise.all(Object.values(cases).map(logInNode))),
    vm: named(await logsOnVm(Object.values(cases), options)),
  }
}
