import { createHash } from "node:crypto"
import { readFileSync } from "node:fs"
import { UserError } from "../../lib/errors"
import { DEVS_BUNDLE } from "./devs-bundle"
import { joinBytes, Section, unsigned, WasmModule, withLength } from "./wasm-sections"

const VM_SHA256 = "a56742b09dd4bfe278815676ac94231ed4f8995cee6260818f5d758d8ab6ee1d"

let extracted: Buffer | undefined

/** The DeviceScript VM (MIT licence), which is published only inside the CLI's bundle. */
export function vmBinary(): Buffer {
  if (extracted) return extracted
  const bundle = readFileSync(DEVS_BUNDLE)
  const start = bundle.indexOf("base64,AGFzbQ") + "base64,".length
  const wasm = Buffer.from(bundle.toString("latin1", start, bundle.indexOf('"', start)), "base64")
  if (createHash("sha256").update(wasm).digest("hex") !== VM_SHA256) {
    throw new UserError("@devicescript/cli is not version 2.16.4. Run npm ci to install it.")
  }
  return (extracted = wasm)
}

/** The head of the interpreter's loop: `maxsteps = 131072; block; loop`. */
export const LOOP_HEAD = [0x41, 0x80, 0x80, 0x08, 0x21, 0x03, 0x02, 0x40, 0x03, 0x40]

/** The offset of `curr_fn` in the VM's context. */
const CURRENT_FUNCTION = 232
/** In that loop, `ctx->curr_fn->pc`. */
export const LOAD_PC = [0x20, 0, 0x28, 2, ...unsigned(CURRENT_FUNCTION), 0x2f, 1, 4]

/** The same VM with the meters that sim/vm/meters.ts reads. Programs behave no differently. */
export function meteredVmBinary(binary = vmBinary()): Buffer {
  const module = new WasmModule(binary)
  const addExport = (name: string, kind: number, index: number): void => {
    module.append(
      Section.Exports,
      joinBytes(withLength(Buffer.from(name)), [kind], unsigned(index)),
    )
  }
  for (const name of ["devs_gc", "devsmgr_get_ctx"]) addExport(name, 0, module.functionIndex(name))

  const ops = module.append(Section.Globals, [0x7e, 1, 0x42, 0, 0x0b]) // (mut i64) = 0
  addExport("ops", 3, ops)
  const countOp = [0x23, ops, 0x42, 1, 0x7c, 0x24, ops] // ops += 1

  const profile = module.append(Section.Globals, [0x7f, 1, 0x41, 0, 0x0b]) // (mut i32) = 0
  addExport("profile", 3, profile)
  const counter = [0x23, profile, ...LOAD_PC, 0x41, 2, 0x74, 0x6a] // &profile[pc]
  const increment = [...counter, ...counter, 0x28, 2, 0, 0x41, 1, 0x6a, 0x36, 2, 0]
  const countPc = [0x23, profile, 0x04, 0x40, ...increment, 0x0b] // if (profile) profile[pc] += 1

  module.insert("devs_vm_exec_opcodes", LOOP_HEAD, [...countOp, ...countPc])
  return module.toBytes()
}

let compiled: WebAssembly.Module | undefined

/** The VM for Node, compiled once a process. */
export function loadVm(): WebAssembly.Module {
  return (compiled ??= new WebAssembly.Module(new Uint8Array(meteredVmBinary())))
}
