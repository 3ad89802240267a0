import type { DebugInfo } from "../../lib/program"
import { toText } from "../../lib/bytes"
import { find } from "../../lib/browser/dom"

/** What the build puts in the page, each gzipped and in base64. */
export interface Payload {
  vm: string
  program: string
  debug: string
}

export interface Firmware {
  vm: WebAssembly.Module
  program: Uint8Array
  debug: DebugInfo
}

export async function loadFirmware(): Promise<Firmware> {
  const payload = JSON.parse(find("#payload").textContent ?? "") as Payload
  const [vm, program, debug] = await Promise.all(
    [payload.vm, payload.program, payload.debug].map(unpack),
  )
  return {
    vm: await WebAssembly.compile(vm),
    program,
    debug: JSON.parse(toText(debug)) as DebugInfo,
  }
}

async function unpack(base64: string): Promise<Uint8Array<ArrayBuffer>> {
  const packed = new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))])
  const unpacked = packed.stream().pipeThrough(new DecompressionStream("gzip"))
  return new Uint8Array(await new Response(unpacked).arrayBuffer())
}
