import { Handheld } from "../../sim/host/handheld"
import { opsRun } from "../../sim/vm/meters"
import { runCompiler } from "../../tools/build/compiler"
import { extractCompiler, startCompiler, TEXT_PATCHES } from "../../tools/build/devs-bundle"
import { TYPED_PATCHES } from "../../tools/build/patches"
import { loadVm } from "../../tools/build/vm-binary"

/** Another copy of the compiler, without some patches: .patch files by name, or typed patches. */
export function compilerWithout(...patches) {
  return startCompiler(
    extractCompiler(TEXT_PATCHES.filter(({ name }) => !patches.includes(name))),
    TYPED_PATCHES.filter((other) => !patches.includes(other)),
  )
}

export function compileText(text: string, options = {}) {
  return runCompiler(new Map([["src/main.ts", text]]), "src/main.ts", options)
}

/** Runs a program on the real VM until it logs "end". Gives what it logged, and the ops that took. */
export function runToEnd(program: Uint8Array, { collectsAlways = false } = {}) {
  const lines = []
  const handheld = new Handheld({ vm: loadVm(), program })
  handheld.vm.exports.jd_em_devs_enable_gc_stress(+collectsAlways)
  handheld.on("log", (line) => line.startsWith("> ") && lines.push(line.slice(2)))
  handheld.on("panic", (log) => {
    throw new Error(log)
  })
  if (!handheld.clock.run(600_000, () => lines.at(-1) === "end"))
    throw new Error(`it stopped after ${lines}`)
  return { lines: lines.slice(0, -1), ops: opsRun(handheld.vm), handheld }
}
