#!/usr/bin/env node
// `npm run generate` makes this the DeviceScript CLI's start script. See extension.ts.
const files = module.require("node:fs")
const { join, relative } = module.require("node:path")

const TABLES = ".devicescript/tables"

/**
 * The extension's server compiles on the thread that serves its bus, and takes a VM that it has not
 * heard for three seconds to be unplugged. So its clock leaves out the time in which it was busy.
 */
function steadyClock() {
  const MAX_STEP_MS = 100
  const realNow = performance.now.bind(performance)
  let lastRead = realNow()
  let now = lastRead
  performance.now = () => {
    const real = realNow()
    now += Math.min(real - lastRead, MAX_STEP_MS)
    lastRead = real
    return now
  }
  setInterval(performance.now, MAX_STEP_MS / 4).unref()
}

/** On disk the modules of tables hold every table, for editors and tests. That would not fit. */
function readOnlyUsedTables() {
  const read = files.readFileSync
  files.readFileSync = (file, ...options) => {
    const isSource = typeof file === "string" && file.endsWith(".ts")
    const copy = isSource && join(TABLES, `${relative(".", file)}.txt`)
    return read(copy && files.existsSync(copy) ? copy : file, ...options)
  }
}

function patchedCli() {
  const cli = module.require("./built/brick-cli.cjs")
  const currentTypeScript = () => module.require("typescript")
  const { applyTypedPatches } = module.require("./built/brick-patches.cjs")
  applyTypedPatches({ ...cli.devs.internals(), currentTypeScript })
  return cli
}

const isInCheckout = files.existsSync(TABLES)
if (isInCheckout) readOnlyUsedTables()
if (process.argv.includes("devtools")) steadyClock()
const cli = isInCheckout ? patchedCli() : module.require("./built/devicescript-cli.cjs")
cli.mainCli()
